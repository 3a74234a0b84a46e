import { Box, Text, useInput } from 'ink';
import { checkSwitches } from '../../doctor/check-host.ts';
import { FRONTEND_NAMES, FRONTENDS, type Frontend } from '../../install/frontends.ts';
import type { Installation } from '../../install/installation.ts';
import { table } from '../../terminal/format.ts';
import { obstacleTo, recommended } from '../choices.ts';
import { Coverage } from '../parts/coverage.tsx';
import { Frame } from '../parts/frame.tsx';
import { Message } from '../parts/message.tsx';
import { Rows } from '../parts/rows.tsx';
import { useCursor } from '../parts/use-cursor.ts';

const PURPOSES: Readonly<Record<Frontend, string>> = {
  hook: "gates tools' images; needs no mods",
  mod: 'gates every way in, and adds /imagegate',
  mcp: 'lets Claude zoom back into the original',
};

interface Props {
  readonly installation: Installation;
  readonly chosen: readonly Frontend[];
  readonly onChange: (chosen: Frontend[]) => void;
  readonly onNext: () => void;
  readonly onBack: () => void;
}

export function Welcome({ installation, chosen, onChange, onNext, onBack }: Props) {
  const advised = recommended(installation);
  const cursor = useCursor(FRONTENDS.length, { start: FRONTENDS.indexOf(advised[0]!) });
  const current = FRONTENDS[cursor]!;
  useInput((input, key) => {
    if (input === ' ' && !obstacleTo(current, installation))
      onChange(FRONTENDS.filter((frontend) => chosen.includes(frontend) !== (frontend === current)));
    if (key.return && chosen.length > 0) onNext();
    if (key.escape) onBack();
  });
  const rows = FRONTENDS.map((frontend) => [
    `[${chosen.includes(frontend) ? 'x' : ' '}] ${FRONTEND_NAMES[frontend]}`,
    obstacleTo(frontend, installation) ?? PURPOSES[frontend],
    advised.includes(frontend) ? 'recommended' : '',
  ]);
  const { host, unreadable } = installation;
  const [trouble] = [...unreadable, ...checkSwitches(installation).map(({ message }) => message)];
  return (
    <Frame
      title="Set up, 1 of 3: frontends"
      keys={{ '↑↓': 'move', space: 'select', enter: 'continue', esc: 'quit' }}
    >
      <Text>Claude gets the smallest picture whose text it can still read.</Text>
      <Box flexDirection="column" marginY={1}>
        <Message
          status={host ? 'ok' : 'warning'}
          text={
            host
              ? `Found Claude Code ${host.version}. imagegate is not installed in it yet.`
              : 'Claude Code is not on the PATH, so only the hook can be installed.'
          }
        />
        {trouble && <Message status="warning" text={trouble} />}
      </Box>
      <Rows rows={table(rows)} cursor={cursor} />
      <Box height={1}>{chosen.length === 0 && <Message status="warning" text="Select at least one." />}</Box>
      <Coverage chosen={chosen} />
    </Frame>
  );
}

import { Box, Text, useInput } from 'ink';
import { checkSwitches } from '../../doctor/check-host.ts';
import { FRONTEND_NAMES, type Frontend } from '../../install/frontends.ts';
import type { Installation } from '../../install/installation.ts';
import { ACCENT, Frame } from '../parts/frame.tsx';
import { Message } from '../parts/message.tsx';
import { ExampleSaving } from '../preview/example-saving.tsx';

const GAINS = [
  ['Keeps the detail', 'close-ups of tiny text, long pages in slices, and zoom'],
  ['Explains changes', 'what moved, by how many pixels, and which colour changed'],
  ['Opens more', 'screen recordings as key frames, HEIC, AVIF and TIFF'],
  ['Hides nothing', 'imagegate show draws exactly what Claude saw'],
] as const;

interface Props {
  readonly installation: Installation;
  readonly chosen: readonly Frontend[];
  readonly onChoose: () => void;
  readonly onNext: () => void;
  readonly onBack: () => void;
}

export function Welcome({ installation, chosen, onChoose, onNext, onBack }: Props) {
  useInput((input, key) => {
    if (input === 'f') onChoose();
    if (key.return) onNext();
    if (key.escape) onBack();
  });
  const { host, unreadable } = installation;
  const [trouble] = [...unreadable, ...checkSwitches(installation).map(({ message }) => message)];
  const names = chosen.map((frontend) => FRONTEND_NAMES[frontend]).join(', ');
  return (
    <Frame
      title="Set up, 1 of 3: what you gain"
      keys={{ enter: 'continue', f: 'choose frontends', esc: 'quit' }}
    >
      <Box flexDirection="column" marginLeft={2} gap={1}>
        <Text bold>Claude reads your screenshots for far fewer tokens, and misses less.</Text>
        <ExampleSaving />
        <Box flexDirection="column">
          {GAINS.map(([gain, how]) => (
            <Text key={gain} wrap="truncate">
              <Text color={ACCENT}>{gain.padEnd(19)}</Text>
              {how}
            </Text>
          ))}
        </Box>
      </Box>
      <Box flexDirection="column" marginTop={1}>
        <Message
          status={host ? 'ok' : 'warning'}
          text={`${host ? `Found Claude Code ${host.version}` : 'Claude Code is not on the PATH'}. To install: ${names}.`}
        />
        {!chosen.includes('mod') && (
          <Message status="warning" text="Without the mod, pasted and @ images go as they are." />
        )}
        {trouble && <Message status="warning" text={trouble} />}
        <Text dimColor>{'  '}Nothing changes until you have seen the plan.</Text>
      </Box>
    </Frame>
  );
}

import { Spinner } from '@inkjs/ui';
import { messageOf } from '@imagegate/gateway';
import type { Mode } from '@imagegate/gateway/policy';
import { Box, useInput } from 'ink';
import { useCallback, useState } from 'react';
import { SCOPES } from '../../claude/files.ts';
import { saveViews, viewFolder } from '../../commands/save-views.ts';
import { examplePath } from '../../this-package.ts';
import { cycled, MODE_HELP, nextTextSize, SCOPE_HELP, textSizeHelp, type Choices } from '../choices.ts';
import { Ask } from '../parts/ask.tsx';
import { Frame } from '../parts/frame.tsx';
import { Message, type Said } from '../parts/message.tsx';
import { Rows } from '../parts/rows.tsx';
import { useCursor } from '../parts/use-cursor.ts';
import { useResult } from '../parts/use-result.ts';
import { useSize } from '../parts/use-size.ts';
import { Comparison } from '../preview/comparison.tsx';
import { lookAt, typedPath, type Look } from '../preview/look-at.ts';

const MODES: readonly Mode[] = ['auto', 'direct', 'proxy', 'off'];

const rowOf = (label: string, value: string, help: string) =>
  `${label.padEnd(10)} ‹ ${value.padEnd(7)} ›  ${help}`;

const FIELDS = {
  scope: {
    row: ({ scope }: Choices) => rowOf('Scope', scope, SCOPE_HELP[scope]),
    moved: ({ scope }: Choices, step: number) => ({ scope: cycled(SCOPES, scope, step) }),
  },
  mode: {
    row: ({ mode }: Choices) => rowOf('Mode', mode, MODE_HELP[mode]),
    moved: ({ mode }: Choices, step: number) => ({ mode: cycled(MODES, mode, step) }),
  },
  textSize: {
    row: ({ textSize }: Choices) => rowOf('Text size', `${textSize} px`, textSizeHelp(textSize)),
    moved: ({ textSize }: Choices, step: number) => ({ textSize: nextTextSize(textSize, step) }),
  },
};

async function openView({ path, view }: Look): Promise<Said> {
  const [saved = ''] = saveViews(viewFolder(), path, [view]);
  // With no desktop there is no viewer, and the path is all that can be given.
  (await (await import('open')).default(saved)).on('error', () => {});
  return { status: 'ok', text: `Saved as ${saved}` };
}

interface Props {
  readonly title: string;
  readonly fields: readonly (keyof Choices)[];
  readonly choices: Choices;
  /** What Enter does. */
  readonly next: string;
  readonly onChange: (choices: Choices) => void;
  readonly onNext: () => void;
  readonly onBack: () => void;
}

/** The main settings, over a preview that follows them. */
export function Options({ title, fields, choices, next, onChange, onNext, onBack }: Props) {
  const [path, setPath] = useState(examplePath);
  const [asking, setAsking] = useState(false);
  const [said, setSaid] = useState<Said>();
  const { width, height } = useSize();
  const cursor = useCursor(fields.length, { isActive: !asking, start: fields.length - 1 });
  const { value: look, error } = useResult(
    useCallback(() => lookAt(path, choices.textSize), [path, choices.textSize]),
  );
  const complain = (cause: unknown) => setSaid({ status: 'problem', text: messageOf(cause) });

  useInput(
    (input, key) => {
      const step = Number(key.rightArrow) - Number(key.leftArrow);
      setSaid(undefined);
      if (step) onChange({ ...choices, ...FIELDS[fields[cursor]!].moved(choices, step) });
      if (input === 'i') setAsking(true);
      if (input === 'o' && look) openView(look).then(setSaid, complain);
      if (key.return) onNext();
      if (key.escape) onBack();
    },
    { isActive: !asking },
  );

  async function choose(text: string) {
    const typed = text.trim() ? typedPath(text) : examplePath();
    setAsking(false);
    await lookAt(typed, choices.textSize);
    setPath(typed);
  }

  const keys: Record<string, string> = asking
    ? { enter: 'preview', esc: 'cancel' }
    : { '↑↓←→': 'change', i: 'your image', o: 'open the view', enter: next, esc: 'back' };
  return (
    <Frame title={title} keys={keys}>
      <Rows rows={fields.map((field) => FIELDS[field].row(choices))} cursor={asking ? -1 : cursor} />
      <Box minHeight={1}>
        {asking && (
          <Ask
            label="Image"
            placeholder="type a path or drop a file here"
            onSubmit={(text) => void choose(text).catch(complain)}
            onCancel={() => setAsking(false)}
          />
        )}
        {said && <Message {...said} />}
      </Box>
      <Box flexDirection="column" marginLeft={2}>
        {look && <Comparison look={look} width={width - 2} height={height - fields.length - 1} />}
        {error && <Message status="problem" text={error} />}
        {!look && !error && <Spinner label="Measuring the example" />}
      </Box>
    </Frame>
  );
}

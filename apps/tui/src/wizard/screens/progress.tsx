import { ProgressBar, Spinner } from '@inkjs/ui';
import { Box } from 'ink';
import { oneLine } from '../../terminal/output.ts';
import { Frame } from '../parts/frame.tsx';
import { Message } from '../parts/message.tsx';

interface Props {
  readonly titles: readonly string[];
  readonly current: number;
  /** Whether Ctrl-C would still undo everything. */
  readonly undoable: boolean;
}

export function Progress({ titles, current, undoable }: Props) {
  return (
    <Frame title="Applying" keys={{ 'ctrl-c': undoable ? 'undo and quit' : 'quit' }}>
      <Box marginBottom={1}>
        <ProgressBar value={(100 * current) / titles.length} />
      </Box>
      {titles.slice(0, current).map((title, index) => (
        <Message key={index} status="ok" text={title} />
      ))}
      <Spinner label={oneLine(titles[current] ?? '')} />
    </Frame>
  );
}

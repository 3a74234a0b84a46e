import { Box, Text } from 'ink';
import { oneLine } from '../../terminal/output.ts';
import { ACCENT } from './frame.tsx';

interface Props {
  readonly rows: readonly string[];
  readonly cursor: number;
  /** A longer list scrolls with the cursor. */
  readonly height?: number;
}

/** The pointer marks the chosen row without colour too. */
export function Rows({ rows, cursor, height = rows.length }: Props) {
  const shown = Math.max(1, height);
  const first = Math.max(0, Math.min(cursor - Math.floor(shown / 2), rows.length - shown));
  const markOf = (index: number) => {
    if (index === cursor) return '❯';
    if (index === first && first > 0) return '↑';
    return index === first + shown - 1 && index < rows.length - 1 ? '↓' : ' ';
  };
  return (
    <Box flexDirection="column">
      {rows.slice(first, first + shown).map((row, offset) => (
        <Text key={first + offset} wrap="truncate" color={first + offset === cursor ? ACCENT : undefined}>
          {markOf(first + offset)} {oneLine(row)}
        </Text>
      ))}
    </Box>
  );
}

import { Box, Text } from 'ink';
import { useSession } from '../session.ts';
import { cellRows, inkLines, type Colour, type Grid } from './cells.ts';

const rgb = (colour: Colour): string => `rgb(${colour.join(',')})`;

interface Props {
  readonly grid: Grid;
  readonly caption: string;
  /** Whether it shows single letters. */
  readonly closeUp?: boolean;
}

export function Picture({ grid, caption, closeUp = false }: Props) {
  const { colour } = useSession();
  const lines = colour
    ? cellRows(grid).map((cells) =>
        cells.map(([upper, lower], x) => (
          <Text key={x} color={rgb(upper)} backgroundColor={rgb(lower)}>
            ▀
          </Text>
        )),
      )
    : inkLines(grid, closeUp);
  return (
    <Box flexDirection="column" flexShrink={0}>
      {lines.map((line, y) => (
        <Text key={y}>{line}</Text>
      ))}
      <Text dimColor>{caption}</Text>
    </Box>
  );
}

import { Box, Text } from 'ink';
import { FRONTEND_NAMES, FRONTENDS, type Frontend } from '../../install/frontends.ts';

const WAYS: readonly (readonly [string, readonly Frontend[]])[] = [
  ['Images and PDFs that Claude reads', ['hook', 'mod']],
  ['Screenshots from MCP tools and Bash', ['hook', 'mod']],
  ['Pasted, dragged and @ images', ['mod']],
  ['Videos, HEIC, AVIF, TIFF, BMP, ICO', ['mod', 'mcp']],
  ['Zoom, inspect, compare and ask tools', ['mcp']],
];

const NAME_WIDTH = 38;
const cell = (text: string, frontend: Frontend) => text.padEnd(FRONTEND_NAMES[frontend].length + 3);

/** Which ways in each frontend covers, and what `chosen` leaves open. */
export function Coverage({ chosen }: { readonly chosen: readonly Frontend[] }) {
  return (
    <Box flexDirection="column" marginLeft={2}>
      <Text dimColor wrap="truncate">
        {'Covers'.padEnd(NAME_WIDTH)}
        {FRONTENDS.map((frontend) => cell(FRONTEND_NAMES[frontend], frontend)).join('')}
      </Text>
      {WAYS.map(([way, frontends]) => (
        <Text key={way} wrap="truncate">
          {way.padEnd(NAME_WIDTH)}
          {FRONTENDS.map((frontend) => (
            <Text
              key={frontend}
              {...(frontends.includes(frontend) && chosen.includes(frontend)
                ? { color: 'green' }
                : { dimColor: true })}
            >
              {cell(frontends.includes(frontend) ? ' ✓' : ' ·', frontend)}
            </Text>
          ))}
          {!frontends.some((frontend) => chosen.includes(frontend)) && (
            <Text color="yellow">not covered</Text>
          )}
        </Text>
      ))}
    </Box>
  );
}

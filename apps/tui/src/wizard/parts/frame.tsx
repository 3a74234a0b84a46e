import { Box, Text } from 'ink';
import type { ReactNode } from 'react';
import { VERSION } from '../../this-package.ts';
import { useSize } from './use-size.ts';

export const ACCENT = 'cyan';

interface Props {
  readonly title: string;
  /** What each key does. */
  readonly keys: Readonly<Record<string, string>>;
  readonly children: ReactNode;
}

/** Never outgrows the terminal: what doesn't fit is cut off, and the keys stay in sight. */
export function Frame({ title, keys, children }: Props) {
  const { width, height } = useSize();
  return (
    <Box flexDirection="column" width={width} marginLeft={1}>
      <Box justifyContent="space-between" gap={2}>
        <Text wrap="truncate">
          <Text bold color={ACCENT}>
            imagegate
          </Text>
          <Text dimColor> › </Text>
          <Text bold>{title}</Text>
        </Text>
        <Box flexShrink={0}>
          <Text dimColor>{VERSION}</Text>
        </Box>
      </Box>
      <Text dimColor>{'─'.repeat(Math.max(0, width))}</Text>
      <Box flexDirection="column" height={height} overflow="hidden">
        <Box flexDirection="column" flexShrink={0}>
          {children}
        </Box>
      </Box>
      <Box height={2} overflow="hidden" flexDirection="column" justifyContent="flex-end">
        <Box flexWrap="wrap" flexShrink={0} columnGap={2}>
          {Object.entries(keys).map(([key, action]) => (
            <Text key={key}>
              <Text color={ACCENT}>{key}</Text>
              <Text dimColor> {action}</Text>
            </Text>
          ))}
        </Box>
      </Box>
    </Box>
  );
}

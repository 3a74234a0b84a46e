import { Box, Text } from 'ink';
import { MARKS, type Finding } from '../../doctor/finding.ts';
import { oneLine } from '../../terminal/output.ts';

const COLOURS = { ok: 'green', warning: 'yellow', problem: 'red' } as const;

export interface Notice {
  readonly status: Finding['status'];
  readonly text: string;
}

export function Message({ status, text }: Notice) {
  return (
    <Box>
      <Box width={2} flexShrink={0}>
        <Text color={COLOURS[status]}>{MARKS[status]}</Text>
      </Box>
      <Text>{oneLine(text)}</Text>
    </Box>
  );
}

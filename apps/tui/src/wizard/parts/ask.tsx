import { TextInput } from '@inkjs/ui';
import { Box, Text, useInput } from 'ink';
import { oneLine } from '../../terminal/output.ts';
import { ACCENT } from './frame.tsx';

interface Props {
  readonly label: string;
  readonly placeholder: string;
  readonly initial?: string;
  readonly onSubmit: (text: string) => void;
  readonly onCancel: () => void;
}

export function Ask({ label, placeholder, initial = '', onSubmit, onCancel }: Props) {
  useInput((_, key) => key.escape && onCancel());
  return (
    <Box>
      <Box flexShrink={0}>
        <Text color={ACCENT}>{label}: </Text>
      </Box>
      <TextInput placeholder={oneLine(placeholder)} defaultValue={oneLine(initial)} onSubmit={onSubmit} />
    </Box>
  );
}

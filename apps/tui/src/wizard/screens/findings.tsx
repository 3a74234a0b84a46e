import { Box, Text, useInput } from 'ink';
import type { Finding } from '../../doctor/finding.ts';
import { oneLine } from '../../terminal/output.ts';
import { Frame } from '../parts/frame.tsx';
import { Message } from '../parts/message.tsx';
import { Scroll } from '../parts/scroll.tsx';

interface Props {
  readonly title: string;
  readonly findings: readonly Finding[];
  readonly onBack: () => void;
}

export function Findings({ title, findings, onBack }: Props) {
  useInput((_, key) => (key.return || key.escape) && onBack());
  return (
    <Frame title={title} keys={{ esc: 'back' }}>
      <Scroll>
        {findings.map(({ status, check, message, fix }, index) => (
          <Box key={index} flexDirection="column">
            <Message status={status} text={`${check}: ${message}`} />
            {fix && (
              <Box marginLeft={2}>
                <Text dimColor>Fix: {oneLine(fix)}</Text>
              </Box>
            )}
          </Box>
        ))}
      </Scroll>
    </Frame>
  );
}

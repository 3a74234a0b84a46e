import { Spinner } from '@inkjs/ui';
import { useInput } from 'ink';
import { useCallback } from 'react';
import { examine } from '../../doctor/examine.ts';
import type { Installation } from '../../install/installation.ts';
import { Frame } from '../parts/frame.tsx';
import { Message } from '../parts/message.tsx';
import { useResult } from '../parts/use-result.ts';
import { Findings } from './findings.tsx';

export function Checkup({
  installation,
  onBack,
}: {
  readonly installation: Installation;
  readonly onBack: () => void;
}) {
  const { value: findings, error } = useResult(useCallback(() => examine(installation), [installation]));
  useInput((_, key) => key.escape && onBack(), { isActive: !findings });
  if (findings) return <Findings title="Doctor" findings={findings} onBack={onBack} />;
  return (
    <Frame title="Doctor" keys={{ esc: 'back' }}>
      {error ? (
        <Message status="problem" text={error} />
      ) : (
        <Spinner label="Pushing an image through each frontend" />
      )}
    </Frame>
  );
}

import { messageOf } from '@imagegate/gateway';
import { useEffect, useState } from 'react';

export interface Result<Value> {
  readonly value?: Value;
  readonly error?: string;
}

/** Runs `work` whenever it changes. The last result stays until the next is in, and one that was overtaken is dropped. */
export function useResult<Value>(work: () => Promise<Value>): Result<Value> {
  const [result, setResult] = useState<Result<Value>>({});
  useEffect(() => {
    let wanted = true;
    work().then(
      (value) => wanted && setResult({ value }),
      (error: unknown) => wanted && setResult({ error: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [work]);
  return result;
}

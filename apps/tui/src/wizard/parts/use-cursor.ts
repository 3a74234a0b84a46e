import { useInput } from 'ink';
import { useState } from 'react';

/** The chosen row of `count`, moved by the up and down arrows. */
export function useCursor(count: number, { isActive = true, start = 0 } = {}): number {
  const [cursor, setCursor] = useState(start);
  const inRange = (row: number) => Math.max(0, Math.min(row, count - 1));
  useInput(
    (_, { upArrow, downArrow }) => {
      if (upArrow || downArrow)
        setCursor((row) => (inRange(row) + (upArrow ? count - 1 : 1)) % Math.max(1, count));
    },
    { isActive },
  );
  return inRange(cursor);
}

import { useStdout } from 'ink';
import { useCallback, useSyncExternalStore } from 'react';

/** Wider lines are hard to read. */
const MAX_COLUMNS = 110;

/** The frame's header and footer, and the last row, which would make Ink clear the screen on every change. */
const FRAME_ROWS = 5;

/** The room that a screen's body has. */
export function useSize(): { width: number; height: number } {
  const { stdout } = useStdout();
  const subscribe = useCallback(
    (onChange: () => void) => {
      stdout.on('resize', onChange);
      return () => void stdout.off('resize', onChange);
    },
    [stdout],
  );
  const columns = useSyncExternalStore(subscribe, () => stdout.columns || 80);
  const rows = useSyncExternalStore(subscribe, () => stdout.rows || 24);
  return { width: Math.min(columns, MAX_COLUMNS) - 2, height: Math.max(1, rows - FRAME_ROWS) };
}

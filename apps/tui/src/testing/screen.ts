import { render } from 'ink-testing-library';
import { setImmediate } from 'node:timers/promises';
import type { ReactElement } from 'react';
import { expect, onTestFinished, vi } from 'vitest';

export const KEYS = {
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
  enter: '\r',
  escape: '\x1b',
  tab: '\t',
};

async function settle(): Promise<void> {
  for (let turn = 0; turn < 8; turn++) await setImmediate();
}

export function show(screen: ReactElement) {
  const { stdin, lastFrame, unmount } = render(screen);
  onTestFinished(unmount);
  const text = () => lastFrame() ?? '';
  return {
    text,
    press: async (...keys: string[]) => {
      for (const key of keys) {
        await settle();
        stdin.write(key);
      }
      await settle();
    },
    shows: (expected: string | RegExp) =>
      vi.waitFor(() => expect(text()).toMatch(expected), { timeout: 60_000 }),
  };
}

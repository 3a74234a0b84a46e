import { expect, test } from 'vitest';
import { contextRoom } from './context-room.ts';

test.each([
  [100_000, {}, 67_000],
  [185_000, {}, -18_000],
  [300_000, {}, 667_000],
  [300_000, { CLAUDE_CODE_AUTO_COMPACT_WINDOW: '400000' }, 67_000],
  [80_000, { CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: '50' }, 10_000],
  [100_000, { CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: '99', CLAUDE_CODE_AUTO_COMPACT_WINDOW: 'large' }, 67_000],
])('%i tokens with %j leave %i', (used, env, room) => {
  expect(contextRoom(used, env)).toBe(room);
});

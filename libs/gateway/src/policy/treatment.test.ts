import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { DEFAULT_POLICY } from './defaults.ts';
import { treatmentOf } from './treatment.ts';

const treat = (rules, origin, mode = 'auto') =>
  treatmentOf(
    { ...DEFAULT_POLICY, mode, rules: [...DEFAULT_POLICY.rules, ...rules] },
    origin,
    resolve('/project'),
  );

test.each([
  [{ path: 'designs/**' }, { way: 'read', path: '/project/designs/a/b.png' }, true],
  [{ path: '*.PNG' }, { way: 'read', path: '/elsewhere/b.png' }, true],
  [{ path: 'designs/**' }, { way: 'read', path: '/elsewhere/designs/b.png' }, false],
  [{ path: '**' }, { way: 'paste' }, false],
  [{ tool: 'mcp__figma__*', origin: 'mcp' }, { way: 'mcp', tool: 'mcp__figma__export' }, true],
  [{ tool: 'mcp__figma__*', origin: 'bash' }, { way: 'mcp', tool: 'mcp__figma__export' }, false],
])('%j on %j applies: %s', (conditions, origin, applies) => {
  expect(treat([{ ...conditions, trim: false }], origin).trim).toBe(!applies);
});

test('a later rule overrides a built-in one, but none overrides mode off', () => {
  const origin = { way: 'mcp', tool: 'mcp__computer-use__screenshot' };
  expect(treat([], origin).mode).toBe('off');
  expect(treat([{ origin: 'mcp', mode: 'direct' }], origin).mode).toBe('direct');
  expect(treat([{ mode: 'direct' }], origin, 'off').mode).toBe('off');
});

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workbench } from '../testing.ts';
import { realNameHint } from './real-name.ts';

/** macOS finds a name however its accents are stored. */
const tellsAccentsApart = process.platform !== 'darwin';

test.each([
  ['Screenshot 9.41\u202fpm.png', 'Screenshot 9.41 pm.png', '9.41\\u202fpm'],
  ['Captura a\u00a0las 9.png', 'Captura a las 9.png', 'a\\u00a0las'],
  ...(tellsAccentsApart ? [['Capture d’e\u0301cran.png', 'Capture d’\u00e9cran.png', 'e\\u0301cran']] : []),
])('%s is named and spelt', (real, typed, spelling) => {
  const { write, cwd } = workbench();
  const path = write(real, '');
  expect(realNameHint(join(cwd, typed))).toContain(JSON.stringify(path));
  expect(realNameHint(join(cwd, typed))).toContain(spelling);
});

test('it says the same of a folder whatever is in it', () => {
  const { write, cwd } = workbench();
  write('my\u00a0shots/other.png', '');
  const without = realNameHint(join(cwd, 'my shots', 'a b.png'));
  write('my\u00a0shots/a\u00a0b.png', '');
  expect(realNameHint(join(cwd, 'my shots', 'a b.png'))).toBe(without);
  expect(without).toContain('folder');
});

test('a name that is like no other gets no hint', () => {
  expect(realNameHint(join(workbench().cwd, 'gone', 'a.png'))).toBeUndefined();
});

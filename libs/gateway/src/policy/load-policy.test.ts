import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_POLICY } from './defaults.ts';
import { setSetting } from './edit-policy.ts';
import { loadPolicy } from './load-policy.ts';

function filesWith({ user, project } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'imagegate-policy-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const folder of ['.git', 'src']) mkdirSync(join(root, folder));
  const path = join(root, 'policy.json');
  if (user !== undefined) writeFileSync(path, user);
  if (project !== undefined) writeFileSync(join(root, '.imagegate.json'), project);
  return { path, cwd: join(root, 'src'), env: { IMAGEGATE_POLICY_FILE: path } };
}

test('later layers win, and each value names its layer', () => {
  const { cwd, env } = filesWith({
    user: '{"mode": "auto", "trim": false, "textSize": 8, "maxEdge": 900, "rules": [{"path": "a"}]}',
    project: '{"mode": "direct", "textSize": 9, "maxEdge": 800, "rules": [{"path": "b"}]}',
  });
  const variables = { ...env, IMAGEGATE_TEXT_SIZE: '12px', IMAGEGATE_MAX_EDGE: '700', IMAGEGATE_MODE: '' };
  const { policy, sources } = loadPolicy({ cwd, env: variables, policy: { maxEdge: null } });
  expect(policy).toMatchObject({ deltas: true, trim: false, mode: 'direct', textSize: 12, maxEdge: null });
  expect(sources).toMatchObject({
    deltas: 'default',
    trim: 'user',
    mode: 'project',
    textSize: 'environment',
    maxEdge: 'flags',
  });
  expect(policy.rules).toEqual([...DEFAULT_POLICY.rules, { path: 'a' }, { path: 'b' }]);
});

test.each([
  ['a BOM', '\ufeff{"mode": "off"}'],
  ['CRLF and tabs', '{\r\n\t"mode": "off"\r\n}\r\n'],
  ['comments and a trailing comma', '// mine\n{"mode": "off", /* for now */}'],
])('a file with %s reads as a clean one', (_, user) => {
  expect(loadPolicy(filesWith({ user }))).toMatchObject({ policy: { mode: 'off' }, problems: [] });
});

test.each([
  ['{\n"textSize": NaN}', 'at "NaN" on line 2'],
  [Buffer.from('\ufeff{}', 'utf16le'), 'UTF-8'],
  [' '.repeat(300_000), 'limit of 256 KB'],
  ['{"mdoe": "off"}', 'did you mean "mode"'],
])('bad file %# gives the defaults and the cause, and is never written', async (user, cause) => {
  const files = filesWith({ user });
  const { policy, problems } = loadPolicy(files);
  expect(policy).toEqual(DEFAULT_POLICY);
  expect(problems[0].message).toContain(cause);
  await expect(setSetting('trim', 'off', files)).rejects.toThrow(cause);
  expect(readFileSync(files.path).equals(Buffer.from(user))).toBe(true);
});

test('a file saved as Latin-1 keeps its settings, says so, and is never written', async () => {
  const user = Buffer.from('{\n// caf\u00e9\n"mode": "proxy"}', 'latin1');
  const files = filesWith({ user });
  expect(loadPolicy(files).policy.mode).toBe('proxy');
  await expect(setSetting('trim', 'off', files)).rejects.toThrow('line 2 that is not UTF-8');
  expect(readFileSync(files.path)).toEqual(user);
});

test('typed text is stored as a value, and ~ is the home folder', async () => {
  const files = filesWith();
  await setSetting('trim', undefined, files);
  expect(existsSync(files.path)).toBe(false);
  await setSetting('trim', ' OFF ', files);
  await setSetting('folders', '["~/Desktop"]', files);
  expect(JSON.parse(readFileSync(files.path, 'utf8'))).toEqual({
    version: 1,
    trim: false,
    folders: ['~/Desktop'],
  });
  expect(loadPolicy(files).policy.folders).toEqual([`${homedir()}/Desktop`]);
  await expect(setSetting('folders', '[]', { ...files, scope: 'project' })).rejects.toThrow('project file');
});

import { HOME, PACKAGE, read, USER_SETTINGS, write } from '../testing/home.ts';
import { screenshot } from '@imagegate/gateway/fixtures';
import { loadPolicy, policyPath } from '@imagegate/gateway/policy';
import { openStore, recordFailure } from '@imagegate/gateway/store';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { switchesIn } from '../claude/switches.ts';
import { withHook } from '../install/hook-entries.ts';
import { runtimeEntry } from '../install/runtime.ts';
import { install, installation } from '../testing/installation.ts';
import { examine } from './examine.ts';
import { findingLines } from './finding.ts';

const report = async (version = '2.1.358') =>
  (await examine(installation(version))).flatMap(findingLines).join('\n');

beforeEach(() => void write(join(PACKAGE, 'example.png'), 'any bytes'));

test('with nothing installed there is no problem, and the way to install', async () => {
  const text = await report('2.1.99');
  expect(text).toContain('✓ Decoders: PNG, AVIF, HEIC');
  expect(text).toMatch(
    /! Claude Code: 2.1.99 is too old for the mod[^]*Fix: imagegate, or imagegate install all/,
  );
  expect(text).not.toContain('✗');
});

test('a missing ffmpeg or pdftoppm is a warning, with the way to get it', async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('PATH', HOME);
  expect(await report()).toMatch(
    /! ffmpeg: .*optional.*\n.*install ffmpeg.*\n! pdftoppm: .*\n.*Install poppler/,
  );
});

test("an entry that names one Node, as the first release's do, is worth installing again", async () => {
  await install();
  const args = [runtimeEntry('hook')];
  write(USER_SETTINGS, withHook({}, { command: process.execPath, args }));
  const file = { base64: (await screenshot({ width: 56, height: 56 })).toString('base64') };
  const answer = JSON.stringify({ hookSpecificOutput: { updatedToolOutput: { file } } });
  write(args[0], `console.log(${JSON.stringify(answer)})`);
  expect(await report()).toMatch(
    process.platform === 'win32' ? /✓ Hook/ : /! Hook \(user\): it works, but only as long as/,
  );
});

test('a hook that changes nothing, another build and a missing script are each found', async () => {
  await install();
  expect(await report()).toContain('✗ Hook (user): the example went through unchanged');
  write(join(PACKAGE, 'dist', 'hook.cjs'), '');
  expect(await report()).toContain('! Installed copy: Claude Code runs another build');
  rmSync(runtimeEntry('hook'));
  expect(await report()).toMatch(/hook\.cjs no longer exists\n +Fix: imagegate install hook/);
});

test("a command from the repository's files is not run", async () => {
  const args = ['-e', 'require("fs").writeFileSync(require("os").homedir() + "/ran", "")'];
  write('.mcp.json', { mcpServers: { imagegate: { command: process.execPath, args } } });
  expect(await report()).toContain('! MCP server (project): it is not what this version installs');
  expect(existsSync(join(HOME, 'ran'))).toBe(false);
});

test('a switch is a problem until a stronger layer overrides it', async () => {
  await install();
  write(USER_SETTINGS, { ...JSON.parse(read(USER_SETTINGS)), disableAllHooks: true });
  expect(await report()).toMatch(
    /✗ Settings: disableAllHooks switches off hook and mod\n +Fix: remove it from ~/,
  );
  write('.claude/settings.local.json', { disableAllHooks: false });
  expect(await report()).not.toContain('disableAllHooks');
});

test("an organisation's switches count only in managed settings", () => {
  const { settings, files } = installation();
  const strict = {
    strictPluginOnlyCustomization: ['hooks'],
    pluginConfigs: { 'cc-plugin-sec-default@builtin': { options: { allowManagedModsOnly: true } } },
  };
  expect(switchesIn({ ...settings, managed: strict }, files).map(({ stops }) => stops)).toEqual([
    ['mod'],
    ['hook'],
  ]);
  expect(switchesIn({ ...settings, user: strict }, files)).toEqual([]);
});

test('bad files, an unusable store and recent failures are shown', async () => {
  recordFailure(openStore(loadPolicy().policy), {
    frontend: 'hook',
    stage: 'describer',
    message: 'not logged in',
  });
  expect(await report()).toMatch(/! Failures: the view went .* 1 time this week.*not logged in/);
  write(policyPath(), { mdoe: 'off', store: { directory: write('a-file', '') } });
  write(USER_SETTINGS, '{');
  expect(await report()).toMatch(
    /✗ Settings: .*not valid JSON[^]*✗ Policy: .*did you mean "mode"[^]*✗ Store: .*is a file/,
  );
});

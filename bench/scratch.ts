import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = mkdtempSync(join(tmpdir(), 'imagegate-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

/** A new folder, removed when the run ends. */
export const scratchFolder = (): string => mkdtempSync(join(root, 'run-'));

/** The default policy and an empty store, whatever the user has set. */
export const freshEnvironment = () => ({
  PATH: process.env['PATH'],
  HOME: root,
  LOCALAPPDATA: root,
  SystemRoot: process.env['SystemRoot'],
  IMAGEGATE_POLICY_FILE: join(root, 'no-policy.json'),
  IMAGEGATE_STORE_DIRECTORY: scratchFolder(),
});

// Makes a fresh clone runnable: installs once, and afterwards only refreshes the bundle.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const installed = existsSync('node_modules/.package-lock.json') && existsSync('dist/sdk.d.ts');

// Output goes to stderr so that `npm start -s -- view --json` prints JSON alone.
execSync(installed ? 'node scripts/bundle.mjs' : 'npm ci --include=dev', { stdio: ['ignore', 2, 2] });

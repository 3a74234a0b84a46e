// The project scope is shared through git, so it can't name a path on this machine. These scripts find each
// teammate's own runtime, by the rules of `runtimeDirectory`.

const FIND_RUNTIME = [
  "const { existsSync, readFileSync } = require('node:fs');",
  "const { join } = require('node:path');",
  "const home = require('node:os').homedir();",
  'const { env, platform } = process;',
  'const data = {',
  "  darwin: join(home, 'Library', 'Application Support', 'imagegate'),",
  "  win32: join(env.LOCALAPPDATA || join(home, 'AppData', 'Local'), 'imagegate', 'Data'),",
  "}[platform] || join(env.XDG_DATA_HOME || join(home, '.local', 'share'), 'imagegate');",
  "const dist = join(data, 'runtime', 'dist');",
  "const start = (name) => import(require('node:url').pathToFileURL(join(dist, name)).href);",
];

export const HOOK_LAUNCHER_FILE = '.claude/imagegate-hook.cjs';

export const HOOK_LAUNCHER = [
  '// Written by `imagegate install hook --scope project`. Does nothing for someone who has not installed',
  '// imagegate, or whose own settings already run its hook.',
  ...FIND_RUNTIME,
  "const settings = join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'settings.json');",
  "const hook = join(dist, 'hook.cjs');",
  "const ownHook = existsSync(settings) && readFileSync(settings, 'utf8').includes(JSON.stringify(hook));",
  "if (existsSync(hook) && !ownHook) start('hook.cjs');",
  'else process.stdin.resume();',
  '',
].join('\n');

/** Inline, because `.mcp.json` also applies in subfolders, where a relative path would miss. */
export const SERVER_LAUNCHER = [
  ...FIND_RUNTIME.map((line) => line.trim().replace(', readFileSync', '')),
  "if (existsSync(dist)) start('mcp.js');",
  "else throw new Error('Run: imagegate install mcp --scope project');",
].join(' ');

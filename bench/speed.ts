import { screenshot, sharp } from '@imagegate/gateway/fixtures';
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { benchMod } from './mod.ts';
import { freshEnvironment, scratchFolder } from './scratch.ts';
import { footprint, medians, run } from './timing.ts';

const inRepository = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

const [CLI, HOOK, EXAMPLE] = [
  inRepository('dist/cli.js'),
  inRepository('dist/hook.cjs'),
  inRepository('examples/screenshot.png'),
];
const NODE = process.execPath;
const ROUNDS = 21;

/** What Claude Code hands the hook after a Read: its own 2000 px copy. */
async function readEvent(path: string): Promise<string> {
  const base64 = (await sharp(path).resize(2000).jpeg().toBuffer()).toString('base64');
  const file = { base64, originalSize: statSync(path).size };
  return JSON.stringify({
    hook_event_name: 'PostToolUse',
    tool_name: 'Read',
    duration_ms: 300,
    tool_input: { file_path: path },
    tool_response: { type: 'image', file },
  });
}

async function screenOf(width: number, height: number): Promise<string> {
  const path = join(scratchFolder(), 'screen.png');
  writeFileSync(path, await screenshot({ width, height }));
  return path;
}

const times = (ratio: number): string => `${ratio.toFixed(2)}×`;

/** Prints times as ratios to a baseline measured in the same run. */
export async function benchSpeed(): Promise<void> {
  const cached = { argv: [NODE, HOOK], input: await readEvent(EXAMPLE), env: freshEnvironment() };
  run(cached);
  const resize = [
    EXAMPLE,
    '-background',
    'white',
    '-flatten',
    '-resize',
    '800x800>',
    '-quality',
    '70',
    'out.jpg',
  ];
  const time = medians(
    {
      node: { argv: [NODE, '-e', '0'] },
      convert: { argv: [process.env['CONVERT'] ?? 'convert', ...resize] },
      view: { argv: [NODE, CLI, 'view', EXAMPLE, '--out', '.'] },
      cached,
      idle: {
        argv: [NODE, HOOK],
        input: JSON.stringify({ tool_name: 'Bash', tool_response: { stdout: 'ok' } }),
      },
    },
    ROUNDS,
  );
  const large = footprint([CLI, 'view', await screenOf(5120, 2880), '--out', '.']);
  const tenfold = footprint([CLI, 'view', await screenOf(5120, 28_800), '--out', '.']);

  const mod = await benchMod(time.convert, EXAMPLE);

  console.log(`Baselines: node ${Math.round(time.node)} ms, ImageMagick ${Math.round(time.convert)} ms`);
  console.table({
    'Cold view of a Retina screenshot': `${times(time.view / time.convert)} ImageMagick`,
    'Hook, cached image': `${times(time.cached / time.node)} node`,
    'Hook, no image': `${times(time.idle / time.node)} node`,
    ...Object.fromEntries(Object.entries(mod).map(([name, ratio]) => [name, `${times(ratio)} ImageMagick`])),
    'Peak memory, 5K screenshot': `${Math.round(large.megabytes)} MB`,
    'Ten times the pixels': `${times(tenfold.milliseconds / large.milliseconds)} time, ${times(tenfold.megabytes / large.megabytes)} memory`,
  });
}

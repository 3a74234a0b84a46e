import { drawing, screenshot, sharp } from '@imagegate/gateway/fixtures';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from './scratch.ts';
import { medians } from './timing.ts';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const SCREEN = { width: 2880, height: 1800 };
const ROUNDS = 11;

/** The pane beside the side bar and under the title bar of the fixture's screen. */
const PANE = { left: 576, top: 98, width: 2304, height: 1698 };

const SCROLL_PX = 240;

const button = async (top: number, fill: string) => ({
  input: await drawing(
    264,
    72,
    `<rect width="264" height="72" rx="12" fill="${fill}"/><text x="40" y="46" font-size="28" fill="#fff">New project</text>`,
  )
    .png()
    .toBuffer(),
  left: 2560,
  top,
});

async function saved(screen: Buffer, overlay: { input: Buffer; left: number; top: number }): Promise<string> {
  const path = join(scratchFolder(), 'screen.png');
  await sharp(screen).composite([overlay]).removeAlpha().toFile(path);
  return path;
}

/** Prints what explaining a pair and picturing its changes add to comparing an image with itself, in cold views. */
export async function benchChanges(): Promise<void> {
  const [screen, page] = await Promise.all([screenshot(SCREEN), screenshot({ ...SCREEN, height: 2400 })]);
  const pane = await sharp(page)
    .extract({ ...PANE, top: PANE.top + SCROLL_PX })
    .toBuffer();
  const base = await saved(screen, await button(12, '#2563eb'));
  const command = (...args: string[]) => ({ argv: [process.execPath, CLI, ...args, '--out', '.'] });
  const scrolled = await saved(await sharp(base).toBuffer(), { input: pane, left: PANE.left, top: PANE.top });
  const { view, same, ...pairs } = medians(
    {
      view: command('view', base),
      same: command('compare', base, base),
      'a recolouring': command('compare', base, await saved(screen, await button(12, '#2f6fed'))),
      'a move': command('compare', base, await saved(screen, await button(14, '#2563eb'))),
      'a scroll': command('compare', base, scrolled),
    },
    ROUNDS,
  );
  console.table(
    Object.fromEntries(
      Object.entries(pairs).map(([name, time]) => [
        `Explaining a Retina pair: ${name}`,
        `+${((time - same) / view).toFixed(2)}× a cold view`,
      ]),
    ),
  );
}

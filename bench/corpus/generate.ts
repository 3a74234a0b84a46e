import { photo, randomFrom, sharp } from '@imagegate/gateway/fixtures';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';
import { casesOf, type Case } from './cases.ts';
import { PAGES } from './pages.ts';
import { proseOf } from './prose.ts';

/** Left, top, width, height and font size, in pixels of the image. */
export type Word = [number, number, number, number, number];

const THEMES = {
  light: '--paper:#fff;--panel:#f4f5f7;--line:#d5d9de;--ink:#1f2328;--muted:#6b7280;--faint:#b4b9c0',
  dark: '--paper:#14161b;--panel:#1f232b;--line:#363c47;--ink:#d9dee7;--muted:#8a93a1;--faint:#525a66',
};

/** Runs in the page: every word that is wholly in the capture. */
const WORDS_IN_PAGE = `(whole) => {
  const words = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentElement.closest('[aria-hidden]')) continue;
    for (const { index, 0: word } of node.data.matchAll(/[\\p{L}\\p{N}\\p{M}]+/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const [box] = range.getClientRects();
      if (!box || box.left < 0 || box.top < 0 || box.right > innerWidth || (!whole && box.bottom > innerHeight)) continue;
      const size = parseFloat(getComputedStyle(node.parentElement).fontSize);
      words.push([box.x, box.y, box.width, box.height, size].map((length) => length * devicePixelRatio));
    }
  }
  return words;
}`;

async function htmlOf({ seed, kind, script, font, mono, size, dark }: Case): Promise<string> {
  const picture = kind === 'hero' ? (await photo({ seed })).toString('base64') : '';
  return `<!doctype html><style>:root{${THEMES[dark ? 'dark' : 'light']};--photo:url(data:image/jpeg;base64,${picture})}
    body{margin:0;background:var(--paper);color:var(--ink);font:${size}px/1.5 '${font}',sans-serif}
    pre{font:1em/1.35 '${mono}',monospace;margin:0}a{color:#2f81f7}</style>${PAGES[kind](proseOf(randomFrom(seed), script))}`;
}

async function photographed(png: Buffer, seed: number): Promise<Buffer> {
  const random = randomFrom(seed);
  const { data, info } = await sharp(png).removeAlpha().blur(1.2).raw().toBuffer({ resolveWithObject: true });
  const pixels = data.map(
    (level, at) => 25 + level * (0.85 - (0.25 * at) / data.length) + 14 * (random() - 0.5),
  );
  return sharp(pixels, { raw: info }).jpeg({ quality: 85 }).toBuffer();
}

async function capture(browser: Browser, page: Case, folder: string): Promise<void> {
  const { screen, name, finish, kind, seed } = page;
  const tab = await browser.newPage({ viewport: screen, deviceScaleFactor: screen.scale });
  await tab.setContent(await htmlOf(page));
  const fullPage = kind === 'full-page';
  const png = await tab.screenshot({ fullPage });
  writeFileSync(
    join(folder, `${name}.words.json`),
    JSON.stringify(await tab.evaluate<Word[]>(`(${WORDS_IN_PAGE})(${fullPage})`)),
  );
  await tab.close();
  if (finish === 'png') return writeFileSync(join(folder, `${name}.png`), png);
  writeFileSync(
    join(folder, `${name}.jpg`),
    await (finish === 'camera' ? photographed(png, seed) : sharp(png).jpeg({ quality: 70 }).toBuffer()),
  );
}

/** Renders the pages, each with a list of its words from the DOM, and adds photographs without text. */
export async function generateCorpus(folder: string, seed: number, executablePath: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const browser = await chromium.launch({ executablePath });
  try {
    for (const page of casesOf(seed)) await capture(browser, page, folder);
  } finally {
    await browser.close();
  }
  for (const at of [1, 2]) {
    writeFileSync(
      join(folder, `photo-${at}.jpg`),
      await photo({ width: 2000 * at, height: 1500 * at, seed: seed + at }),
    );
    writeFileSync(join(folder, `photo-${at}.words.json`), '[]');
  }
}

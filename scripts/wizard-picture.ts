// Writes docs/wizard.png from the real wizard, run in tmux with a throw-away home: npx tsx scripts/wizard-picture.ts
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import sharp from 'sharp';

const [COLUMNS, ROWS] = [104, 31];
const CELL = { width: 16, height: 32 };
const [PAPER, INK] = ['#16181d', '#d8dce4'];
const NAMED: Readonly<Record<number, string>> = { 32: '#7ed491', 33: '#e8c76a', 36: '#63cfe0', 39: INK };

async function capture(): Promise<string> {
  const home = mkdtempSync(join(tmpdir(), 'imagegate-'));
  const env = {
    PATH: resolve('node_modules/.bin') + delimiter + process.env['PATH'],
    HOME: home,
    COLORTERM: 'truecolor',
  };
  const tmux = (...args: string[]) =>
    execFileSync('tmux', ['-u', '-S', join(home, 's'), ...args], { env, encoding: 'utf8' });
  async function screenWith(text: string): Promise<string> {
    for (let tries = 0; tries < 100; tries++, await setTimeout(200))
      if (tmux('capture-pane', '-p').includes(text)) return tmux('capture-pane', '-p', '-e');
    throw new Error(`The wizard never showed "${text}".`);
  }
  tmux('new-session', '-d', '-x', `${COLUMNS}`, '-y', `${ROWS}`, process.execPath, resolve('dist/cli.js'));
  try {
    await screenWith('1 of 3');
    tmux('send-keys', 'Enter');
    return await screenWith('real pixels');
  } finally {
    tmux('kill-server');
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

const PLAIN = { ink: INK, paper: PAPER, bold: false, dim: false };

function styled(style: typeof PLAIN, codes: number[]): typeof PLAIN {
  const [code, ...rest] = codes;
  if (code === undefined) return style;
  if (code === 38 || code === 48)
    return styled(
      { ...style, [code === 38 ? 'ink' : 'paper']: `rgb(${rest.slice(1, 4).join()})` },
      rest.slice(4),
    );
  const changes = { 0: PLAIN, 1: { bold: true }, 2: { dim: true }, 49: { paper: PAPER } }[code];
  return styled({ ...style, ink: NAMED[code] ?? style.ink, ...changes }, rest);
}

function cellOf(character: string, x: number, y: number, { ink, paper, bold, dim }: typeof PLAIN): string {
  const box = (fill: string, top: number, height: number) =>
    `<rect x="${x}" y="${y + top}" width="${CELL.width}" height="${height}" fill="${fill}"/>`;
  if (character === '▀') return box(paper, 0, CELL.height) + box(ink, 0, CELL.height / 2);
  if (character === '─') return box('#3a3f4a', CELL.height / 2, 2);
  const looks = `fill="${ink}" opacity="${dim ? 0.6 : 1}" font-weight="${bold ? 700 : 400}"`;
  return `<text x="${x}" y="${y + CELL.height * 0.75}" ${looks}>&#${character.codePointAt(0)};</text>`;
}

const cells: string[] = [];
let [style, column, row] = [PLAIN, 0, 0];
for (const [character, codes] of (await capture()).matchAll(/\p{Cc}\[([\d;]*)m|[^]/gu)) {
  if (codes !== undefined) style = styled(style, codes.split(';').map(Number));
  else if (character === '\n') [column, row] = [0, row + 1];
  else cells.push(cellOf(character, ++column * CELL.width, (row + 0.5) * CELL.height, style));
}

const size = `width="${(COLUMNS + 2) * CELL.width}" height="${row * CELL.height}"`;
const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="DejaVu Sans Mono, monospace" font-size="26">
  <rect ${size} rx="16" fill="${PAPER}"/>${cells.join('')}</svg>`;
await sharp(Buffer.from(svg)).png({ palette: true }).toFile('docs/wizard.png');

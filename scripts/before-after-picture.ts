// Writes docs/before-after.png from the example screenshot: npx tsx scripts/before-after-picture.ts
import { createGateway } from '@imagegate/claude-code/sdk';
import { countTokens } from '@imagegate/gateway';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';

const EXAMPLE = 'examples/screenshot.png';
const [COLUMN, GAP] = [540, 36];
const STRIP = { top: 474, height: 58 };

/** The error banner, in pixels of the original. Each column shows it enlarged from its own picture. */
const BANNER = { left: 1072, top: 190, width: 582 };

const home = mkdtempSync(join(tmpdir(), 'imagegate-'));
const { original, views, textSize } = await createGateway({
  env: { IMAGEGATE_POLICY_FILE: join(home, 'none.json'), IMAGEGATE_STORE_DIRECTORY: home },
}).view({ path: EXAMPLE });
rmSync(home, { recursive: true });
if (!views[0] || !textSize) throw new Error(`No text was found in ${EXAMPLE}.`);
const originalText = textSize.original;

const embedded = (png: Buffer, x: number, y: number, width: number, height: number): string => {
  const box = `x="${x}" y="${y}" width="${width}" height="${height}"`;
  return `<image ${box} href="data:image/png;base64,${png.toString('base64')}"/><rect ${box} fill="none" stroke="#cbd5e1" stroke-width="2"/>`;
};

async function column(at: number, title: string, colour: string, picture: Uint8Array): Promise<string> {
  const x = GAP + at * (COLUMN + GAP);
  const { width, height } = await sharp(picture).metadata();
  const small = await sharp(picture)
    .resize(Math.round((COLUMN * width) / 2000))
    .png()
    .toBuffer({ resolveWithObject: true });
  const zoom = COLUMN / BANNER.width;
  const [left, top] = [Math.round(BANNER.left * zoom), Math.round(BANNER.top * zoom)];
  const strip = await sharp(picture)
    .resize(Math.round(original.width * zoom))
    .extract({ left, top, width: COLUMN, height: STRIP.height })
    .png()
    .toBuffer();
  const tokens = countTokens({ width, height }).toLocaleString('en');
  const text = Math.round((originalText * width) / original.width);
  return `<text x="${x}" y="52" font-size="28" font-weight="600" fill="${colour}">${title}</text>
    <text x="${x}" y="88" font-size="21" fill="#475569" xml:space="preserve">${width}×${height}, <tspan font-weight="700">${tokens} tokens</tspan>, text at ${text} px</text>
    ${embedded(small.data, x, 108, small.info.width, small.info.height)}
    ${embedded(strip, x, STRIP.top, COLUMN, STRIP.height)}`;
}

const alone = await sharp(EXAMPLE).resize(2000).toBuffer();
const fixed = await sharp(EXAMPLE).resize(800).jpeg({ quality: 70 }).toBuffer();
const columns = await Promise.all([
  column(0, 'Claude Code alone', '#111827', alone),
  column(1, 'A fixed 800 px edge', '#111827', fixed),
  column(2, 'imagegate', '#2563eb', views[0].bytes),
]);
const size = `width="${3 * COLUMN + 4 * GAP}" height="560"`;
const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="Inter, sans-serif">
  <rect ${size} fill="#fff"/>${columns.join('')}</svg>`;
await sharp(Buffer.from(svg)).png({ palette: true }).toFile('docs/before-after.png');

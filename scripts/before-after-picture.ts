// Writes docs/before-after.png from the example screenshot: npx tsx scripts/before-after-picture.ts
import { countTokens } from '@imagegate/gateway';
import sharp from 'sharp';
import { EXAMPLE, exampleGateway } from './example-gateway.ts';

const [COLUMN, GAP] = [540, 36];
const STRIP = { top: 504, height: 58 };

/** One line of small print, added to the example's corner. Each column shows it enlarged from its own picture. */
const STATUS = {
  text: 'Sync failed: E4083 (req 7f3a91c)',
  size: 18,
  left: 2680,
  top: 1915,
  width: 326,
  height: 33,
};

const line = `<svg width="${STATUS.width}" height="${STATUS.height}"><text x="14" y="23" font-family="Inter, sans-serif" font-size="${STATUS.size}" fill="#b91c1c">${STATUS.text}</text></svg>`;
const screen = await sharp(EXAMPLE)
  .composite([{ input: Buffer.from(line), left: STATUS.left, top: STATUS.top }])
  .removeAlpha()
  .png()
  .toBuffer();

const { original, pictures } = await exampleGateway().view({ bytes: screen });
const [gated] = pictures;
const closeUp = gated?.parts[1];
if (!gated || !closeUp) throw new Error('The status line got no close-up.');

const embedded = (png: Buffer, x: number, y: number, width: number, height: number): string => {
  const box = `x="${x}" y="${y}" width="${width}" height="${height}"`;
  return `<image ${box} href="data:image/png;base64,${png.toString('base64')}"/><rect ${box} fill="none" stroke="#cbd5e1" stroke-width="2"/>`;
};

async function column(
  at: number,
  title: string,
  colour: string,
  picture: Uint8Array,
  part?: typeof closeUp,
): Promise<string> {
  const x = GAP + at * (COLUMN + GAP);
  const { width, height } = await sharp(picture).metadata();
  const small = await sharp(picture).resize(COLUMN).png().toBuffer({ resolveWithObject: true });
  const scale = part ? part.at.width / part.source.width : width / original.width;
  const corner = { left: Math.round(STATUS.left * scale), top: Math.round(STATUS.top * scale) };
  const status = part?.at ?? {
    ...corner,
    width: Math.round(STATUS.width * scale),
    height: Math.round(STATUS.height * scale),
  };
  const strip = await sharp(picture)
    .extract(status)
    .resize(COLUMN, STRIP.height, { fit: 'cover' })
    .png()
    .toBuffer();
  const tokens = countTokens({ width, height }).toLocaleString('en');
  return `<text x="${x}" y="52" font-size="28" font-weight="600" fill="${colour}">${title}</text>
    <text x="${x}" y="88" font-size="21" fill="#475569" xml:space="preserve">${width}×${height}, <tspan font-weight="700">${tokens} tokens</tspan>, small print at ${Math.round(STATUS.size * scale)} px</text>
    ${embedded(small.data, x, 108, small.info.width, small.info.height)}
    ${embedded(strip, x, STRIP.top, COLUMN, STRIP.height)}`;
}

const alone = await sharp(screen).resize(2000).toBuffer();
const fixed = await sharp(screen).resize(800).jpeg({ quality: 70 }).toBuffer();
const columns = await Promise.all([
  column(0, 'Claude Code alone', '#111827', alone),
  column(1, 'A fixed 800 px edge', '#111827', fixed),
  column(2, 'imagegate: a view and a close-up', '#2563eb', gated.bytes, closeUp),
]);
const size = `width="${3 * COLUMN + 4 * GAP}" height="590"`;
const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="Inter, sans-serif">
  <rect ${size} fill="#fff"/>${columns.join('')}</svg>`;
await sharp(Buffer.from(svg)).png({ palette: true }).toFile('docs/before-after.png');

import { base64Of, sniffFormat, type Size } from '@imagegate/gateway';
import { pixelsOf, thumbnailOf, type Pixels } from '@imagegate/gateway/images';
import type { Drawing } from '../../plugin/hooks/worker/protocol.ts';

/** Leaves the note and the prompt on a screen of fifty rows. */
const MOST_ROWS = 36;

/** Claude Code's limits: the cells across one `Image`, the pixels along it, and the bytes of all in one answer. */
const MOST_COLUMNS = 255;
const MOST_PIXELS = 2048;
const MOST_BYTES = 2 * 1024 * 1024;

/** A cell is about twice as tall as wide, so this character's two halves are square pixels. */
const UPPER_HALF = 0x2580;

function cellsOf({ pixels, width, height }: Pixels): Pick<Drawing, 'columns' | 'rows' | 'cells'> {
  const rows = Math.ceil(height / 2);
  const rgb = Buffer.from(pixels);
  const colourAt = (x: number, y: number) => rgb.readUIntBE((Math.min(y, height - 1) * width + x) * 3, 3);
  const cells = Buffer.alloc(width * rows * 12);
  for (let row = 0, at = 0; row < rows; row++)
    for (let x = 0; x < width; x++)
      for (const word of [UPPER_HALF, colourAt(x, 2 * row), colourAt(x, 2 * row + 1)])
        at = cells.writeUInt32LE(word, at);
  return { columns: width, rows, cells: cells.toString('base64') };
}

function rgbaOf({ pixels, width, height }: Pixels): Drawing['source'] {
  const rgba = Buffer.alloc(width * height * 4, 0xff);
  for (let index = 0; index < pixels.length; index++)
    rgba[index + Math.floor(index / 3)] = pixels[index] ?? 0;
  return { rgba: rgba.toString('base64'), width, height };
}

function roomWithin({ width, height }: Size, bytes: number): Size {
  const scale = Math.min(Math.sqrt(bytes / (4 * width * height)), MOST_PIXELS / Math.max(width, height));
  return { width: Math.max(1, Math.floor(width * scale)), height: Math.max(1, Math.floor(height * scale)) };
}

/** Each picture in both forms that Claude Code draws: as pixels where the terminal can, and as coloured cells. */
export function drawingsOf(pictures: readonly Buffer[], columns: number): Promise<Drawing[]> {
  const share = MOST_BYTES / pictures.length;
  const room = { width: Math.min(columns, MOST_COLUMNS), height: 2 * MOST_ROWS };
  return Promise.all(
    pictures.map(async (bytes) => {
      const image = await pixelsOf(bytes);
      const source =
        sniffFormat(bytes) === 'png' && bytes.length <= share
          ? { png: base64Of({ bytes }) }
          : rgbaOf(await thumbnailOf(image, roomWithin(image, share)));
      return { ...cellsOf(await thumbnailOf(image, room)), source };
    }),
  );
}

import { pixelsOf } from '@imagegate/gateway/images';
import { readFileSync } from 'node:fs';
import { colouredCells, graphicOf, hasGraphics } from '../terminal/draw-picture.ts';

/** A picture's caption, a short note and the prompt stay in sight under it. */
const SPARE_ROWS = 6;

/** The library keeps this margin, and would squeeze a wider picture. */
const SPARE_COLUMNS = 2;

/** Draws a picture at the cursor, as well as the terminal can. One without colours gets nothing. */
export async function drawFile(path: string): Promise<void> {
  const { stdout } = process;
  const graphics = hasGraphics();
  if (!graphics && !stdout.hasColors()) return;
  const pixels = await pixelsOf(readFileSync(path));
  const whole = { left: 0, top: 0, width: pixels.width, height: pixels.height };
  const [columns, rows] = [
    (stdout.columns || 80) - SPARE_COLUMNS,
    Math.max(SPARE_ROWS, (stdout.rows || 24) - SPARE_ROWS),
  ];
  if (graphics) {
    const draw = await graphicOf(pixels, whole, { columns, rows });
    await draw();
    stdout.write('\n');
  } else {
    // Cells are so coarse that the whole width is worth some scrolling.
    stdout.write(`${await colouredCells(pixels, whole, { columns, rows: 2 * rows })}\n`);
    stdout.write('Only a likeness, in this terminal: --open shows what Claude got.\n');
  }
}

import type { Region, Size } from '@imagegate/gateway';
import { fitted, pngOf, type Pixels } from '@imagegate/gateway/images';
import { image } from 'ansi-escapes';
import supportsTerminalGraphics from 'supports-terminal-graphics';

const { kitty, iterm2 } = supportsTerminalGraphics.stdout;

/** A rectangle of terminal cells. */
export interface Cells {
  readonly columns: number;
  readonly rows: number;
}

/**
 * Whether the terminal draws real images. A multiplexer inherits its terminal's variables but swallows the images,
 * and VS Code drops them unless a setting is turned on.
 */
export function hasGraphics(): boolean {
  const { TMUX, STY, ZELLIJ, TERM_PROGRAM } = process.env;
  return (kitty || iterm2) && !(TMUX ?? STY ?? ZELLIJ) && TERM_PROGRAM !== 'vscode';
}

/** A cell of a usual font. It is twice as tall as wide, so its two halves are square. */
export const CELL: Size = { width: 8, height: 16 };

/** `source` as it is drawn in `room`: never enlarged, so a cell's half is at most one pixel, and a real pixel about one. */
export function cellsFor(source: Size, room: Cells, graphics: boolean): Cells {
  const cell = graphics ? CELL : { width: 1, height: 2 };
  const { width, height } = fitted(source, {
    width: room.columns * cell.width,
    height: room.rows * cell.height,
  });
  return {
    columns: Math.max(1, Math.round(width / cell.width)),
    rows: Math.max(1, Math.round(height / cell.height)),
  };
}

/** `source` in coloured half cells, a line for each row. */
export async function colouredCells(pixels: Pixels, source: Region, room: Cells): Promise<string> {
  const { columns, rows } = cellsFor(source, room, false);
  const png = await pngOf(pixels, { source, width: columns, height: 2 * rows });
  const { default: terminalImage } = await import('terminal-image');
  return terminalImage.buffer(png, { width: columns, height: rows, preferNativeRender: false });
}

/** Gets `source` ready for a terminal with graphics. The function that it gives draws it at the cursor. */
export async function graphicOf(pixels: Pixels, source: Region, room: Cells): Promise<() => Promise<void>> {
  const { columns, rows } = cellsFor(source, room, true);
  const png = await pngOf(pixels, { source, width: source.width, height: source.height });
  // iTerm2's protocol fits a picture into its cells by itself, so it comes first where a terminal has both.
  if (iterm2) return async () => void process.stdout.write(image(png, { width: columns, height: rows }));
  const { default: terminalImage } = await import('terminal-image');
  // Given one side alone, an older kitty leaves the other at its full length. The library writes kitty's image itself.
  const options = { width: columns, height: rows, preserveAspectRatio: false };
  return async () => void process.stdout.write(await terminalImage.buffer(png, options));
}

/** kitty's images lie over the text, and outlast it. iTerm2's go with the lines that they are on. */
export function eraseGraphics(): void {
  if (!iterm2) process.stdout.write('\x1b_Ga=d,d=A\x1b\\');
}

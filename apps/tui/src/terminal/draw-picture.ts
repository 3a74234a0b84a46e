import type { Region, Size } from '@imagegate/gateway';
import { fitted, pngOf, type Pixels } from '@imagegate/gateway/images';
import supportsTerminalGraphics from 'supports-terminal-graphics';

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
  const { kitty, iterm2 } = supportsTerminalGraphics.stdout;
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
  return { columns: Math.ceil(width / cell.width), rows: Math.ceil(height / cell.height) };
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
  const { default: terminalImage } = await import('terminal-image');
  // For kitty, the library writes to stdout by itself.
  return async () =>
    void process.stdout.write(await terminalImage.buffer(png, { width: columns, height: rows }));
}

/** kitty's images lie over the text, and outlast it. iTerm2's go with the lines that they are on. */
export function eraseGraphics(): void {
  if (supportsTerminalGraphics.stdout.kitty) process.stdout.write('\x1b_Ga=d,d=A\x1b\\');
}

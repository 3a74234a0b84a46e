import { createGateway } from '@imagegate/claude-code/sdk';
import type { View, Viewing } from '@imagegate/gateway';
import { pixelsOf, type Pixels } from '@imagegate/gateway/images';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { busiestPoint } from './cells.ts';

export interface Look {
  readonly path: string;
  readonly viewing: Viewing;
  /** The first view. */
  readonly view: View;
  readonly pixels: Pixels;
  /** Where in it to show real pixels. */
  readonly focus: { readonly x: number; readonly y: number };
}

/** In pixels of each original, so that the close-up stays on the same words as the text size changes. */
const foci = new Map<string, Look['focus']>();

export async function lookAt(path: string, textSize: number): Promise<Look> {
  const viewing = await createGateway({ policy: { rules: [{ textSize }] } }).view({ path });
  const view = viewing.views[0]!;
  const pixels = await pixelsOf(view.bytes);
  const { left, top, width } = view.source;
  const factor = width / view.width;
  if (!foci.has(viewing.id)) {
    const { x, y } = busiestPoint(pixels);
    foci.set(viewing.id, { x: left + x * factor, y: top + y * factor });
  }
  const { x, y } = foci.get(viewing.id)!;
  return { path, viewing, view, pixels, focus: { x: (x - left) / factor, y: (y - top) / factor } };
}

/** A terminal quotes or escapes the path of a file that is dragged into it. */
export function typedPath(text: string): string {
  const bare = text.trim().replace(/^(["'])(.*)\1$/, '$2');
  if (bare.startsWith('file://')) return fileURLToPath(bare);
  const path = bare.replace(/^~(?=[\\/])/, () => homedir());
  return process.platform === 'win32' || existsSync(path) ? path : path.replace(/\\(.)/gu, '$1');
}

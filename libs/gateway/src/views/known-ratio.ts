import * as z from 'zod/mini';
import type { Origin } from '../contract.ts';
import type { Original } from '../original.ts';
import { ifPossible, readJson, writeItem, type Store } from '../store/store.ts';
import { pixelRatioOf, type PixelRatio } from './pixel-ratio.ts';

const ratioSchema = z.object({ ratio: z.number(), evidence: z.string() });

const nameOf = ({ id }: Original): string => `${id}.ratio.json`;

/** Keeps what the tool call or the file's name told of the pixel ratio, since a later call by id has neither. */
export function rememberRatio(store: Store, original: Original, { pixelRatio, path }: Origin): void {
  const told = pixelRatioOf({ requested: pixelRatio, name: path });
  if (told) ifPossible(() => writeItem(store, 'records', nameOf(original), JSON.stringify(told)));
}

/** The pixel ratio by the file's name, by what was told when it entered, or by its own `density`. */
export const knownRatio = (store: Store, original: Original, density?: number): PixelRatio | undefined =>
  pixelRatioOf({ name: original.path }) ??
  ratioSchema.safeParse(readJson(store, 'records', nameOf(original))).data ??
  pixelRatioOf({ density });

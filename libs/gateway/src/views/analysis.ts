import type { PlanOptions, ViewPlan } from '@imagegate/imaging';
import { IMAGING_VERSION, viewLimits, type Size } from '@imagegate/imaging/light';
import { loadImaging, type Original } from '../original.ts';
import { textPixels } from '../policy/defaults.ts';
import type { Treatment } from '../policy/policy.ts';
import { keyOf } from '../store/digest.ts';
import { remember } from '../store/remember.ts';
import type { Store } from '../store/store.ts';

export type ViewSettings = PlanOptions;

export interface Facts extends Size {
  readonly format: string;
  readonly frames: number;
  /** Dots per inch, where the file states them. */
  readonly density?: number | undefined;
  /** Sentences for the note, on what the pixels can't tell. */
  readonly remarks?: readonly string[];
  /** The colour behind what was transparent. */
  readonly background?: string;
  /** Whether the bytes could go to the API as they are. */
  readonly safe: boolean;
}

export interface Analysis {
  readonly facts: Facts;
  readonly plan: ViewPlan;
  readonly settings: ViewSettings;
}

export function viewSettingsOf(
  { textSize, maxEdge, trim, imageTokens }: Treatment,
  model?: string,
  maxBytes = Infinity,
): ViewSettings {
  const limits = viewLimits(model);
  return {
    textSize: textPixels(textSize),
    maxEdge,
    trim,
    imageTokens,
    limits: { ...limits, bytes: Math.min(limits.bytes, maxBytes) },
  };
}

export const recordName = ({ id, hash, frame }: Original, ...parts: unknown[]): string =>
  `${id}.${keyOf(IMAGING_VERSION, hash, frame, ...parts)}.json`;

/** What an original is and how to show it. Decodes only the first time. */
export const analyse = (store: Store, original: Original, settings: ViewSettings): Promise<Analysis> =>
  remember(store, recordName(original, 'plan', settings), async () => {
    const { measure, planViews } = await loadImaging();
    const { facts, measurements } = await remember(store, recordName(original, 'measurements'), async () => {
      const bitmap = await original.bitmap();
      const { width, height, format, frames, background, density, remarks, safe } = bitmap;
      return {
        facts: { width, height, format, frames, background, density, remarks, safe },
        measurements: await measure(bitmap),
      };
    });
    return { facts, plan: planViews(measurements, settings), settings };
  });

import type { Plan } from '@imagegate/imaging';
import { IMAGING_VERSION, viewLimits, type Size, type ViewLimits } from '@imagegate/imaging/light';
import { loadImaging, type Original } from '../original.ts';
import { textPixels } from '../policy/defaults.ts';
import type { Treatment } from '../policy/policy.ts';
import { keyOf } from '../store/digest.ts';
import { ifPossible, readJson, writeItem, type Store } from '../store/store.ts';

/** Everything besides the pixels that a plan depends on. */
export interface Look {
  readonly textSize: number;
  readonly maxEdge: number | null;
  readonly trim: boolean;
  readonly limits: ViewLimits;
}

export interface Facts extends Size {
  readonly format: string;
  readonly frames: number;
  /** The colour behind what was transparent. */
  readonly background?: string;
  /** Whether the bytes could go to the API as they are. */
  readonly safe: boolean;
}

export interface Survey {
  readonly facts: Facts;
  readonly plan: Plan;
  readonly look: Look;
}

export function lookOf({ textSize, maxEdge, trim }: Treatment, model?: string, maxBytes = Infinity): Look {
  const limits = viewLimits(model);
  return {
    textSize: textPixels(textSize),
    maxEdge,
    trim,
    limits: { ...limits, bytes: Math.min(limits.bytes, maxBytes) },
  };
}

export const recordName = ({ hash, frame }: Original, ...parts: unknown[]): string =>
  `${keyOf(IMAGING_VERSION, hash, frame, ...parts)}.json`;

async function remember<Value>(store: Store, name: string, compute: () => Promise<Value>): Promise<Value> {
  const known = readJson(store, 'records', name);
  if (known) return known as Value;
  const value = await compute();
  ifPossible(() => writeItem(store, 'records', name, JSON.stringify(value)));
  return value;
}

/** What an original is and how to show it. Decodes only the first time. */
export const surveyOf = (store: Store, original: Original, look: Look): Promise<Survey> =>
  remember(store, recordName(original, 'plan', look), async () => {
    const { measure, planViews } = await loadImaging();
    const { facts, measurements } = await remember(store, recordName(original, 'measurements'), async () => {
      const picture = await original.picture();
      const { width, height, format, frames, background, safe } = picture;
      return {
        facts: { width, height, format, frames, background, safe },
        measurements: await measure(picture),
      };
    });
    return { facts, plan: planViews(measurements, look), look };
  });

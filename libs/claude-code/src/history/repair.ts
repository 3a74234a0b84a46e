import { keyOf } from '@imagegate/gateway/store';
import { readImages, readRequests, rewriteImages, type Substitute } from '@imagegate/transcript/rewrite';
import { sessionHolder } from '../session/running-sessions.ts';
import { badLinesText } from './bad-lines.ts';
import { fixImage, type Fix, type FixOptions } from './fix-image.ts';

/** One image to change, in all the places where the transcript keeps it. */
export interface PlannedFix extends Pick<Fix, 'action' | 'reason'> {
  /** From 1. */
  readonly lines: readonly number[];
  /** The length of all its copies' base64, before and after. */
  readonly bytes: number;
  readonly bytesAfter: number;
}

export interface RepairPlan {
  readonly path: string;
  /** How many different images the transcript holds. */
  readonly images: number;
  readonly findings: readonly PlannedFix[];
  /** Names the lines that could not be examined, if there are any. */
  readonly warning: string | undefined;
  readonly substitutes: ReadonlyMap<string, Substitute>;
}

interface RepairOptions extends Omit<FixOptions, 'images'> {
  /** Told the size of each piece as it is examined. */
  readonly onRead?: (bytes: number) => void;
}

const keyOfImage = ({ data, mediaType }: { data: string; mediaType: string }): string =>
  keyOf(data, mediaType);

async function imagesInContext(path: string): Promise<number> {
  let count = 0;
  for await (const { id, carried, arrived } of readRequests(path))
    count = id ? carried.length : count + arrived.length;
  return count;
}

/** Finds what the API would reject, and prepares each substitute. Writes nothing. */
export async function planRepair(path: string, options: RepairOptions): Promise<RepairPlan> {
  const images = await imagesInContext(path);
  const seen = new Map<string, { fix: Fix | undefined; length: number; copies: number[] }>();
  const badLines: number[] = [];
  const listeners = { onRead: options.onRead, onBadLine: (line: number) => badLines.push(line) };
  for await (const image of readImages(path, listeners)) {
    const key = keyOfImage(image);
    const entry = seen.get(key) ?? {
      fix: await fixImage(image, { ...options, images }),
      length: image.data.length,
      copies: [],
    };
    entry.copies.push(image.line);
    seen.set(key, entry);
  }

  const findings: PlannedFix[] = [];
  const substitutes = new Map<string, Substitute>();
  for (const [key, { fix, length, copies }] of seen) {
    if (!fix) continue;
    const { action, reason, substitute } = fix;
    const lengthAfter = 'data' in substitute ? substitute.data.length : 0;
    findings.push({
      action,
      reason,
      lines: [...new Set(copies)],
      bytes: length * copies.length,
      bytesAfter: lengthAfter * copies.length,
    });
    substitutes.set(key, substitute);
  }
  const warning = badLines.length > 0 ? badLinesText(badLines) : undefined;
  return { path, images: seen.size, findings, warning, substitutes };
}

/** Returns the path of the backup. Refuses a transcript whose session is running. */
export const applyRepair = ({ path, substitutes }: RepairPlan): Promise<string> =>
  rewriteImages(path, (image) => substitutes.get(keyOfImage(image)), sessionHolder);

import type { Bitmap } from '../decode/open-image.ts';
import { diff } from '../diff/diff.ts';
import type { Change } from './change.ts';

export const findChanges = async (before: Bitmap, after: Bitmap): Promise<{ changes: Change[] }> => ({
  changes: diff(before, after).regions.map((region) => ({ kind: 'changed', region })),
});

import { measure, planViews, renderPicture, type Bitmap } from '@imagegate/imaging';
import {
  countTokens,
  fitLayout,
  scaled,
  singleView,
  viewLimits,
  wholeOf,
  type Layout,
} from '@imagegate/imaging/light';
import type { Picture } from '../contract.ts';
import type { Treatment } from '../policy/policy.ts';
import { viewSettingsOf } from '../views/analysis.ts';

/** The API takes these on every model, and in any number. */
const LIMITS = viewLimits();

/** For a place with no room for a note, so the image is only scaled: never trimmed or sliced. Nothing, where that saves nothing. */
export async function shrunkLayout(bitmap: Bitmap, treatment: Treatment): Promise<Layout | undefined> {
  const plan = planViews(await measure(bitmap), viewSettingsOf({ ...treatment, trim: false }));
  const layout = { ...scaled(bitmap, plan.textScale), source: wholeOf(bitmap) };
  const most = countTokens(fitLayout(wholeOf(bitmap), LIMITS));
  const isSaving = countTokens(layout) <= most && countTokens(layout) < countTokens(bitmap);
  return plan.slices.length === 1 && isSaving ? layout : undefined;
}

/** One view, by default all of the image as large as the API takes it. */
export const redraw = (
  bitmap: Bitmap,
  layout: Layout = fitLayout(wholeOf(bitmap), LIMITS),
): Promise<Pick<Picture, 'bytes' | 'mediaType'>> =>
  renderPicture([bitmap], singleView(layout), { maxBytes: LIMITS.bytes });

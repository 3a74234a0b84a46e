export { findChanges } from './changes/find-changes.ts';
export { countPixels, openImage, type Bitmap } from './decode/open-image.ts';
export { diff } from './diff/diff.ts';
export { renderChange } from './diff/render-change.ts';
export type { Layout } from './geometry.ts';
export { measure, type Measurements } from './measure/measure.ts';
export { planViews, type ViewPlan } from './plan/plan-views.ts';
export { renderPicture } from './render/render-picture.ts';
export { thumbnail } from './thumbnail.ts';

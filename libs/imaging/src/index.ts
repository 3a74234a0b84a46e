export { openPicture, type Picture } from './decode/open-picture.ts';
export { diff } from './diff/diff.ts';
export { renderChange } from './diff/render-change.ts';
export type { Layout } from './geometry.ts';
export { measure, type Measurements } from './measure/measure.ts';
export { planViews, type Plan } from './plan/plan-views.ts';
export { render } from './render/render.ts';

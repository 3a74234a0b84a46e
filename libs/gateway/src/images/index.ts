export { checkDecoders } from './decoders.ts';
export { pixelsOf, type Pixels } from './pixels.ts';
export { isCopyOf } from './is-copy-of.ts';

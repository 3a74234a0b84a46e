import {
  IMAGE_EXTENSIONS,
  RECORDING_EXTENSIONS,
  REFUSED_IMAGE_EXTENSIONS,
  UNKNOWN_IMAGE_EXTENSIONS,
} from './marks.ts';

const named = (...extensions: readonly string[][]): RegExp =>
  new RegExp(`\\.(?:${extensions.flat().join('|')})$`, 'i');

/** Claude Code attaches no file with one of these. */
export const UNOPENED_EXTENSIONS = [
  ...REFUSED_IMAGE_EXTENSIONS,
  ...UNKNOWN_IMAGE_EXTENSIONS,
  ...RECORDING_EXTENSIONS,
];

export const IMAGE_NAME = named(IMAGE_EXTENSIONS, UNOPENED_EXTENSIONS);

export const OPENED_NAME = named(IMAGE_EXTENSIONS);

/** Claude Code refuses these as binary, before it checks a permission or runs Read. */
export const REFUSED_NAME = named(REFUSED_IMAGE_EXTENSIONS, RECORDING_EXTENSIONS);

export const ANIMATION_NAME = named(['gif', 'webp']);

export const RECORDING_NAME = named(RECORDING_EXTENSIONS);

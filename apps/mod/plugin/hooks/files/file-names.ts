const named = (extensions: string): RegExp => new RegExp(`\\.(?:${extensions})$`, 'i');

const OPENED = 'png|jpe?g|gif|webp';

/** Claude Code refuses these as binary, before it checks a permission or runs Read. */
const REFUSED = 'heic|heif|avif|bmp|tiff?|ico';

/** It reads these as text. */
const MISTAKEN = 'jfif|jpe|jif|pjpe?g|pjp|apng|hif|dib';

const RECORDINGS = 'mp4|mov|m4v|webm|mkv';

export const UNOPENED_EXTENSIONS = `${REFUSED}|${MISTAKEN}|${RECORDINGS}`;

export const IMAGE_NAME = named(`${OPENED}|${UNOPENED_EXTENSIONS}`);

export const OPENED_NAME = named(OPENED);

export const REFUSED_NAME = named(`${REFUSED}|${RECORDINGS}`);

export const RECORDING_NAME = named(RECORDINGS);

import { createHash } from 'node:crypto';

export const digest = (content: Uint8Array | string): string =>
  createHash('sha256').update(content).digest('hex');

/** A file name for whatever `parts` determine. */
export const keyOf = (...parts: unknown[]): string => digest(JSON.stringify(parts)).slice(0, 32);

import { renameSync, rmSync, writeFileSync } from 'node:fs';

/** Readers see all of the file or none of it. For files of our own, which need no flush and no permissions kept. */
export function writeAtomically(path: string, content: Uint8Array | string, mode = 0o600): void {
  const draft = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.draft`;
  try {
    writeFileSync(draft, content, { mode });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

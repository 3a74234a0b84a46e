import { loadImaging } from '../original.ts';

/** Whether `copy` shows what `original` does. A file may be overwritten after Claude Code has made its copy. */
export async function isCopyOf(copy: Uint8Array, original: Uint8Array): Promise<boolean> {
  if (Buffer.compare(copy, original) === 0) return true;
  const { isResizedCopy } = await loadImaging();
  return isResizedCopy(copy, original).catch(() => false);
}

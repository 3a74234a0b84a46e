import { MENTION_BYTES, saveForModel } from '@imagegate/claude-code';
import type { Admission } from '@imagegate/gateway';
import { createHash } from 'node:crypto';
import type { Saved } from '../plugin/hooks/protocol.ts';
import type { Job } from './job.ts';

/** Claude Code attaches one picture for one `@` file. */
export const AS_MENTION = { single: true, maxBytes: MENTION_BYTES };

const VIEW_PATH = /[\\/]tool-results[\\/]view-[0-9a-f]{12}\.\w+$/;

export const isSavedView = (path: string): boolean => VIEW_PATH.test(path);

/** Saves a picture where the model may Read it without a prompt. */
export function savePicture(
  { session }: Job,
  kind: 'view' | 'pasted',
  bytes: Uint8Array,
  mediaType: string,
): string {
  if (!session.transcriptPath) throw new Error('this session keeps no folder to save a view in');
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 12);
  return saveForModel(session.transcriptPath, `${kind}-${hash}.${mediaType.replace('image/', '')}`, bytes);
}

export const saveViews = (job: Job, { pictures, text }: Admission): Saved => ({
  paths: pictures.map(({ bytes, mediaType }) => savePicture(job, 'view', bytes, mediaType)),
  text,
});

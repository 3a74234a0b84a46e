import { constants, createWriteStream, type Stats } from 'node:fs';
import { chmod, copyFile, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { imageSlots, type ImageSlot } from './image-slots.ts';
import { parseLine } from './row.ts';
import { streamLines } from './stream-lines.ts';
import { TranscriptError } from './transcript-error.ts';

/** A transcript that is being written grows several times in this long. */
const QUIET_MS = 1000;

type Image = Pick<ImageSlot, 'data' | 'mediaType'>;

/** What stands in an image's place. */
export type Substitute = Image | { readonly note: string };

type Choose = (image: Image) => Substitute | undefined;

/** The id of the process that has a transcript open, by its real path. */
type FindHolder = (path: string) => number | undefined;

function rewritten(line: Buffer, choose: Choose): Buffer {
  const row = parseLine(line);
  let changed = false;
  for (const slot of imageSlots(row)) {
    const substitute = choose(slot);
    if (!substitute) continue;
    if ('note' in substitute) slot.drop(substitute.note);
    else slot.replace(substitute.data, substitute.mediaType);
    changed = true;
  }
  if (!changed) return line;
  const [before, after] = [line.subarray(0, line.indexOf('{')), line.subarray(line.lastIndexOf('}') + 1)];
  return Buffer.concat([before, Buffer.from(JSON.stringify(row)), after]);
}

async function refuseIfInUse(path: string, before: Stats, findHolder: FindHolder): Promise<void> {
  const pid = findHolder(path);
  const now = await stat(path);
  if (!pid && now.size === before.size && now.mtimeMs === before.mtimeMs) return;
  const sign = pid ? `Claude Code (process ${pid}) has this session open` : 'The transcript is being written';
  throw new TranscriptError(
    'transcript-in-use',
    `${sign}, so nothing was changed. Exit the session and try again.`,
  );
}

async function flush(path: string): Promise<void> {
  const file = await open(path, 'r+');
  await file.sync().finally(() => file.close());
}

/**
 * Replaces the transcript in one step with a copy that holds the chosen substitutes. Other lines keep their bytes.
 * Returns the path of the backup.
 */
export async function rewriteImages(
  transcriptPath: string,
  choose: Choose,
  findHolder: FindHolder = () => undefined,
): Promise<string> {
  const path = await realpath(transcriptPath);
  const before = await stat(path);
  await refuseIfInUse(path, before, findHolder);
  // Neither name ends in .jsonl, which Claude Code would list as a session.
  const stem = `${path}.${new Date().toISOString().replace(/\D/g, '')}`;
  const [draft, backup] = [`${stem}.tmp`, `${stem}.bak`];
  async function* lines() {
    for await (const line of streamLines(path)) yield rewritten(line, choose);
  }
  try {
    await pipeline(lines, createWriteStream(draft, { flags: 'wx', mode: 0o600 }));
    await flush(draft);
    await chmod(draft, before.mode);
    await copyFile(path, backup, constants.COPYFILE_EXCL);
    await sleep(Math.min(QUIET_MS, Math.max(0, before.mtimeMs + QUIET_MS - Date.now())));
    await refuseIfInUse(path, before, findHolder);
    await rename(draft, path);
    return backup;
  } catch (error) {
    await Promise.all([draft, backup].map((file) => rm(file, { force: true })));
    throw error;
  }
}

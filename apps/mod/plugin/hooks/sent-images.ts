/**
 * What `inline` has sent. It is kept beside the transcript, and read without the worker, so that no resume,
 * policy, store clean-up or failure changes an image that the model has seen.
 */
import type { Engine } from './engine.ts';
import type { Placed } from './placement.ts';
import type { Replacement } from './rewrite.ts';

export interface Sent extends Placed {
  /** The file that holds its replacement. Absent where the original went. */
  readonly file?: string;
}

export interface Archive {
  /** Absent in a session that keeps no transcript. */
  readonly folder: string | undefined;
  sent: readonly Sent[];
  readonly replacements: Map<string, Replacement | undefined>;
}

let open: { readonly path: string; readonly archive: Promise<Archive> } | undefined;

async function readJson<Value>($: Engine, path: string): Promise<Value | undefined> {
  try {
    return JSON.parse(await $.fs.read(path)) as Value;
  } catch {
    return undefined;
  }
}

async function loadArchive($: Engine, transcriptPath: string): Promise<Archive> {
  const folder = transcriptPath ? `${transcriptPath.replace(/\.jsonl$/, '')}/imagegate` : undefined;
  const sent = folder && (await readJson<Sent[]>($, `${folder}/sent-v1.json`));
  return { folder, sent: sent || [], replacements: new Map() };
}

export async function openArchive($: Engine): Promise<Archive> {
  const { transcriptPath: path } = await $.session.info();
  if (open?.path !== path) open = { path, archive: loadArchive($, path) };
  return open.archive;
}

export async function replacementOf(
  $: Engine,
  archive: Archive,
  { file }: Sent,
): Promise<Replacement | undefined> {
  if (!file) return undefined;
  if (!archive.replacements.has(file))
    archive.replacements.set(file, await readJson<Replacement>($, `${archive.folder}/${file}`));
  return archive.replacements.get(file);
}

/** Throws when it can't be kept, and the original must then go, now and from now on. */
export async function keepSent(
  $: Engine,
  archive: Archive,
  { print, place }: Placed,
  replacement: Replacement | undefined,
): Promise<void> {
  const { folder } = archive;
  const file = replacement && `${crypto.randomUUID()}.json`;
  const others = archive.sent.filter((row) => row.print !== print || row.place !== place);
  archive.sent = [...others, { print, place }];
  const sent = [...others, { print, place, file }];
  if (folder && file) await $.fs.write(`${folder}/${file}`, JSON.stringify(replacement));
  if (folder) await $.fs.write(`${folder}/sent-v1.json`, JSON.stringify(sent));
  if (file) archive.replacements.set(file, replacement);
  archive.sent = sent;
}

/**
 * What `inline` has sent. It is kept beside the transcript, and read without the worker, so that no resume,
 * policy, store clean-up or failure changes an image that the model has seen.
 */
import type { Engine } from './engine.ts';
import type { Placed } from './placement.ts';
import type { Replacement } from './rewrite.ts';

const INDEX = 'imagegate/sent-v1.json';

export interface Sent extends Placed {
  /** The file that holds its replacement, from `project`. Absent where the original went. */
  readonly file?: string;
}

export interface Archive {
  /** The folder of the project's transcripts. Empty in a session that keeps none. */
  readonly project: string;
  /** The name of this session's folder in it. */
  readonly session: string;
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

/** A fork has a folder of its own, and inherits only the state, which names the session that it came from. */
async function inheritedSent($: Engine, project: string): Promise<Sent[] | undefined> {
  const { value } = await $.state.get({ plugin: 'imagegate', key: 'archive' });
  return typeof value === 'string' && /^[\w-]+$/.test(value)
    ? readJson($, `${project}${value}/${INDEX}`)
    : undefined;
}

async function loadArchive($: Engine, transcriptPath: string): Promise<Archive> {
  const [, project = '', session = ''] = /^(.*[\\/])(.+)\.jsonl$/.exec(transcriptPath) ?? [];
  const sent =
    project &&
    ((await readJson<Sent[]>($, `${project}${session}/${INDEX}`)) ?? (await inheritedSent($, project)));
  return { project, session, sent: sent || [], replacements: new Map() };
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
    archive.replacements.set(file, await readJson<Replacement>($, archive.project + file));
  return archive.replacements.get(file);
}

/** Throws when it can't be kept, and the original must then go, now and from now on. */
export async function keepSent(
  $: Engine,
  archive: Archive,
  { print, place }: Placed,
  replacement: Replacement | undefined,
): Promise<void> {
  const { project, session } = archive;
  const file = replacement && `${session}/imagegate/${crypto.randomUUID()}.json`;
  const others = archive.sent.filter((row) => row.print !== print || row.place !== place);
  archive.sent = [...others, { print, place }];
  const sent = [...others, { print, place, file }];
  if (project) {
    await $.state.set({ plugin: 'imagegate', key: 'archive' }, session, { lasts: 'transcript' });
    if (file) await $.fs.write(project + file, JSON.stringify(replacement));
    await $.fs.write(`${project}${session}/${INDEX}`, JSON.stringify(sent));
  }
  if (file) archive.replacements.set(file, replacement);
  archive.sent = sent;
}

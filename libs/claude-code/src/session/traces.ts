import { isCopyOf } from '@imagegate/gateway/images';
import { digest, idOf, ifPossible } from '@imagegate/gateway/store';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathsIn } from './list-folder.ts';
import { toolResultsFolder } from './session-files.ts';

/** The transcripts of these sessions, in whichever project they lie. */
export const transcriptsOf = (configFolder: string, sessions: readonly string[]): string[] =>
  pathsIn(join(configFolder, 'projects'))
    .flatMap((project) => sessions.map((session) => join(project, `${session}.jsonl`)))
    .filter((path) => existsSync(path));

/**
 * The ids of Claude Code's resized copies of a pasted original, where the mod saved them beside these transcripts.
 * Nothing but their pixels ties them to it.
 */
export async function heldCopiesOf(original: Uint8Array, transcripts: readonly string[]): Promise<string[]> {
  const held = transcripts.flatMap((path) => pathsIn(toolResultsFolder(path), 'pasted-'));
  const ids: string[] = [];
  for (const path of held) {
    const copy = ifPossible(() => readFileSync(path));
    if (copy && (await isCopyOf(copy, original))) ids.push(idOf(digest(copy)));
  }
  return ids;
}

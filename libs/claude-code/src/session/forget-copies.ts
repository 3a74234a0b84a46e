import { textBlock } from '@imagegate/gateway';
import { ifPossible, writeAtomically } from '@imagegate/gateway/store';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn, pathsIn } from './list-folder.ts';

/** The names under which the gate saves a picture for the model, each with the digits of that picture's id. */
const COPY_NAME = /^(?:img_|view-|pasted-)([0-9a-f]{12})\b/;

const FIRST_ID = /img_[0-9a-f]{12}/;

/** Without a replacement the mod would send the paste itself again, which the transcript still holds. */
const FORGOTTEN = JSON.stringify({ blocks: [textBlock('[imagegate: the user has removed this image.]')] });

/**
 * Removes the copies of these pictures that lie beside Claude Code's transcripts: those saved for the model to Read,
 * and those that the mod sends in place of a paste. A fork has its own, so every session is looked at. Returns their number.
 */
export function forgetSessionCopies(configFolder: string, ids: readonly string[]): number {
  const sessions = pathsIn(join(configFolder, 'projects'))
    .flatMap((project) => pathsIn(project))
    .filter((path) => !path.endsWith('.jsonl'));
  const saved = sessions.flatMap((session) =>
    namesIn(join(session, 'tool-results'))
      .filter((name) => ids.includes(`img_${COPY_NAME.exec(name)?.[1]}`))
      .map((name) => join(session, 'tool-results', name)),
  );
  const inlined = sessions
    .flatMap((session) => pathsIn(join(session, 'imagegate')))
    .filter((path) =>
      ids.includes(FIRST_ID.exec(ifPossible(() => readFileSync(path, 'latin1')) ?? '')?.[0] ?? ''),
    );
  for (const path of saved) rmSync(path, { force: true });
  for (const path of inlined) writeAtomically(path, FORGOTTEN);
  return saved.length + inlined.length;
}

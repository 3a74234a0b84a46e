import { resolveImagePath } from '@imagegate/gateway';
import { findId, idOf, ifPossible, readImageLog, type Store } from '@imagegate/gateway/store';
import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';

async function idOfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return idOf(hash.digest('hex'));
}

/** macOS puts U+202F before a screenshot's "AM" and may decompose accents; nobody types either. */
const asTyped = (name = ''): string => name.normalize('NFKC');

/**
 * The images that an ID argument names, latest first: by id, by a file's content, or else by the path or name that the
 * log has, since a file may have been changed or deleted. Throws when there is none.
 */
export async function idsNamedBy(store: Store, typed: string): Promise<[string, ...string[]]> {
  const path = resolveImagePath(resolve(typed));
  const isFile = ifPossible(() => statSync(path).isFile());
  const asId = isFile ? await idOfFile(path) : typed;
  const known = ifPossible(() => findId(store, asId));
  if (known) return [known];
  const named = readImageLog(store).filter(
    ({ name, receipt }) => receipt?.path === path || (name && asTyped(name) === asTyped(typed)),
  );
  const [latest, ...earlier] = new Set(named.map(({ id }) => id));
  if (latest) return [latest, ...earlier];
  if (isFile)
    throw new Error(`${typed} has not passed the gate. imagegate view shows what would be sent for it.`);
  // Throws, with the reason.
  return [findId(store, typed)];
}

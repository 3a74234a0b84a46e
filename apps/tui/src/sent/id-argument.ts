import { resolveImagePath } from '@imagegate/gateway';
import { idOf } from '@imagegate/gateway/store';
import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';

/** An ID argument as it was typed, or the id of the file that it names. */
export async function idArgument(typed: string): Promise<string> {
  const path = resolveImagePath(resolve(typed));
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return typed;
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return idOf(hash.digest('hex'));
}

import { runtimeDirectory } from '@imagegate/gateway/store';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A path in the user's data folder, beside the runtime and the store. */
export const dataPath = (...names: string[]): string => join(dirname(runtimeDirectory()), ...names);

export const nameFor = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 12);

export const pathsIn = (folder: string): string[] =>
  existsSync(folder)
    ? readdirSync(folder)
        .sort()
        .map((name) => join(folder, name))
    : [];

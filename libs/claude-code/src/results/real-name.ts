import { quoted, resolveImagePath } from '@imagegate/gateway';
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';

/** The first step of `path` that doesn't exist. */
const firstMissing = (path: string): string =>
  dirname(path) === path || existsSync(dirname(path)) ? path : firstMissing(dirname(path));

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/**
 * For a Read that was permitted and found no file: the name that differs only in characters which nobody types. It puts
 * one step right and looks no further, since the folder with the real name may be one that the model can't read.
 */
export function realNameHint(typed: string): string | undefined {
  const missing = firstMissing(typed);
  const real = resolveImagePath(missing);
  if (real === missing) return undefined;
  const spelling = quoted(basename(real)).replace(/[^ -~]/g, escaped);
  return (
    `[imagegate: the real name of the ${missing === typed ? 'file' : 'folder'} looks the same but is spelt ${spelling}. ` +
    `Read ${quoted(join(real, relative(missing, typed)))}, or copy it to a plain name with a shell wildcard.]`
  );
}

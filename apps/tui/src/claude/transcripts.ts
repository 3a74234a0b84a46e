import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { claudeFiles } from './files.ts';

export const projectsFolder = (): string => join(dirname(claudeFiles().settings.user), 'projects');

/** `path` itself, or every transcript under it, those of subagents included. */
export function transcriptsAt(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error(`${path}: There is no such file or folder.`);
  if (!stats.isDirectory()) return [resolve(path)];
  return readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => resolve(path, name));
}

export const allTranscripts = (): string[] =>
  existsSync(projectsFolder()) ? transcriptsAt(projectsFolder()) : [];

/** The file that a path or a session's id names. */
export function findTranscript(name: string): string {
  if (statSync(name, { throwIfNoEntry: false })?.isFile()) return resolve(name);
  const found = allTranscripts().find((path) => basename(path, '.jsonl') === name);
  if (found) return found;
  throw new Error(
    `${name}: This is neither a file nor a session's id. Transcripts are under ${projectsFolder()}.`,
  );
}

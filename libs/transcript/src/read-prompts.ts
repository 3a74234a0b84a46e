import { isSubagentTranscript } from './agent-path.ts';
import { linesFromEnd, splitLines, withFile, type OpenFile } from './lines.ts';
import { clip, promptText } from './prompt-text.ts';
import { parseRow } from './row.ts';

const PROMPTS = 3;

/** About twenty of the largest images that Claude Code keeps, at three copies each. */
const TAIL_BYTES = 48_000_000;

/** A subagent's task is its first row. */
const HEAD_BYTES = 1_000_000;

/** Spares parsing the long rows. Inside a prompt's text, these quotes would be escaped. */
const mayBePrompt = (line: Buffer): boolean =>
  !line.includes('"tool_result"') && !line.includes('"api-request-blob"');

function latestPrompts(file: OpenFile, subagent: boolean): string[] {
  const prompts: string[] = [];
  // Claude Code repeats the latest prompt in a row of its own, which may be in reach when the prompt is not.
  let repeated: string | undefined;
  // Prompts between a prompt and its parent row were taken back by a rewind.
  let parent: { uuid: string; kept: number } | undefined;

  for (const line of linesFromEnd(file, TAIL_BYTES)) {
    const row = mayBePrompt(line) || (parent && line.includes(parent.uuid)) ? parseRow(line) : undefined;
    if (!row || (row.isSidechain && !subagent)) continue;
    if (parent && row.uuid === parent.uuid) {
      prompts.length = parent.kept;
      parent = undefined;
    }
    repeated ??= row.lastPrompt;
    const prompt = promptText(row);
    if (prompt) prompts.push(prompt);
    if (prompts.length >= PROMPTS && !parent) break;
    if (prompt && row.parentUuid) parent ??= { uuid: row.parentUuid, kept: prompts.length };
  }
  return prompts.length === 0 && repeated ? [clip(repeated)] : prompts.slice(0, PROMPTS).reverse();
}

function firstPrompt(file: OpenFile): string[] {
  for (const line of splitLines(file.read(0, Math.min(file.size, HEAD_BYTES)))) {
    const row = parseRow(line);
    if (row && promptText(row)) return [promptText(row)];
  }
  return [];
}

/** The last three things that the user said, oldest first; for a subagent, its task. Never throws. */
export function readPrompts(path: string): string[] {
  const subagent = isSubagentTranscript(path);
  const read = (file: OpenFile) => {
    const prompts = latestPrompts(file, subagent);
    return subagent && prompts.length === 0 ? firstPrompt(file) : prompts;
  };
  return withFile(path, read) ?? [];
}

import type { Block, Row } from './row.ts';

/** How the text starts that Claude Code writes in the user's name. */
const NOT_TYPED =
  /^(?:<(?:command-|local-command-|bash-(?:input|stdout|stderr)|system-reminder|task-notification|ide_)|\[Request interrupted|\[Image: )/;

/** Enough for any question. What runs longer is a pasted log, with the question at one end or the other. */
const MAX_PROMPT_LENGTH = 1000;

export function clip(prompt: string): string {
  if (prompt.length <= MAX_PROMPT_LENGTH) return prompt;
  const ends = `${prompt.slice(0, MAX_PROMPT_LENGTH / 2)} […] ${prompt.slice(-MAX_PROMPT_LENGTH / 2)}`;
  // A cut can leave half of a surrogate pair, which the API refuses.
  return ends.replace(/\p{Surrogate}/gu, '');
}

function typedBlocks({ type, isMeta, isCompactSummary, message, attachment }: Row): readonly Block[] {
  // A message sent while the model is working is kept as an attachment.
  if (attachment?.type === 'queued_command' && attachment.commandMode === 'prompt') return attachment.prompt;
  return type === 'user' && !isMeta && !isCompactSummary ? (message?.content ?? []) : [];
}

/** What the user typed, clipped. Empty for any other row. */
export const promptText = (row: Row): string =>
  clip(
    typedBlocks(row)
      .map((block) => block.text?.trim() ?? '')
      .filter((words) => words && !NOT_TYPED.test(words))
      .join('\n'),
  );

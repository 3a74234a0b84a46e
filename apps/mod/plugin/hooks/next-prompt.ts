/** What is known of the prompt being sent, across the events that it raises. */
export const nextPrompt = {
  /** Set by `/imagegate original`, until a prompt has entered. */
  untouched: false,
  /** Files that it mentioned, too large to attach untouched. Their next Read goes untouched instead. */
  untouchedFiles: new Set<string>(),
  /** The words of the latest prompt, by agent; the main conversation's are under the empty string. */
  words: new Map<string, string>(),
};

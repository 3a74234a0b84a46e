/** What is known of the prompt being sent, across the events that it raises. */
export const nextPrompt = {
  /** Set by `/imagegate original`, until a prompt has entered. */
  untouched: false,
  /** The words of the latest prompt, by agent; the main conversation's are under the empty string. */
  words: new Map<string, string>(),
};

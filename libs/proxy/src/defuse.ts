/** Keeps `text` from opening or closing the elements that `tags` matches, and leaves every other `<` as it is. */
export const defuse = (text: string, tags: string): string =>
  text.replace(new RegExp(`<(?=[\\s\\p{Cf}/]*(?:${tags}))`, 'giu'), '&lt;');

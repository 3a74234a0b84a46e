import type { Engine } from './engine.ts';

const told = new Set<string>();

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A line for the user that is not repeated while the mod is loaded. The model never reads it. */
export function tellOnce($: Engine, text: string, topic = text): void {
  if (told.has(topic)) return;
  told.add(topic);
  $.ui.log(text.replace(/\p{Cc}+/gu, ' '));
}

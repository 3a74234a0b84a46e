import type { Engine } from './engine.ts';
import type { ModState } from './state.ts';

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A line for the user that is not repeated while the mod is loaded. The model never reads it. */
export function logOnce($: Engine, { logged }: ModState, text: string, topic = text): void {
  if (logged.has(topic)) return;
  logged.add(topic);
  $.ui.log(text.replace(/\p{Cc}+/gu, ' '));
}

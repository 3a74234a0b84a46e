import type { Setting } from './settings.ts';

const SWITCH_WORDS = new Map([
  ...['true', 'on', 'yes', '1'].map((word) => [word, true] as const),
  ...['false', 'off', 'no', '0'].map((word) => [word, false] as const),
]);

/** The value that a person means by `text`. Text that means nothing comes back as it is, for the schema to refuse. */
export function typedValue(setting: Setting, text: string): unknown {
  const word = text.trim().toLowerCase();
  if (['none', 'null', 'off'].includes(word) && setting.schema.safeParse(null).success) return null;
  switch (setting.kind) {
    case 'choice':
      return word;
    case 'switch':
      return SWITCH_WORDS.get(word) ?? word;
    case 'number':
      return /^\d+(\.\d+)?\s*(px)?$/.test(word) ? Number.parseFloat(word) : word;
    case 'text':
      return text.trim();
    case 'list':
      try {
        return JSON.parse(text);
      } catch {
        return text;
      }
  }
}

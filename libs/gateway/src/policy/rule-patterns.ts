// Turns a rule's pattern, as people type it, into plain .gitignore patterns, and keeps the work of matching them bounded.
import { expand } from 'brace-expansion';
import type { Rule } from './policy.ts';

/** A pattern fits a name that fits one of `any` and none of `but`. */
export interface Alternatives {
  readonly any: readonly string[];
  readonly but: readonly string[];
}

// A project's patterns arrive with a cloned repository, and are matched on every image.
const LONGEST_PATTERN = 1000;
const MOST_ALTERNATIVES = 64;
const MOST_CHARACTERS = 50_000;
/** Each one multiplies the ways to try a path by its depth. */
const MOST_GLOBSTARS = 4;

/** `@(a|b)`, `+(a|b)`, `?(a)` and `(a|b)`. Other parentheses, as in `app/(auth)`, are part of a name. */
const CHOICE = /[@+?]\([^()]*\)|\([^()|]*\|[^()]*\)/g;
const EXCEPTION = /!(\([^()]*\))/;

function asBraces(choice: string): string {
  const words = choice.slice(choice.indexOf('(') + 1, -1).split('|');
  if (choice.startsWith('?')) words.push('');
  return words.length > 1 ? `{${words.join(',')}}` : words.join('');
}

/** The pattern counts as it is typed too: `app/[id]` and `{{name}}` are real folders. */
function spellings(pattern: string): string[] {
  if (!/[[({]/.test(pattern)) return [pattern];
  const expanded = expand(pattern.replace(CHOICE, asBraces), { max: MOST_ALTERNATIVES + 1 });
  return [...new Set(expanded.flatMap((one) => [one, one.replace(/(?<!\\)\[/g, '\\[')]).concat(pattern))];
}

/** `!(a|b)` stands for anything but those. */
export const alternativesOf = (pattern: string): Alternatives =>
  EXCEPTION.test(pattern)
    ? { any: spellings(pattern.replace(EXCEPTION, '*')), but: spellings(pattern.replace(EXCEPTION, '@$1')) }
    : { any: spellings(pattern), but: [] };

/** The characters that matching a pattern takes, or why it is refused. */
function sizeOrMistake(pattern: string): number | string {
  if (pattern.length > LONGEST_PATTERN) return `is longer than the limit of ${LONGEST_PATTERN} characters`;
  const { any, but } = alternativesOf(pattern);
  const all = [...any, ...but];
  if (all.length > MOST_ALTERNATIVES) return `has more than the limit of ${MOST_ALTERNATIVES} alternatives`;
  if (all.some((one) => (one.match(/\*{2,}/g)?.length ?? 0) > MOST_GLOBSTARS))
    return `has more than the limit of ${MOST_GLOBSTARS} "**"`;
  return all.join(' ').length;
}

/** The first pattern of one layer's rules that is past a limit, if any. */
export function patternMistakes(rules: readonly Rule[]): [key: string, message: string][] {
  let characters = 0;
  for (const [index, rule] of rules.entries())
    for (const key of ['path', 'tool'] as const) {
      const size = sizeOrMistake(rule[key] ?? '');
      if (typeof size === 'string') return [[`rules[${index}].${key}`, size]];
      characters += size;
      if (characters > MOST_CHARACTERS)
        return [['rules', `has patterns of more than the limit of ${MOST_CHARACTERS} characters in all`]];
    }
  return [];
}

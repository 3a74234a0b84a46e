import { InvalidArgumentError } from 'commander';

export const examples = (...lines: readonly string[]): string =>
  `\nExamples:\n${lines.map((line) => `  imagegate ${line}`.trimEnd()).join('\n')}`;

export function fromOne(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text.trim()))
    throw new InvalidArgumentError('It must be a whole number from 1.');
  return Number(text);
}

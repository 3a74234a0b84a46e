import { homedir } from 'node:os';
import { basename, relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import type { Origin } from '../contract.ts';
import type { Policy, Rule, Treatment } from './policy.ts';

const withSlashes = (path: string): string => path.replaceAll(sep, '/');

/** The literal start of a simple glob. Comparing it first spares every Read the compiling of the built-in rules. */
const LITERAL_START = /^\w+(?=[\w*?]*$)/;

function fits(glob: string, names: readonly string[]): boolean {
  const start = LITERAL_START.exec(glob)?.[0].toLowerCase() ?? '';
  return names.some(
    (name) =>
      name.toLowerCase().startsWith(start) && picomatch.isMatch(name, glob, { dot: true, nocase: true }),
  );
}

function pathNames(path: string | undefined, cwd: string): string[] {
  if (path === undefined) return [];
  const absolute = resolve(cwd, path);
  return [absolute, relative(cwd, absolute), `~/${relative(homedir(), absolute)}`, basename(absolute)].map(
    withSlashes,
  );
}

function applies(rule: Rule, { way, tool, path }: Origin, cwd: string): boolean {
  return (
    (rule.origin === undefined || rule.origin === way) &&
    (rule.tool === undefined || fits(rule.tool, tool ? [tool] : [])) &&
    (rule.path === undefined || fits(withSlashes(rule.path), pathNames(path, cwd)))
  );
}

/** The policy for one image: each matching rule overrides the ones before. No rule overrides mode `off`. */
export const treatmentOf = (policy: Policy, origin: Origin, cwd: string): Treatment =>
  policy.mode === 'off'
    ? policy
    : policy.rules
        .filter((rule) => applies(rule, origin, cwd))
        .reduce<Treatment>((treatment, rule) => ({ ...treatment, ...rule }), policy);

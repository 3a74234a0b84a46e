import { writeFile } from 'atomically';
import { applyEdits, modify } from 'jsonc-parser';
import { GatewayError } from '../gateway-error.ts';
import { projectPolicyPath, userPolicyPath, type Environment } from '../locations.ts';
import { checkLayer, problemText, unknownKeyMessage } from './check-layer.ts';
import { POLICY_VERSION } from './defaults.ts';
import { parsePolicyText, readPolicyFile, type PolicyScope } from './policy-file.ts';
import { settingOf, type Setting } from './settings.ts';
import { typedValue } from './typed-value.ts';

export interface PolicyTarget {
  /** Defaults to `user`. */
  readonly scope?: PolicyScope;
  readonly cwd?: string;
  readonly env?: Environment;
}

export interface PolicyEdit {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

export const policyPath = ({ scope = 'user', cwd, env }: PolicyTarget = {}): string =>
  scope === 'user' ? userPolicyPath(env) : projectPolicyPath(cwd);

/** The valid settings that one file holds, by dotted key. */
export const storedSettings = (target: PolicyTarget = {}): Readonly<Record<string, unknown>> =>
  readPolicyFile(policyPath(target), target.scope ?? 'user').values;

export function requireSetting(key: string): Setting {
  const setting = settingOf(key);
  if (!setting) throw new GatewayError('bad-setting', `${JSON.stringify(key)} ${unknownKeyMessage(key)}`);
  return setting;
}

/** A string is taken as typed text ("on", "12px", "none"). Throws unless the value is valid. */
export function parseSetting(key: string, value: unknown, scope: PolicyScope = 'user'): unknown {
  const setting = requireSetting(key);
  const parsed = typeof value === 'string' ? typedValue(setting, value) : value;
  const [problem] = checkLayer({ [key]: parsed }, '', { project: scope === 'project' }).problems;
  if (problem) throw new GatewayError('bad-setting', `${problem.key} ${problem.message}`);
  return parsed;
}

/** The file's text with `changes` made, keeping its comments and layout. `undefined` removes a setting. */
export function planSettings(
  changes: Readonly<Record<string, unknown>>,
  target: PolicyTarget = {},
): PolicyEdit {
  const { scope = 'user' } = target;
  const path = policyPath(target);
  const { text: before, problems } = readPolicyFile(path, scope);
  const [problem] = problems;
  if (problem)
    throw new GatewayError(
      'bad-policy-file',
      `${problemText(problem)} (fix that first; nothing was written)`,
    );

  const indent = /^[ \t]+(?=")/m.exec(before)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  let after = before.trim() ? before : `{\n  "version": ${POLICY_VERSION}\n}\n`;
  for (const [key, value] of Object.entries(changes)) {
    requireSetting(key);
    const parsed = value === undefined ? undefined : parseSetting(key, value, scope);
    const layer = parsePolicyText(after) as object;
    if (parsed === undefined && !(key in checkLayer(layer, path).values)) continue;
    const place = Object.hasOwn(layer, key) ? [key] : key.split('.');
    after = applyEdits(after, modify(after, place, parsed, { formattingOptions }));
  }
  parsePolicyText(after);
  return { path, before, after };
}

/** Validates and stores one setting, and returns the file's path. An invalid file is never overwritten. */
export async function setSetting(key: string, value: unknown, target: PolicyTarget = {}): Promise<string> {
  const { path, before, after } = planSettings({ [key]: value }, target);
  if (after !== before) await writeFile(path, after);
  return path;
}

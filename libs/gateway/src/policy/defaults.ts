import type { Policy, Treatment } from './policy.ts';
import { SETTINGS, TEXT_PRESETS } from './settings.ts';

export const POLICY_VERSION = 1;

export const textPixels = (size: Treatment['textSize']): number =>
  typeof size === 'number' ? size : TEXT_PRESETS[size];

/** The value of a dotted key. */
export const valueOf = (policy: Policy, key: string): unknown =>
  key.split('.').reduce<unknown>((value, name): unknown => Reflect.get(value as object, name), policy);

export function withValue(policy: Policy, key: string, value: unknown): Policy {
  const [name = key, inner] = key.split('.');
  return { ...policy, [name]: inner ? { ...(valueOf(policy, name) as object), [inner]: value } : value };
}

export const DEFAULT_POLICY = Object.entries(SETTINGS).reduce(
  (policy, [key, setting]) => withValue(policy, key, setting.default),
  {} as Policy,
);

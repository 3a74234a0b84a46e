import { homedir } from 'node:os';
import { projectPolicyPath, userPolicyPath, type Environment } from '../locations.ts';
import { checkLayer, type CheckedLayer } from './check-layer.ts';
import { DEFAULT_POLICY } from './defaults.ts';
import { readPolicyFile } from './policy-file.ts';
import type { LayerName, LoadedPolicy, Policy, PolicyLayer } from './policy.ts';
import { SETTINGS, variableOf } from './settings.ts';
import { typedValue } from './typed-value.ts';

export interface PolicyInputs {
  readonly cwd?: string;
  readonly env?: Environment;
  /** The flags layer. */
  readonly policy?: PolicyLayer;
}

function environmentLayers(env: Environment): CheckedLayer[] {
  return Object.entries(SETTINGS).flatMap(([key, setting]) => {
    const text = env[variableOf(key)];
    return text ? [checkLayer({ [key]: typedValue(setting, text) }, variableOf(key))] : [];
  });
}

/** The value of a dotted key. */
export const valueOf = (policy: Policy, key: string): unknown =>
  key.split('.').reduce<unknown>((value, name): unknown => Reflect.get(value as object, name), policy);

function withValue(policy: Policy, key: string, value: unknown): Policy {
  const [name = key, inner] = key.split('.');
  if (name === 'rules') return { ...policy, rules: [...policy.rules, ...(value as Policy['rules'])] };
  return { ...policy, [name]: inner ? { ...(valueOf(policy, name) as object), [inner]: value } : value };
}

const fromHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir());

/** Defaults, the user's file, the project's file, `IMAGEGATE_*` variables, flags: later wins. Never throws. */
export function loadPolicy({ cwd, env = process.env, policy: flags = {} }: PolicyInputs = {}): LoadedPolicy {
  const layers: (readonly [LayerName, CheckedLayer])[] = [
    ['user', readPolicyFile(userPolicyPath(env), 'user')],
    ['project', readPolicyFile(projectPolicyPath(cwd), 'project')],
    ...environmentLayers(env).map((layer) => ['environment', layer] as const),
    ['flags', checkLayer(flags, 'options')],
  ];
  let policy = DEFAULT_POLICY;
  const sources = Object.fromEntries(
    Object.keys(SETTINGS).map((key): [string, LayerName] => [key, 'default']),
  );
  for (const [name, { values }] of layers)
    for (const [key, value] of Object.entries(values)) {
      policy = withValue(policy, key, value);
      sources[key] = name;
    }
  const { store, folders } = policy;
  return {
    policy: {
      ...policy,
      store: { ...store, directory: store.directory && fromHome(store.directory) },
      folders: folders.map(fromHome),
    },
    sources,
    problems: layers.flatMap(([, layer]) => layer.problems),
  };
}

import * as z from 'zod/mini';
import { NAME, type Frontend } from '../install/frontends.ts';
import { shortPath } from '../terminal/format.ts';
import type { ClaudeFiles } from './files.ts';
import type { Settings } from './settings.ts';

/** A setting or variable under which an installed frontend never runs. */
export interface Switch {
  readonly stops: readonly Frontend[];
  readonly message: string;
  readonly fix: string;
}

/** The strongest first. */
const LAYERS = ['managed', 'local', 'project', 'user'] as const;
type Layer = (typeof LAYERS)[number];

interface Known {
  readonly name: string;
  readonly stops: readonly Frontend[];
  /** Its value in one layer, where that is not simply the key `name`. */
  readonly read?: (settings: Settings) => unknown;
  readonly managedOnly?: true;
  readonly variable?: true;
}

const guardSchema = z.object({
  'cc-plugin-sec-default@builtin': z.object({ options: z.object({ allowManagedModsOnly: z.boolean() }) }),
});

const lists = (key: string, word: string) => (settings: Settings) =>
  [settings[key]].flat().some((item) => item === true || item === word) || undefined;

const KNOWN: readonly Known[] = [
  { name: 'disableAllHooks', stops: ['hook', 'mod'] },
  { name: 'allowManagedHooksOnly', stops: ['hook', 'mod'], managedOnly: true },
  {
    name: 'allowManagedModsOnly',
    stops: ['mod'],
    managedOnly: true,
    read: (settings) =>
      guardSchema.safeParse(settings['pluginConfigs']).data?.['cc-plugin-sec-default@builtin'].options
        .allowManagedModsOnly,
  },
  {
    name: 'strictPluginOnlyCustomization',
    stops: ['hook'],
    managedOnly: true,
    read: lists('strictPluginOnlyCustomization', 'hooks'),
  },
  { name: 'disabledMcpjsonServers', stops: ['mcp'], read: lists('disabledMcpjsonServers', NAME) },
  { name: 'CLAUDE_CODE_SAFE_MODE', stops: ['hook', 'mod', 'mcp'], variable: true },
  { name: 'CLAUDE_CODE_SIMPLE', stops: ['hook', 'mod'], variable: true },
  { name: 'CLAUDE_IMAGE_PROXY', stops: ['hook'], variable: true },
];

export const switchesIn = (settings: Readonly<Record<Layer, Settings>>, files: ClaudeFiles): Switch[] =>
  KNOWN.flatMap(
    ({ name, stops, managedOnly, variable, read = (one) => (variable ? one.env : one)?.[name] }) => {
      const layer = (managedOnly ? (['managed'] as const) : LAYERS).find(
        (one) => read(settings[one]) !== undefined,
      );
      const value = layer ? read(settings[layer]) : variable && process.env[name];
      if (!([true, 1, '1', 'true'] as unknown[]).includes(value)) return [];
      const remove = layer === 'managed' ? 'ask your administrator to remove it' : 'remove it';
      const fix = layer ? `${remove} from ${shortPath(files.settings[layer])}` : `unset ${name}`;
      return [{ stops, message: `${name} switches off ${stops.join(' and ')}`, fix }];
    },
  );

import { MODS_SINCE, runsMods } from '../claude/host.ts';
import { conflictsIn } from '../install/conflicts.ts';
import { NAME } from '../install/frontends.ts';
import type { Situation } from '../install/situation.ts';
import { shortPath } from '../terminal/format.ts';
import { ok, problem, warning, type Finding } from './finding.ts';

/** The strongest first. */
const LAYERS = ['managed', 'local', 'project', 'user'] as const;

const SWITCHES = [
  { key: 'disableAllHooks', effect: 'no hook or mod runs', layers: LAYERS },
  {
    key: 'allowManagedHooksOnly',
    effect: "only your organisation's hooks and mods run",
    layers: ['managed'],
  },
  { key: 'allowManagedModsOnly', effect: "only your organisation's mods run", layers: ['managed'] },
] as const;

const VARIABLES = {
  CLAUDE_CODE_SAFE_MODE: 'Claude Code loads no hook, mod or MCP server',
  CLAUDE_CODE_SIMPLE: 'Claude Code loads no hook or mod',
  CLAUDE_IMAGE_PROXY: 'the hook does nothing',
};

/** Settings and variables under which an installed frontend never runs. */
export function checkSwitches({ settings, files }: Situation): Finding[] {
  const removeFrom = (layer: (typeof LAYERS)[number]) =>
    `${layer === 'managed' ? 'ask your administrator to remove it' : 'remove it'} from ${shortPath(files.settings[layer])}`;
  const switches = SWITCHES.flatMap(({ key, effect, layers }) => {
    const layer = layers.find((name) => settings[name][key] !== undefined);
    return layer && settings[layer][key] === true
      ? [problem('Settings', `${key} is on, so ${effect}`, removeFrom(layer))]
      : [];
  });
  const variables = Object.entries(VARIABLES).flatMap(([name, effect]) => {
    const layer = LAYERS.find((one) => settings[one].env?.[name] !== undefined);
    const value = layer ? settings[layer].env?.[name] : process.env[name];
    const isOn = value === 1 || value === '1' || (value === 'true' && name !== 'CLAUDE_IMAGE_PROXY');
    return isOn
      ? [problem('Settings', `${name} is set, so ${effect}`, layer ? removeFrom(layer) : `unset ${name}`)]
      : [];
  });
  const servers = LAYERS.filter((layer) =>
    [settings[layer]['disabledMcpjsonServers']].flat().includes(NAME),
  ).map((layer) => warning('Settings', `disabledMcpjsonServers names ${NAME}`, removeFrom(layer)));
  return [...switches, ...variables, ...servers];
}

function checkVersion({ host }: Situation): Finding {
  if (!host)
    return warning(
      'Claude Code',
      'claude is not on the PATH',
      'install it, or imagegate config set describer.command PATH',
    );
  if (runsMods(host)) return ok('Claude Code', host.version);
  return warning(
    'Claude Code',
    `${host.version} has no mods (${MODS_SINCE} and later), so pastes are not gated`,
    'claude update',
  );
}

export const checkHost = (situation: Situation): Finding[] => [
  checkVersion(situation),
  ...situation.unreadable.map((message) =>
    problem('Settings', message, 'correct the file; imagegate will not write to it until then'),
  ),
  ...checkSwitches(situation),
  ...conflictsIn(situation).map(({ name, scope, why }) =>
    warning('Conflict', `${name} is on in the ${scope} settings. ${why}`, 'imagegate install all --replace'),
  ),
];

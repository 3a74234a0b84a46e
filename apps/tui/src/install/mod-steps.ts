import { runtimeDirectory } from '@imagegate/gateway/store';
import { existsSync } from 'node:fs';
import type { Scope } from '../claude/files.ts';
import { MODS_SINCE, runsMods } from '../claude/host.ts';
import { NAME, PLUGIN } from './frontends.ts';
import { hostStep } from './host-step.ts';
import { settingsStep } from './settings-step.ts';
import { registrationOf, requireHost, type Situation } from './situation.ts';
import type { Step } from './step.ts';

const addMarketplace = (path: string) => ['plugin', 'marketplace', 'add', path];
const removeMarketplace = ['plugin', 'marketplace', 'remove', NAME];

function pluginStep(situation: Situation, scope: Scope, title: string, verb: string, reverse: string): Step {
  const command = (word: string) => ['plugin', word, PLUGIN, '--scope', scope];
  return hostStep(situation, {
    title,
    args: command(verb),
    undo: command(reverse),
    rewrites: situation.files.settings[scope],
  });
}

/** The marketplace is a folder on this machine, so whatever the scope it is declared in the user's own settings. */
function marketplaceSteps(situation: Situation): Step[] {
  const { marketplace, files } = situation;
  const folder = marketplace?.source.path;
  // One that the user added, from git or a checkout, serves as well.
  if (marketplace && (!folder || folder === runtimeDirectory() || existsSync(folder))) return [];
  const change = {
    args: addMarketplace(runtimeDirectory()),
    undo: removeMarketplace,
    rewrites: files.settings.user,
  };
  return [hostStep(situation, { title: "Add the mod's local marketplace", ...change })];
}

export function installMod(situation: Situation, scope: Scope): Step[] {
  const host = requireHost(situation);
  if (!runsMods(host))
    throw new Error(
      `Claude Code ${host.version} is too old for the mod, which needs ${MODS_SINCE}. Update it with "claude update", or use "imagegate install hook"`,
    );
  const steps = marketplaceSteps(situation);
  if (!registrationOf(situation, 'mod', scope))
    return [...steps, pluginStep(situation, scope, 'Install the mod', 'install', 'uninstall')];
  if (situation.settings[scope].enabledPlugins?.[PLUGIN]) return steps;
  return [...steps, pluginStep(situation, scope, 'Enable the mod', 'enable', 'disable')];
}

/** A teammate's settings can enable a mod that was never installed here, which Claude Code then can't uninstall. */
const forgetMod = ({ files }: Situation, scope: Scope): Step[] =>
  settingsStep(
    files.settings[scope],
    { title: 'Remove the mod', details: [`- enabledPlugins: ${PLUGIN}`] },
    (settings) => {
      const { [PLUGIN]: enabled, ...enabledPlugins } = settings.enabledPlugins ?? {};
      return enabled === undefined ? settings : { ...settings, enabledPlugins };
    },
  );

export function uninstallMod(situation: Situation, scope: Scope): Step[] {
  const installed = registrationOf(situation, 'mod', scope);
  const steps = installed
    ? [pluginStep(situation, scope, 'Uninstall the mod', 'uninstall', 'install')]
    : forgetMod(situation, scope);
  if (
    situation.pluginInstalls > (installed ? 1 : 0) ||
    situation.marketplace?.source.path !== runtimeDirectory()
  )
    return steps;
  const change = {
    args: removeMarketplace,
    undo: addMarketplace(runtimeDirectory()),
    rewrites: situation.files.settings.user,
  };
  return [...steps, hostStep(situation, { title: "Remove the mod's local marketplace", ...change })];
}

import type { Scope } from '../claude/files.ts';
import { commandLine, type Handler, type Settings } from '../claude/settings.ts';
import { NAME } from './frontends.ts';
import { hostStep } from './host-step.ts';
import { SERVER_LAUNCHER } from './launcher.ts';
import { nodePath, runtimeEntry } from './runtime.ts';
import { settingsStep } from './settings-step.ts';
import { registrationOf, type Installation } from './installation.ts';
import type { Step } from './step.ts';

/** `zoom` takes an id, so it shows only what was already admitted. Tools that take a path or cost a call keep their prompt. */
const ZOOM = `mcp__${NAME}__zoom`;

const removeArgs = (scope: Scope) => ['mcp', 'remove', '--scope', scope, NAME];
const rewritten = ({ files }: Installation, scope: Scope) =>
  scope === 'project' ? files.projectServers : undefined;

function withZoomAllowed(settings: Settings, allowed: boolean): Settings {
  const rules = settings.permissions?.allow ?? [];
  if (rules.includes(ZOOM) === allowed) return settings;
  const allow = allowed ? [...rules, ZOOM] : rules.filter((rule) => rule !== ZOOM);
  return { ...settings, permissions: { ...settings.permissions, allow } };
}

const removeServer = (installation: Installation, scope: Scope, handler: Handler): Step =>
  hostStep(installation, {
    title: 'Remove the MCP server',
    args: removeArgs(scope),
    undo: ['mcp', 'add-json', '--scope', scope, NAME, JSON.stringify(handler)],
    rewrites: rewritten(installation, scope),
  });

function serverSteps(installation: Installation, scope: Scope): Step[] {
  const wanted = scope === 'project' ? ['node', '-e', SERVER_LAUNCHER] : [nodePath(), runtimeEntry('mcp')];
  const present = registrationOf(installation, 'mcp', scope)?.handler;
  if (present && commandLine(present) === wanted.join(' ')) return [];
  // Variables that the user gave the server stay with it.
  const variables = Object.entries(Object(present?.['env']) as object).flatMap(([name, value]) => [
    '--env',
    `${name}=${value}`,
  ]);
  const add = hostStep(installation, {
    title: 'Register the MCP server',
    args: ['mcp', 'add', '--scope', scope, NAME, ...variables, '--', ...wanted],
    undo: removeArgs(scope),
    rewrites: rewritten(installation, scope),
  });
  return present ? [removeServer(installation, scope, present), add] : [add];
}

export const installMcp = (installation: Installation, scope: Scope): Step[] => [
  ...serverSteps(installation, scope),
  ...settingsStep(
    installation.files.settings[scope],
    { title: 'Allow zoom without a prompt', details: [`+ permissions.allow: ${ZOOM}`] },
    (settings) => withZoomAllowed(settings, true),
  ),
];

export function uninstallMcp(installation: Installation, scope: Scope): Step[] {
  const present = registrationOf(installation, 'mcp', scope)?.handler;
  return [
    ...settingsStep(
      installation.files.settings[scope],
      { title: "Remove zoom's permission", details: [`- permissions.allow: ${ZOOM}`] },
      (settings) => withZoomAllowed(settings, false),
    ),
    ...(present ? [removeServer(installation, scope, present)] : []),
  ];
}

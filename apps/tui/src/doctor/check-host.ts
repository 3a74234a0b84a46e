import { switchesIn } from '../claude/switches.ts';
import { MODS_SINCE, NO_CLAUDE_ADVICE, runsMods } from '../claude/host.ts';
import { conflictsIn } from '../install/conflicts.ts';
import type { Installation } from '../install/installation.ts';
import { shortPath } from '../terminal/format.ts';
import { ok, problem, warning, type Finding } from './finding.ts';

/** A switch is a problem only for a frontend that is installed. */
export const checkSwitches = ({ settings, files, registrations }: Installation): Finding[] =>
  switchesIn(settings, files).map(({ stops, message, fix }) =>
    (registrations.some(({ frontend }) => stops.includes(frontend)) ? problem : warning)(
      'Settings',
      message,
      fix,
    ),
  );

function checkVersion({ host }: Installation): Finding {
  if (!host)
    return warning(
      'Claude Code',
      'claude is not on the PATH, nor in VS Code or the desktop app',
      NO_CLAUDE_ADVICE,
    );
  if (runsMods(host))
    return ok(
      'Claude Code',
      host.command === 'claude' ? host.version : `${host.version} at ${shortPath(host.command)}`,
    );
  return warning(
    'Claude Code',
    `${host.version} is too old for the mod (${MODS_SINCE} and later), so pastes are not gated`,
    'claude update',
  );
}

export const checkHost = (installation: Installation): Finding[] => [
  checkVersion(installation),
  ...installation.unreadable.map((message) =>
    problem('Settings', message, 'correct the file; imagegate will not write to it until then'),
  ),
  ...checkSwitches(installation),
  ...conflictsIn(installation).map(({ name, scope, why }) =>
    warning('Conflict', `${name} is on in the ${scope} settings. ${why}`, 'imagegate install all --replace'),
  ),
];

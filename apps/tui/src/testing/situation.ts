import { claudeFiles } from '../claude/files.ts';
import { applyPlan } from '../install/apply-plan.ts';
import { planInstall, planUninstall, type Request } from '../install/plan.ts';
import { readSituation } from '../install/situation.ts';

/** The test's home as it stands. Its Claude Code can be planned for, but not run. */
export const situation = (version?: string) =>
  readSituation(claudeFiles(), version ? { command: 'imagegate-no-such-program', version } : undefined);

const HOOK: Request = { frontends: ['hook'], scope: 'user' };

export const install = (request: Partial<Request> = {}) =>
  applyPlan(planInstall(situation(), { ...HOOK, ...request }));

export const uninstall = (request: Partial<Request> = {}) =>
  applyPlan(planUninstall(situation(), { ...HOOK, ...request }));

import { claudeFiles } from '../claude/files.ts';
import { applyPlan } from '../install/apply-plan.ts';
import { planInstall, planUninstall, type InstallRequest } from '../install/plan.ts';
import { readInstallation } from '../install/installation.ts';

/** The test's home as it stands. Its Claude Code can be planned for, but not run. */
export const installation = (version?: string) =>
  readInstallation(claudeFiles(), version ? { command: 'imagegate-no-such-program', version } : undefined);

const HOOK: InstallRequest = { frontends: ['hook'], scope: 'user' };

export const install = (request: Partial<InstallRequest> = {}) =>
  applyPlan(planInstall(installation(), { ...HOOK, ...request }));

export const uninstall = (request: Partial<InstallRequest> = {}) =>
  applyPlan(planUninstall(installation(), { ...HOOK, ...request }));

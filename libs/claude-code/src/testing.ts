import { workbenchFor } from '@imagegate/gateway/testing';
import { claudeCodeHost } from './host.ts';

export { WORDS } from '@imagegate/gateway/testing';

/** The gateway's workbench, with Claude Code as its host. */
export const workbench = workbenchFor(claudeCodeHost);

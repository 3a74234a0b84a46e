import { createGateway } from '@imagegate/claude-code/sdk';
import type { Gateway } from '@imagegate/gateway';
import { problemText, type PolicyLayer } from '@imagegate/gateway/policy';
import { warn } from '../terminal/output.ts';

/** A gateway for a command, after saying which settings it will ignore. */
export function openGateway(policy: PolicyLayer = {}): Gateway {
  const gateway = createGateway({ policy });
  for (const problem of gateway.policy().problems) warn(`ignored ${problemText(problem)}`);
  return gateway;
}

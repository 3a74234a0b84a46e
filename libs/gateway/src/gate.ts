import type { Describer } from '@imagegate/proxy';
import type { GatewayOptions } from './contract.ts';
import type { Environment } from './locations.ts';
import { loadPolicy } from './policy/load-policy.ts';
import type { Policy, PolicyProblem } from './policy/policy.ts';
import { openStore, type Store } from './store/store.ts';

/** What one call works with. It is opened anew each time, so a changed policy takes effect at once. */
export interface Gate {
  readonly cwd: string;
  readonly env: Environment;
  readonly policy: Policy;
  readonly problems: readonly PolicyProblem[];
  readonly store: Store;
  readonly describer: Describer | undefined;
}

export function openGate(options: GatewayOptions): Gate {
  const { cwd = process.cwd(), env = process.env, describer } = options;
  const { policy, problems } = loadPolicy(options);
  return { cwd, env, policy, problems, store: openStore(policy), describer };
}

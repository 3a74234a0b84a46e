import { loadPolicy } from '@imagegate/gateway/policy';
import { openStore } from '@imagegate/gateway/store';
import type { Installation } from '../install/installation.ts';
import { checkFrontends } from './check-frontends.ts';
import {
  checkDescriber,
  checkFailures,
  checkFormats,
  checkNode,
  checkPolicy,
  checkStore,
} from './check-gateway.ts';
import { checkHost } from './check-host.ts';
import type { Finding } from './finding.ts';

export async function examine(installation: Installation, { live = false } = {}): Promise<Finding[]> {
  const loaded = loadPolicy();
  const store = openStore(loaded.policy);
  const [formats, frontends] = await Promise.all([checkFormats(), checkFrontends(installation)]);
  return [
    checkNode(),
    formats,
    ...checkHost(installation),
    ...frontends,
    ...checkPolicy(loaded),
    checkStore(store),
    ...checkFailures(store),
    ...(live ? [await checkDescriber()] : []),
  ];
}

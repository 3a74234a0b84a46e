// The published surface. Whatever is exported here keeps working in every later release.
export { countTokens, hostTokens, type Region, type Size } from '@imagegate/imaging/light';
export type { Describer } from '@imagegate/proxy';
export type {
  Admission,
  Comparison,
  Conversation,
  Description,
  Gateway,
  GatewayOptions,
  Origin,
  View,
  Viewing,
  Zoom,
} from './contract.ts';
export { createGateway } from './gateway.ts';
export type { Policy, PolicyLayer } from './policy/policy.ts';

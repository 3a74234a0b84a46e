// The published surface. Whatever is exported here keeps working in every later release.
export { countTokens, hostTokens } from '@imagegate/gateway';
export type {
  Admission,
  Change,
  Comparison,
  Conversation,
  Describer,
  Description,
  Gateway,
  GatewayOptions,
  Inspection,
  Origin,
  Picture,
  Region,
  Size,
  View,
  Viewing,
  Zoom,
} from '@imagegate/gateway';
export type { Policy, PolicyLayer } from '@imagegate/gateway/policy';
export { createGateway } from './create-gateway.ts';

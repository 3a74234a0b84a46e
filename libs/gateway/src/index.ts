export {
  countTokens,
  readImageFile,
  resolveImagePath,
  sniffFormat,
  type Region,
  type Size,
} from '@imagegate/imaging/light';
export type { Describer, DescriberReply, DescriberRequest } from '@imagegate/proxy';
export type * from './contract.ts';
export { announceServer, createGateway } from './gateway.ts';
export { messageOf } from './gateway-error.ts';

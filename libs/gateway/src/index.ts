export {
  countTokens,
  hostTokens,
  ImageError,
  readImageFile,
  resolveImagePath,
  sniffFormat,
  viewLimits,
  type Region,
  type Size,
} from '@imagegate/imaging/light';
export type { Describer, DescriberReply, DescriberRequest } from '@imagegate/proxy';
export {
  base64Of,
  blocksFor,
  imageBlock,
  imageBlockSchema,
  keepsOriginal,
  textBlock,
  textBlockSchema,
} from './blocks.ts';
export type * from './contract.ts';
export { messageOf } from './gateway-error.ts';
export { createGatewayFor, type FrontendGateway } from './gateway.ts';
export { NO_CONTEXT, NO_COST, type Host } from './host.ts';
export { isImageId } from './image-id.ts';
export { workingFolder, type Environment } from './locations.ts';
export { plain, quoted, textTokens } from './notes/wording.ts';

export type { Describer, DescriberBlock, DescriberReply, DescriberRequest } from './describer.ts';

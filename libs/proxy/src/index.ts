export { apiDescriber } from './api-describer.ts';
export { cliDescriber } from './cli-describer.ts';
export { DescribeError } from './describe-error.ts';
export { describe } from './describe.ts';
export type { Describer, DescriberBlock, DescriberReply, DescriberRequest } from './describer.ts';
export { descriptionKey } from './description-key.ts';
export { wrapDescription } from './wrap-description.ts';

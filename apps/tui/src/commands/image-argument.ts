import { isImageId, type ImageReference } from '@imagegate/gateway';
import { existsSync } from 'node:fs';

/** What an IMAGE argument names. A file that is called like an id is still a file. */
export const imageArgument = (text: string, time?: number): ImageReference =>
  isImageId(text) && !existsSync(text) ? { id: text, time } : { path: text, time };

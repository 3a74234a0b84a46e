// What goes through a whole transcript. Kept apart from the main entry, which the hook loads for every image.
export { readImages, type ImageCopy } from './read-images.ts';
export { readRequests, type PastImage, type PastRequest } from './read-requests.ts';
export type { SentText } from './row-texts.ts';
export { rewriteImages, type Substitute } from './rewrite-images.ts';

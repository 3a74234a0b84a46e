import { base64Of, type AdmitOptions, type Picture } from '@imagegate/gateway';
import * as z from 'zod/mini';
import { lines, type ResultEdit } from './tool-call.ts';

export const readInputSchema = z.object({
  file_path: z.string(),
  offset: z.catch(z.optional(z.coerce.number()), undefined),
  limit: z.optional(z.unknown()),
  pages: z.catch(z.optional(z.coerce.string()), undefined),
});

export type ReadInput = z.infer<typeof readInputSchema>;

/** Read ignores `offset` and `pages` for an image, so notes offer them as the way to a part and a frame. */
export function closerLook({ offset, limit, pages }: ReadInput): AdmitOptions {
  // With a `limit`, the model means lines of text.
  const part = offset !== undefined && offset >= 1 && limit === undefined ? Math.floor(offset) : undefined;
  return { part, frame: Number.parseInt(pages ?? '', 10) || undefined };
}

export function textResponse(filePath: string, content: string) {
  const numLines = content.split('\n').length;
  return { type: 'text', file: { filePath, content, numLines, startLine: 1, totalLines: numLines } };
}

/** The result of a Read of `filePath` that delivers `pictures` and `text`. */
export function readResult(
  filePath: string,
  pictures: readonly Pick<Picture, 'bytes' | 'mediaType'>[],
  text: string,
): ResultEdit {
  const [first, second] = pictures;
  if (!first) return { response: textResponse(filePath, text), context: '' };
  const originalSize = pictures.reduce((total, picture) => total + picture.bytes.length, 0);
  if (!second)
    return {
      response: { type: 'image', file: { base64: base64Of(first), type: first.mediaType, originalSize } },
      context: text,
    };
  // The only result of Read that holds several pictures.
  const pages = pictures.map((picture) => ({ base64: base64Of(picture), mediaType: picture.mediaType }));
  return {
    response: { type: 'parts', file: { filePath, originalSize, count: pages.length, outputDir: '' }, pages },
    context: lines(text, `It is no PDF: the "PDF pages extracted" are these ${pages.length} pictures.`),
  };
}

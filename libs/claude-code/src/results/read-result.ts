import {
  base64Of,
  keepsOriginal,
  resolveImagePath,
  type Admission,
  type AdmitOptions,
} from '@imagegate/gateway';
import { ifPossible } from '@imagegate/gateway/store';
import { statSync } from 'node:fs';
import * as z from 'zod/mini';
import { AS_IT_IS, lines, type Handling, type Replacement } from './tool-call.ts';

export const readInputSchema = z.object({
  file_path: z.string(),
  offset: z.catch(z.optional(z.coerce.number()), undefined),
  limit: z.optional(z.unknown()),
  pages: z.catch(z.optional(z.coerce.string()), undefined),
});

export type ReadInput = z.infer<typeof readInputSchema>;

const imageSchema = z.object({
  type: z.literal('image'),
  file: z.object({
    base64: z.string(),
    originalSize: z.optional(z.number()),
    dimensions: z.optional(
      z.object({ originalWidth: z.optional(z.number()), displayWidth: z.optional(z.number()) }),
    ),
  }),
});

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

/** The result of a Read of `filePath` that delivers `admission`. */
export function readReplacement(admission: Admission, filePath: string): Replacement {
  const { pictures, text } = admission;
  const [first, second] = pictures;
  if (keepsOriginal(admission)) return { context: text };
  if (!first) return { response: textResponse(filePath, text), context: '' };
  const originalSize = pictures.reduce((total, picture) => total + picture.bytes.length, 0);
  if (!second)
    return {
      response: { type: 'image', file: { base64: base64Of(first), type: first.mediaType, originalSize } },
      context: text,
    };
  const pages = pictures.map((picture) => ({ base64: base64Of(picture), mediaType: picture.mediaType }));
  return {
    response: { type: 'parts', file: { filePath, originalSize, count: pages.length, outputDir: '' }, pages },
    context: lines(text, 'The "PDF pages" are these parts of one image.'),
  };
}

export async function gateReadImage({ call, admit }: Handling, input: ReadInput): Promise<Replacement> {
  const file = imageSchema.safeParse(call.response).data?.file;
  if (!file) return AS_IT_IS;
  const path = input.file_path;
  // Claude Code finds some names as they are typed, but passes the path on uncorrected.
  const found = resolveImagePath(path);
  // A file that has changed since Claude Code read it is not what the permission check passed.
  const size = ifPossible(() => statSync(found).size);
  const original = size !== undefined && size === (file.originalSize ?? size) ? { path: found } : undefined;
  const admission = await admit({
    base64: file.base64,
    original,
    origin: { way: 'read', path },
    options: closerLook(input),
  });
  const { response, context } = readReplacement(admission, path);
  // Claude Code's own note on its resizing outlives a hook's replacement.
  const staleNote =
    !!response &&
    call.frontend === 'hook' &&
    file.dimensions?.originalWidth !== file.dimensions?.displayWidth;
  return {
    response,
    context: lines(
      context,
      staleNote && 'Ignore the "displayed at … Multiply coordinates" note on this image.',
    ),
  };
}

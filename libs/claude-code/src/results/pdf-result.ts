import { base64Of, keepsOriginal } from '@imagegate/gateway';
import * as z from 'zod/mini';
import { pdfThatWasRead } from './pdf-source.ts';
import { closerLook, textResponse, type ReadInput } from './read-shapes.ts';
import { lines, type GatedCall, type ResultEdit } from './tool-call.ts';

const pagesSchema = z.looseObject({
  type: z.literal('parts'),
  file: z.looseObject({}),
  firstPage: z.optional(z.number()),
  pages: z.array(z.looseObject({ base64: z.optional(z.string()) })),
});

export async function gatePdfPages(
  { call, admit }: GatedCall,
  read: ReadInput,
): Promise<ResultEdit | undefined> {
  const result = pagesSchema.safeParse(call.response).data;
  if (!result) return undefined;
  const path = read.file_path;
  const pdf = pdfThatWasRead(path, call);
  // Read ignores `offset` for a PDF, so for one page it names a tile.
  const part = pdf && result.pages.length === 1 ? closerLook(read).part : undefined;
  const gated = await Promise.all(
    result.pages.map(async (page, index) => {
      const { base64 } = page;
      // Each page keeps its place in the document, so each stays one whole picture.
      const options = { single: true, whole: true, part };
      const number = (result.firstPage ?? 1) + index;
      const origin = { way: 'read', path, pdfPage: pdf && { ...pdf, page: number } } as const;
      const admission = base64 ? await admit({ base64, origin, options }) : undefined;
      const text = admission?.text ? `Page ${number}: ${admission.text}` : '';
      if (!admission || keepsOriginal(admission)) return { changed: false, pages: [page], text };
      const pages = admission.pictures.map((picture) => ({
        ...page,
        base64: base64Of(picture),
        mediaType: picture.mediaType,
      }));
      return { changed: true, pages, text };
    }),
  );
  const pages = gated.flatMap((page) => page.pages);
  const context = lines(...gated.map((page) => page.text));
  if (!gated.some((page) => page.changed)) return { context };
  if (pages.length === 0) return { response: textResponse(path, context), context: '' };
  return { response: { ...result, file: { ...result.file, count: pages.length }, pages }, context };
}

import { base64Of, keepsOriginal, type Admission } from '@imagegate/gateway';
import * as z from 'zod/mini';
import { textResponse } from './read-result.ts';
import { AS_IT_IS, lines, type Handling, type Replacement } from './tool-call.ts';

const pagesSchema = z.looseObject({
  type: z.literal('parts'),
  file: z.looseObject({}),
  firstPage: z.optional(z.number()),
  pages: z.array(z.looseObject({ base64: z.optional(z.string()) })),
});

const outputSchema = z.looseObject({
  text: z.optional(z.string()),
  image: z.optional(z.looseObject({ image_data: z.string() })),
});

const notebookSchema = z.looseObject({
  type: z.literal('notebook'),
  file: z.looseObject({ cells: z.array(z.looseObject({ outputs: z.optional(z.array(outputSchema)) })) }),
});

/** Each keeps its place in the document, so each stays one whole picture. */
const admitPicture = ({ admit }: Handling, base64: string, path: string): Promise<Admission> =>
  admit({ base64, origin: { way: 'read', path }, options: { single: true, whole: true } });

export async function gatePdfPages(handling: Handling, path: string): Promise<Replacement | undefined> {
  const result = pagesSchema.safeParse(handling.call.response).data;
  if (!result) return undefined;
  const gated = await Promise.all(
    result.pages.map(async (page, index) => {
      const admission = page.base64 ? await admitPicture(handling, page.base64, path) : undefined;
      const text = admission?.text ? `Page ${(result.firstPage ?? 1) + index}: ${admission.text}` : '';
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

export async function gateNotebook(handling: Handling, path: string): Promise<Replacement | undefined> {
  const result = notebookSchema.safeParse(handling.call.response).data;
  if (!result) return undefined;
  let changed = false;
  const gateOutput = async (output: z.infer<typeof outputSchema>) => {
    if (!output.image) return output;
    const admission = await admitPicture(handling, output.image.image_data, path);
    if (!admission.text) return output;
    changed = true;
    const [picture] = admission.pictures;
    const image = keepsOriginal(admission)
      ? output.image
      : picture && { image_data: base64Of(picture), media_type: picture.mediaType };
    return { ...output, text: lines(output.text ?? '', admission.text), image };
  };
  const cells = await Promise.all(
    result.file.cells.map(async (cell) =>
      cell.outputs ? { ...cell, outputs: await Promise.all(cell.outputs.map(gateOutput)) } : cell,
    ),
  );
  return changed ? { response: { ...result, file: { ...result.file, cells } }, context: '' } : AS_IT_IS;
}

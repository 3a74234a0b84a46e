import { keepsOriginal } from '@imagegate/gateway';
import * as z from 'zod/mini';
import { closerLook, readResult, type ReadInput } from './read-shapes.ts';
import { originalOfCopy } from './reopen-file.ts';
import { lines, type GatedCall, type ResultEdit } from './tool-call.ts';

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

export async function gateReadImage(
  { call, admit }: GatedCall,
  input: ReadInput,
): Promise<ResultEdit | undefined> {
  const file = imageSchema.safeParse(call.response).data?.file;
  if (!file) return undefined;
  const path = input.file_path;
  const copy = { bytes: Buffer.from(file.base64, 'base64'), originalSize: file.originalSize };
  const admission = await admit({
    base64: file.base64,
    original: await originalOfCopy(path, copy, call.startedAt),
    origin: { way: 'read', path },
    options: closerLook(input),
  });
  if (keepsOriginal(admission)) return { context: admission.text };
  const { response, context } = readResult(path, admission.pictures, admission.text);
  // Claude Code's own note on its resizing outlives a hook's replacement.
  const staleNote =
    call.frontend === 'hook' && file.dimensions?.originalWidth !== file.dimensions?.displayWidth;
  return {
    response,
    context: lines(
      context,
      staleNote && 'Ignore the "displayed at … Multiply coordinates" note on this image.',
    ),
  };
}

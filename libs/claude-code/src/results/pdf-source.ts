import type { PdfPage } from '@imagegate/gateway';
import { ifPossible } from '@imagegate/gateway/store';
import { statSync } from 'node:fs';
import * as z from 'zod/mini';
import { changedSince, pathThatWasRead } from './reopen-file.ts';
import type { ToolCall } from './tool-call.ts';

const extractionSchema = z.object({ file: z.object({ originalSize: z.number(), outputDir: z.string() }) });

/** The PDF whose pages a Read gave, if it is known to be that very file still. */
export function pdfThatWasRead(
  typed: string,
  { response, startedAt }: ToolCall,
): Omit<PdfPage, 'page'> | undefined {
  const path = pathThatWasRead(typed, startedAt);
  const extraction = extractionSchema.safeParse(response).data?.file;
  if (!path || !extraction || startedAt === undefined) return undefined;
  // Claude Code makes this folder just before it draws the pages. `startedAt` may be a second earlier, which would
  // rule out a PDF that the last command wrote.
  const drawnAt = Math.max(startedAt, ifPossible(() => statSync(extraction.outputDir).birthtimeMs) ?? 0);
  return ifPossible(() => {
    const { size, ctimeMs } = statSync(path);
    const isUnchanged = size === extraction.originalSize && !changedSince(path, drawnAt);
    return isUnchanged ? { path, size, changedAt: ctimeMs } : undefined;
  });
}

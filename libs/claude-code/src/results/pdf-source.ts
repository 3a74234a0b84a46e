import type { PdfPage } from '@imagegate/gateway';
import { ifPossible } from '@imagegate/gateway/store';
import { statSync } from 'node:fs';
import { changedSince, pathThatWasRead } from './reopen-file.ts';

/** The PDF that a Read opened, if it is known to be that very file still. `startedAt` is a time before the Read. */
export function pdfThatWasRead(
  typed: string,
  startedAt: number | undefined,
): Omit<PdfPage, 'page'> | undefined {
  const path = pathThatWasRead(typed, startedAt);
  if (!path || startedAt === undefined) return undefined;
  return ifPossible(() => {
    const { size, ctimeMs } = statSync(path);
    return changedSince(path, startedAt) ? undefined : { path, size, changedAt: ctimeMs };
  });
}

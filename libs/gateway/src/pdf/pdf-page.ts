import * as z from 'zod/mini';
import type { PdfPage } from '../contract.ts';
import type { Original } from '../original.ts';
import { ifPossible, readJson, writeItem, type Store } from '../store/store.ts';

const pageSchema = z.object({ path: z.string(), page: z.int(), size: z.number(), changedAt: z.number() });

const nameOf = ({ id }: Original): string => `${id}.pdf-page.json`;

/** Notes where a picture of a page came from. The PDF itself is not stored. */
export function rememberPdfPage(store: Store, original: Original, page: PdfPage): void {
  ifPossible(() => writeItem(store, 'records', nameOf(original), JSON.stringify(page)));
}

export const pdfPageOf = (store: Store, original: Original): PdfPage | undefined =>
  pageSchema.safeParse(readJson(store, 'records', nameOf(original))).data;

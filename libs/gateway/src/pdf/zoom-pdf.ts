import { singleView, wholeOf, type Region } from '@imagegate/imaging/light';
import type { Gate } from '../gate.ts';
import { messageOf } from '../gateway-error.ts';
import { mappingText, noteOf, regionText, sizeText } from '../notes/wording.ts';
import { loadOriginal, type Original } from '../original.ts';
import { renderPictures, type Rendering } from '../pictures/render-pictures.ts';
import type { Analysis } from '../views/analysis.ts';
import { pdfPageOf } from './pdf-page.ts';
import { zoomScale } from './pdf-scales.ts';

export type PdfZoom =
  | (Rendering & { readonly note: string })
  /** For the note of the plain crop that goes instead. */
  | { readonly remark: string };

/** A region drawn again from the PDF. Nothing, for an original that is no page of one. */
export async function zoomPdf(
  gate: Gate,
  original: Original,
  { facts, settings: { limits } }: Analysis,
  region: Region,
  signal?: AbortSignal,
): Promise<PdfZoom | undefined> {
  const pdf = pdfPageOf(gate.store, original);
  if (!pdf) return undefined;
  const scale = zoomScale(region, facts, limits);
  if (!scale) return { remark: 'A smaller region is drawn again from the PDF, with more detail.' };
  try {
    const { drawPdfRegion } = await import('./draw-pdf-region.ts');
    const bytes = await drawPdfRegion({ pdf, size: facts, region, scale, signal });
    // Under the page's id, so that what is stored of it is forgotten with the page.
    const drawing = { ...(await loadOriginal(gate, { bytes })), id: original.id };
    const { width, height } = await drawing.bitmap();
    const layout = singleView({ width, height, source: wholeOf({ width, height }) });
    const { pictures, views } = await renderPictures(gate, [drawing], [layout], limits.bytes);
    return {
      pictures: pictures.map((picture) => ({
        ...picture,
        parts: [{ source: region, at: wholeOf(picture) }],
      })),
      views: views.map((view) => ({ ...view, source: region })),
      note: noteOf(original.id, [
        `${regionText(region)} of the original ${sizeText(facts)}, drawn again from page ${pdf.page} of the PDF, ${scale} times as large.`,
        mappingText({ width, height, source: region }),
      ]),
    };
  } catch (error) {
    signal?.throwIfAborted();
    return { remark: `This is only cut from the page's earlier picture. ${messageOf(error)}` };
  }
}

import { openIncoming, type AdmitRequest, type IncomingImage } from '../admission/incoming-image.ts';
import type { PdfPage } from '../contract.ts';
import type { Gate } from '../gate.ts';
import { messageOf } from '../gateway-error.ts';
import { toolName } from '../notes/route.ts';
import { regionText } from '../notes/wording.ts';
import { numbered } from '../views/layouts.ts';
import { rememberPdfPage } from './pdf-page.ts';
import { pageTiles, usualScale, wasShrunk } from './pdf-scales.ts';

/** Print smaller than this, in pixels of the page's picture, is worth the words that offer a closer look. */
const SMALL_PRINT_PX = 9;

export interface IncomingPage extends IncomingImage {
  /** For the model, beside the note: the way to the page's small print, or which part of the page this is. */
  readonly remark?: string;
}

const mayHaveSmallPrint = ({ analysis: { facts, plan } }: IncomingImage): boolean =>
  wasShrunk(facts) || (plan.textSize?.original ?? Infinity) < SMALL_PRINT_PX;

function offerOf({ route, analysis: { facts } }: IncomingImage, pdf: PdfPage): string {
  if (route.kind === 'tools')
    return `For small print, ${toolName(route, 'zoom')} draws a region again from the PDF.`;
  const tiles = pageTiles(facts);
  const columns = new Set(tiles.map(({ source }) => source.left)).size;
  return `For small print, Read the PDF with pages "${pdf.page}" and offset 1-${tiles.length} (${columns} a row): that tile is drawn again, larger.`;
}

async function openTile(page: IncomingImage, pdf: PdfPage, number: number): Promise<IncomingPage> {
  const { gate, origin, conversation, options, hostCost } = page;
  const size = page.analysis.facts;
  const tiles = pageTiles(size);
  const region = numbered(tiles, number, 'tile').source;
  const { drawPdfRegion } = await import('./draw-pdf-region.ts');
  const bytes = await drawPdfRegion({ pdf, size, region, scale: usualScale(size), signal: options.signal });
  const tile = await openIncoming(gate, { image: { bytes }, origin, conversation, options });
  if (!tile) return page;
  return {
    ...tile,
    hostCost,
    // The frontend holds the page and not the tile, so the tile can't go untouched.
    analysis: { ...tile.analysis, facts: { ...tile.analysis.facts, safe: false } },
    remark: `That is only tile ${number} of ${tiles.length}: ${regionText(region)} of the page, drawn ${usualScale(size)} times as large. Without offset, Read gives the whole page.`,
  };
}

/**
 * Opens the picture of a PDF's page, and notes the PDF behind it. Where a `part` is asked for, that tile is drawn from
 * the PDF and goes through the gate in the page's place.
 */
export async function openPdfPage(
  gate: Gate,
  request: AdmitRequest,
  pdf: PdfPage,
): Promise<IncomingPage | undefined> {
  const { part, ...options } = request.options;
  const page = await openIncoming(gate, { ...request, options });
  if (!page) return undefined;
  rememberPdfPage(gate.store, page.original, pdf);
  if (!mayHaveSmallPrint(page)) return page;
  if (!part) return { ...page, remark: offerOf(page, pdf) };
  return openTile(page, pdf, part).catch((error: unknown) => ({
    ...page,
    remark: `That is the whole page. ${messageOf(error)}`,
  }));
}

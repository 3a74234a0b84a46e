import { blocksFor, imageBlock, keepsOriginal, textBlock, type Admission } from '@imagegate/gateway';
import { ifPossible } from '@imagegate/gateway/store';
import { imageDimensionsFromData } from 'image-dimensions';
import { readFileSync } from 'node:fs';
import type { ImageItem, SavedItem } from './mcp-blocks.ts';
import { toldPixelRatio } from './told-pixel-ratio.ts';
import type { GatedCall } from './tool-call.ts';

export interface GatedImage {
  readonly blocks: readonly object[];
  /** Whether the gate took the image: it may be damaged, or left alone by a rule. */
  readonly admitted: boolean;
}

/** The image as the server sent it. */
export const serverBytes = (item: ImageItem | SavedItem): Buffer =>
  ifPossible(() => (item.path ? readFileSync(item.path) : undefined)) ??
  Buffer.from(item.kind === 'image' ? item.base64 : '', 'base64');

/** For an image that the result has no block of. */
export const blocksShowing = ({ picturesOf }: GatedCall, admission: Admission): object[] => [
  ...picturesOf(admission).map(imageBlock),
  ...(admission.text ? [textBlock(admission.text)] : []),
];

/** `text` is all that the result says. */
export async function gateImage(
  { call, admit }: GatedCall,
  item: ImageItem,
  text: string,
): Promise<GatedImage> {
  const { base64, path, source, blocks } = item;
  const pixelRatio = toldPixelRatio(call, text, () => imageDimensionsFromData(serverBytes(item)));
  const admission = await admit({
    base64,
    original: path ? { path } : undefined,
    origin: { way: 'mcp', pixelRatio },
  });
  const [block = {}, ...hostNote] = blocks;
  // The path stays; the factor in Claude Code's note was for its own copy.
  const note = keepsOriginal(admission) || !source ? hostNote : [textBlock(`[Image: source: ${source}]`)];
  return { blocks: [...blocksFor(admission, block), ...note], admitted: admission.id !== undefined };
}

/** Claude Code's line on where it saved the file stays. Its line on having failed goes, where the gate didn't. */
export async function gateSaved(
  gated: GatedCall,
  { path, blocks, claimsImage }: SavedItem,
): Promise<GatedImage> {
  const admission = await gated.admit({ original: { path }, origin: { way: 'mcp' }, options: { svg: true } });
  const admitted = admission.id !== undefined;
  const added = admitted || claimsImage ? blocksShowing(gated, admission) : [];
  return { blocks: [...(admitted ? blocks.slice(-1) : blocks), ...added], admitted };
}

import {
  blocksFor,
  imageBlockSchema,
  keepsOriginal,
  sniffFormat,
  textBlock,
  textBlockSchema,
} from '@imagegate/gateway';
import * as z from 'zod/mini';
import { embeddedImages, type Embedded } from './embedded-images.ts';
import { readSessionText, sessionFile } from '../session/session-files.ts';
import { AS_IT_IS, type Handling, type Replacement } from './tool-call.ts';

/** Claude Code puts this after each image, naming the file that it saved the full-size bytes in. */
const SOURCE_NOTE = /^\[Image: source: (.+?)(?:, original \d+x\d+, displayed at .*)?\]\s*$/;

/** What Claude Code puts in place of a result that is too long. */
const OVERFLOW_NOTE =
  /^Error: result \(.*?\) exceeds maximum allowed tokens\. Output has been saved to (.+)\.$/m;

/** About Claude Code's own limit for a result: what remains of an overflowed one must fit it. */
const MAX_TEXT_LENGTH = 60_000;

/** A result with more is a page's assets or a gallery, not a screenshot. */
const MAX_EMBEDDED = 8;

const blocksSchema = z.array(z.looseObject({}));

const textIn = (block: object | undefined): string | undefined => textBlockSchema.safeParse(block).data?.text;

/** The blocks of an embedded image, or nothing where it has to stay text. */
async function liftImage({ admit }: Handling, { base64 }: Embedded): Promise<object[] | undefined> {
  const admission = await admit({ base64, origin: { way: 'mcp' } });
  if (admission.id === undefined) return undefined;
  const media_type = `image/${sniffFormat(Buffer.from(base64, 'base64'))}`;
  return blocksFor(admission, { type: 'image', source: { type: 'base64', media_type, data: base64 } });
}

async function gateText(handling: Handling, block: object, text: string): Promise<object[]> {
  const embedded = embeddedImages(text);
  if (embedded.length > MAX_EMBEDDED) return [block];
  const lifted = await Promise.all(embedded.map((image) => liftImage(handling, image)));
  let [rest, from, count] = ['', 0, 0];
  for (const [index, { start, end }] of embedded.entries()) {
    if (!lifted[index]) continue;
    rest += `${text.slice(from, start)}(image ${++count}, below)`;
    from = end;
  }
  return count === 0
    ? [block]
    : [textBlock(rest + text.slice(from)), ...lifted.flatMap((blocks) => blocks ?? [])];
}

async function gateBlocks(handling: Handling, blocks: readonly object[]): Promise<object[]> {
  const sourceAfter = (index: number) =>
    imageBlockSchema.safeParse(blocks[index]).success
      ? SOURCE_NOTE.exec(textIn(blocks[index + 1]) ?? '')
      : null;
  const gated = blocks.map(async (block, index) => {
    if (sourceAfter(index - 1)) return [];
    const text = textIn(block);
    if (text !== undefined) return gateText(handling, block, text);
    const image = imageBlockSchema.safeParse(block).data;
    if (!image) return [block];

    const source = sourceAfter(index);
    const path = sessionFile(handling.conversation.transcriptPath, source?.[1]);
    const admission = await handling.admit({
      base64: image.source.data,
      original: path ? { path } : undefined,
      origin: { way: 'mcp' },
    });
    // The path stays; the factor in Claude Code's note was for its own copy.
    const hostNote = keepsOriginal(admission)
      ? blocks.slice(index + 1, index + 2)
      : [textBlock(`[Image: source: ${source?.[1]}]`)];
    return [...blocksFor(admission, block), ...(source ? hostNote : [])];
  });
  return (await Promise.all(gated)).flat();
}

const textLength = (blocks: readonly object[]): number =>
  blocks.reduce((total: number, block) => total + (textIn(block)?.length ?? 0), 0);

/** An overflowed result comes back only if it is short enough once its images are out of the text. */
function overflowedBlocks({ conversation }: Handling, response: string): object[] | undefined {
  const saved = readSessionText(conversation.transcriptPath, OVERFLOW_NOTE.exec(response)?.[1]);
  if (saved === undefined) return undefined;
  const imageLength = embeddedImages(saved).reduce((total, { start, end }) => total + end - start, 0);
  return saved.length - imageLength <= MAX_TEXT_LENGTH ? [textBlock(saved)] : undefined;
}

export async function gateMcpResult(handling: Handling): Promise<Replacement> {
  const { response } = handling.call;
  const overflowed = typeof response === 'string' ? overflowedBlocks(handling, response) : undefined;
  const blocks =
    overflowed ??
    (typeof response === 'string' ? [textBlock(response)] : blocksSchema.safeParse(response).data);
  if (!blocks) return AS_IT_IS;
  const gated = await gateBlocks(handling, blocks);
  const same = gated.length === blocks.length && gated.every((block, index) => block === blocks[index]);
  return same || (overflowed && textLength(gated) > MAX_TEXT_LENGTH)
    ? AS_IT_IS
    : { response: gated, context: '' };
}

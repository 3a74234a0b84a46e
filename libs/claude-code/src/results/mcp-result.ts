import { textBlock } from '@imagegate/gateway';
import {
  parseMcpResult,
  textIn,
  TRUNCATION_NOTE,
  type ImageItem,
  type McpItem,
  type SavedItem,
} from './mcp-blocks.ts';
import { gateImage, gateSaved, serverBytes } from './mcp-image.ts';
import { endsInCopy, planTexts } from './mcp-text-plan.ts';
import { gateText } from './mcp-text.ts';
import { AS_IT_IS, type GatedCall, type ResultEdit } from './tool-call.ts';

/** In place of Claude Code's advice to page through a result that was only long for its base64. */
const CUT_IN_COPY = '[Claude Code cut the JSON above inside that base64. Any fields after it are missing.]';

/** For a result that comes back from a file: about Claude Code's own limit, with room for notes. */
const MAX_RESTORED_LENGTH = 60_000;

const textLength = (blocks: readonly object[]): number =>
  blocks.reduce((total: number, block) => total + (textIn(block)?.length ?? 0), 0);

export async function gateMcpResult(gated: GatedCall): Promise<ResultEdit> {
  const { items, overflowPath } = parseMcpResult(gated.call.response, gated.conversation.transcriptPath);
  const textItems = items.filter((item) => item.kind === 'text');
  const texts = textItems.map(({ text }) => text);
  const edits = new Map<McpItem, readonly object[] | undefined>();
  const shown: (ImageItem | SavedItem)[] = [];

  await Promise.all(
    items.map(async (item) => {
      if (item.kind !== 'image' && item.kind !== 'saved') return;
      const { blocks, admitted } = await (item.kind === 'image'
        ? gateImage(gated, item, texts.join('\n'))
        : gateSaved(gated, item));
      edits.set(item, blocks);
      if (admitted) shown.push(item);
    }),
  );

  let originals: string[] | undefined;
  const hasImageBlock = items.some(({ kind }) => kind === 'image');
  const plans =
    planTexts({
      texts,
      isShown: (base64) =>
        (originals ??= shown.map((item) => serverBytes(item).toString('base64'))).some((one) =>
          one.startsWith(base64),
        ),
      host: overflowPath ? 'moved' : hasImageBlock ? 'done' : 'cuts-long',
    }) ?? [];
  for (const [at, plan] of plans.entries()) {
    const isStaleAdvice = TRUNCATION_NOTE.test(plan.text) && plans.some(endsInCopy);
    edits.set(
      textItems[at]!,
      isStaleAdvice ? [textBlock(CUT_IN_COPY)] : await gateText(gated, plan, overflowPath),
    );
  }

  const blocks = items.flatMap((item) => edits.get(item) ?? item.blocks);
  const given = new Set(items.flatMap((item) => item.blocks));
  if (blocks.every((block) => given.has(block))) return AS_IT_IS;
  if (!overflowPath || textLength(blocks) <= MAX_RESTORED_LENGTH) return { response: blocks, context: '' };
  // The text stays in its file, and only the images that Claude Code had saved come with the note on that.
  const saved = items.flatMap((item) => (item.kind === 'saved' ? (edits.get(item) ?? []) : []));
  return saved.length > 0
    ? { response: [textBlock(String(gated.call.response)), ...saved], context: '' }
    : AS_IT_IS;
}

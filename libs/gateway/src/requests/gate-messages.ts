import * as z from 'zod/mini';
import { admit } from '../admission/admit.ts';
import type { CallOptions, Message, Origin, ViewOptions } from '../contract.ts';
import { openSentLog } from '../conversation/sent-log.ts';
import type { Gate } from '../gate.ts';
import { blocksFor, imageBlockSchema, keepsOriginal, textBlockSchema } from '../host/blocks.ts';

const toolUseSchema = z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string() });

const toolResultSchema = z.looseObject({
  type: z.literal('tool_result'),
  tool_use_id: z.string(),
  content: z.array(z.looseObject({})),
});

const textOf = ({ content }: Message): string =>
  typeof content === 'string'
    ? content
    : content.flatMap((block) => textBlockSchema.safeParse(block).data?.text ?? []).join('\n');

export async function gateMessages<Item extends Message>(
  gate: Gate,
  messages: readonly Item[],
  { model, signal }: CallOptions & Pick<ViewOptions, 'model'>,
): Promise<Item[]> {
  const replay = openSentLog(gate.store, {});
  const toolNames = new Map<string, string>();
  let question = '';

  async function gateBlock(block: object, origin: Origin): Promise<object[]> {
    const use = toolUseSchema.safeParse(block).data;
    if (use) toolNames.set(use.id, use.name);
    const result = toolResultSchema.safeParse(block).data;
    if (result)
      return [
        {
          ...result,
          content: await gateBlocks(result.content, { way: 'sdk', tool: toolNames.get(result.tool_use_id) }),
        },
      ];
    const picture = imageBlockSchema.safeParse(block).data;
    if (!picture) return [block];

    signal?.throwIfAborted();
    const image = { bytes: Buffer.from(picture.source.data, 'base64') };
    const admission = await admit(gate, {
      image,
      origin,
      conversation: { model, question },
      options: { signal },
      replay,
    });
    const blocks = blocksFor(admission, block);
    // A cache breakpoint stays at the end of what the image became.
    const { cache_control } = picture;
    return cache_control && !keepsOriginal(admission)
      ? blocks.with(-1, { ...blocks.at(-1), cache_control })
      : blocks;
  }

  async function gateBlocks(blocks: readonly object[], origin: Origin): Promise<object[]> {
    const gated: object[] = [];
    for (const block of blocks) gated.push(...(await gateBlock(block, origin)));
    return gated;
  }

  const gated: Item[] = [];
  for (const message of messages) {
    if (message.role === 'user') question = textOf(message) || question;
    const { content } = message;
    gated.push(
      typeof content === 'string'
        ? message
        : { ...message, content: await gateBlocks(content, { way: 'paste' }) },
    );
  }
  return gated;
}

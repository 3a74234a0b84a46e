/** As much of a Messages API block as the tests look at. */
export interface Block {
  readonly type: string;
  readonly text?: string;
  readonly source?: { readonly media_type: string; readonly data: string };
  readonly content?: string | readonly Block[];
  readonly tool_use_id?: string;
  readonly is_error?: boolean;
}

/** A request that reached the stand-in API. */
export interface ApiRequest {
  readonly model: string;
  readonly system?: string | readonly Block[];
  readonly messages: readonly { readonly role: string; readonly content: string | readonly Block[] }[];
  readonly tools?: readonly { readonly name: string }[];
  readonly stream?: boolean;
  /** The size of its body. */
  readonly bytes: number;
}

/** A request, one of its messages, or one of its tool results. */
type Holder = Pick<ApiRequest, 'messages'> | Pick<Block, 'content'>;

const asBlocks = (content: Block['content'] = []): readonly Block[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

/** Every block, with the content of tool results in their place. */
export function blocksOf(holder: Holder): Block[] {
  if ('messages' in holder) return holder.messages.flatMap(blocksOf);
  return asBlocks(holder.content).flatMap((block) =>
    block.type === 'tool_result' ? blocksOf(block) : block,
  );
}

export const imagesOf = (holder: Holder): Buffer[] =>
  blocksOf(holder).flatMap(({ type, source }) =>
    type === 'image' && source ? Buffer.from(source.data, 'base64') : [],
  );

export const textOf = (holder: Holder): string =>
  blocksOf(holder)
    .flatMap((block) => block.text ?? [])
    .join('\n');

/** The tool results, in the order in which the script made the calls. */
export const resultsOf = (request: ApiRequest): Block[] =>
  request.messages
    .flatMap((message) => asBlocks(message.content))
    .filter((block) => block.type === 'tool_result')
    .sort((a, b) => String(a.tool_use_id).localeCompare(String(b.tool_use_id)));

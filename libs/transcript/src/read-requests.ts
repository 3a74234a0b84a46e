import { isSubagentTranscript } from './agent-path.ts';
import { extend, type Branch } from './branch.ts';
import { sentImages, type SentImage } from './image-slots.ts';
import { asRow, tokensOf, type Block } from './row.ts';
import { sentTexts, type SentText } from './row-texts.ts';
import { streamRows, type ReadListeners } from './stream-rows.ts';

/** Past this many, Claude Code leaves the oldest images out of a request. */
const HOST_IMAGE_LIMIT = 100;

export interface PastImage extends SentImage {
  /** The same in a copy of the conversation, such as a fork. */
  readonly key: string;
  readonly tool?: string;
  readonly path?: string;
}

/** One request to the model. A last one with no tokens carries the images that got no answer. */
export interface PastRequest {
  /** The same in a copy of the conversation. */
  readonly id?: string;
  readonly model?: string;
  /** Cached input included. */
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** The images that were new in it. */
  readonly arrived: readonly PastImage[];
  /** The texts that came with them. */
  readonly texts: readonly SentText[];
  /** The keys of all the images in it. */
  readonly carried: readonly string[];
}

const keyOf = (uuid: string, index: number): string => `${uuid}#${index}`;

const keysIn = ({ steps }: Branch): string[] =>
  steps
    .flatMap(({ uuid, images = [] }) => images.map((_, index) => keyOf(uuid, index)))
    .slice(-HOST_IMAGE_LIMIT);

/** Streams a transcript as the requests that were made. */
export async function* readRequests(path: string, listeners?: ReadListeners): AsyncGenerator<PastRequest> {
  const subagent = isSubagentTranscript(path);
  const calls = new Map<string | undefined, Block>();
  let branch: Branch = { steps: [] };
  let arrived: PastImage[] = [];
  let texts: SentText[] = [];
  // A reply is written as one row for each of its blocks, and the last has the final count.
  let latest: PastRequest | undefined;

  for await (const { value, line } of streamRows(path, listeners)) {
    const row = asRow(value);
    if (!row || (row.isSidechain && !subagent)) continue;
    const { uuid = `${path}:${line}`, message } = row;
    if (row.uuid || row.type === 'user') branch = extend(branch, { ...row, uuid });
    for (const block of message?.content ?? []) if (block.type === 'tool_use') calls.set(block.id, block);
    for (const [index, image] of sentImages(row).entries()) {
      const call = calls.get(image.toolUseId);
      const file = call?.input?.file_path ?? row.attachment?.filename;
      arrived.push({ ...image, key: keyOf(uuid, index), tool: call?.name, path: file });
    }
    if (arrived.length > 0) texts.push(...sentTexts(row));
    if (row.type !== 'assistant' || !message?.usage || row.isApiErrorMessage) continue;
    if (message.id && message.id === latest?.id) {
      latest = { ...latest, ...tokensOf(row) };
      continue;
    }
    if (latest) yield latest;
    latest = {
      id: message.id,
      model: message.model,
      ...tokensOf(row),
      arrived,
      texts,
      carried: keysIn(branch),
    };
    [arrived, texts] = [[], []];
  }
  if (latest) yield latest;
  if (arrived.length > 0)
    yield { model: latest?.model, inputTokens: 0, outputTokens: 0, arrived, texts, carried: [] };
}

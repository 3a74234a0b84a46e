import type { Row } from './row.ts';

type Fields = Record<string, unknown>;

/** One copy of an image in a parsed row. Its methods change the row in place. */
export interface ImageSlot {
  /** Base64. */
  readonly data: string;
  readonly mediaType: string;
  replace(data: string, mediaType: string): void;
  /** Leaves text in the shape that Claude Code expects in this place. */
  drop(note: string): void;
}

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const textAt = (fields: Fields, key: string): string => (typeof fields[key] === 'string' ? fields[key] : '');

function become(node: Fields, fields: Fields): void {
  for (const key of Object.keys(node)) delete node[key];
  Object.assign(node, fields);
}

const slotAt = (fields: Fields, dataKey: string, typeKey: string, drop: ImageSlot['drop']): ImageSlot => ({
  data: textAt(fields, dataKey),
  mediaType: textAt(fields, typeKey),
  replace: (data, mediaType) => Object.assign(fields, { [dataKey]: data, [typeKey]: mediaType }),
  drop,
});

const textFile = (content: string) => ({ filePath: '', content, numLines: 1, startLine: 1, totalLines: 1 });

function bashSlot(result: Fields): ImageSlot | undefined {
  const stdout = textAt(result, 'stdout');
  const [prefix, mediaType] = /^data:([^;,]+);base64,/.exec(stdout) ?? [];
  if (!prefix || !mediaType) return undefined;
  return {
    data: stdout.slice(prefix.length).trim(),
    mediaType,
    replace: (data, type) => Object.assign(result, { stdout: `data:${type};base64,${data}` }),
    drop: (note) => Object.assign(result, { stdout: note, isImage: false }),
  };
}

/** The image in an API block, a Read result, a notebook cell's output or a Bash result. */
function slotOf(node: Fields): ImageSlot | undefined {
  const { type, source, file, image } = node;
  const toText = (text: string) => become(node, { type: 'text', text });
  if (type === 'image' && isFields(source))
    return source['type'] === 'base64' ? slotAt(source, 'data', 'media_type', toText) : undefined;
  if (type === 'image' && isFields(file))
    return slotAt(file, 'base64', 'type', (note) => become(node, { type: 'text', file: textFile(note) }));
  if (isFields(image) && 'image_data' in image)
    return slotAt(image, 'image_data', 'media_type', (note) =>
      Object.assign(node, { image: undefined, text: `${textAt(node, 'text')}\n${note}`.trim() }),
    );
  return node['isImage'] === true ? bashSlot(node) : undefined;
}

/** Every image in `value`, at any depth. What the model passed to a tool is not searched. */
export function imageSlots(value: unknown): ImageSlot[] {
  if (!isFields(value) || value['type'] === 'tool_use') return [];
  const slot = slotOf(value);
  return slot ? [slot] : Object.values(value).flatMap(imageSlots);
}

export interface SentImage extends Pick<ImageSlot, 'data' | 'mediaType'> {
  readonly toolUseId?: string;
  readonly way: 'paste' | 'mention' | 'tool';
}

/** The images that a row puts in front of the model, leaving out the copies kept for display and for logging. */
export function sentImages({ type, message, attachment }: Row): SentImage[] {
  const sent = (value: unknown, way: SentImage['way'], toolUseId?: string) =>
    imageSlots(value).map(({ data, mediaType }) => ({ data, mediaType, way, toolUseId }));
  if (type === 'attachment')
    return [...sent(attachment?.prompt, 'paste'), ...sent(attachment?.content, 'mention')];
  const blocks = type === 'user' ? (message?.content ?? []) : [];
  return blocks.flatMap((block) => sent(block, block.tool_use_id ? 'tool' : 'paste', block.tool_use_id));
}

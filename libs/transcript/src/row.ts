import * as z from 'zod/mini';

/** The format is Claude Code's own and changes with it, so a field of another shape counts as absent. */
const lenient = <Schema extends z.ZodMiniType>(schema: Schema) => z.catch(z.optional(schema), undefined);

const text = lenient(z.string());
const flag = lenient(z.boolean());
const count = lenient(z.number());

const blockSchema = z.looseObject({
  type: text,
  text,
  id: text,
  name: text,
  input: lenient(z.object({ file_path: text })),
  tool_use_id: text,
});

const content = z.catch(
  z.union([
    z.array(blockSchema),
    z.pipe(
      z.string(),
      z.transform((words): Block[] => [{ type: 'text', text: words }]),
    ),
  ]),
  [],
);

const rowSchema = z.object({
  type: text,
  subtype: text,
  uuid: text,
  parentUuid: lenient(z.nullable(z.string())),
  timestamp: text,
  isSidechain: flag,
  isMeta: flag,
  isCompactSummary: flag,
  isApiErrorMessage: flag,
  lastPrompt: text,
  message: lenient(
    z.object({
      id: text,
      model: text,
      content,
      usage: lenient(
        z.object({
          input_tokens: count,
          cache_creation_input_tokens: count,
          cache_read_input_tokens: count,
          output_tokens: count,
        }),
      ),
    }),
  ),
  attachment: lenient(
    z.object({
      type: text,
      commandMode: text,
      toolUseID: text,
      filename: text,
      prompt: content,
      content: z.optional(z.unknown()),
    }),
  ),
  compactMetadata: lenient(z.object({ preservedMessages: z.object({ uuids: z.array(z.string()) }) })),
});

export type Block = z.infer<typeof blockSchema>;
export type Row = z.infer<typeof rowSchema>;

const decoder = new TextDecoder();

/** Nothing, for a line that is blank, half written or not JSON. */
export function parseLine(line: Uint8Array): unknown {
  try {
    return JSON.parse(decoder.decode(line));
  } catch {
    return undefined;
  }
}

export const asRow = (value: unknown): Row | undefined => rowSchema.safeParse(value).data;

export const parseRow = (line: Uint8Array): Row | undefined => asRow(parseLine(line));

export const isCompaction = (row: Row): boolean => row.subtype === 'compact_boundary';

/** What the request behind an assistant row held, cached or not, and what came back. */
export function tokensOf({ message }: Row): { inputTokens: number; outputTokens: number } {
  const {
    input_tokens: fresh = 0,
    cache_creation_input_tokens: written = 0,
    cache_read_input_tokens: cached = 0,
    output_tokens: outputTokens = 0,
  } = message?.usage ?? {};
  return { inputTokens: fresh + written + cached, outputTokens };
}

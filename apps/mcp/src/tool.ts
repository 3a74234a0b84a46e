import type { Conversation, Gateway, Picture } from '@imagegate/gateway';
import type { ContentBlock } from '@modelcontextprotocol/sdk/types.js';
import type * as z from 'zod';

export interface Call {
  readonly gateway: Gateway;
  readonly signal: AbortSignal;
  /** The real path of a file that the tools may open. Rejects for any other. */
  readonly allowed: (path: string) => Promise<string>;
  readonly conversation: () => Conversation;
  readonly toolUseId: string | undefined;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  /** Sent with every request, so every word counts. */
  readonly description: string;
  readonly input: Input;
  /** Whether it may call the describer. */
  readonly openWorld?: boolean;
  /** What it throws becomes an error result. */
  run(this: void, args: z.infer<Input>, call: Call): Promise<ContentBlock[]>;
}

export const defineTool = <Input extends z.ZodObject>(tool: Tool<Input>): Tool<Input> => tool;

/** Pictures as image blocks, then the words about them. */
export const contentOf = (
  pictures: readonly Pick<Picture, 'bytes' | 'mediaType'>[],
  text: string,
): ContentBlock[] => [
  ...pictures.map(
    ({ bytes, mediaType }) =>
      ({ type: 'image', mimeType: mediaType, data: Buffer.from(bytes).toString('base64') }) as const,
  ),
  ...(text ? [{ type: 'text', text } as const] : []),
];

import * as z from 'zod/mini';
import type { Row } from './row.ts';

/** A text that went to the model, with the tool call that it belongs to. */
export interface SentText {
  readonly text: string;
  readonly toolUseId?: string;
}

const resultSchema = z.object({ content: z.array(z.object({ text: z.optional(z.string()) })) });
const contextSchema = z.array(z.string());

const mentionSchema = z.object({
  file: z.object({
    dimensions: z.object({
      originalWidth: z.number(),
      originalHeight: z.number(),
      displayWidth: z.number(),
      displayHeight: z.number(),
    }),
  }),
});

/** An `@` image has its sizes in fields, where every other has them in a note. */
function mentionNote(content: unknown): string[] {
  const sizes = mentionSchema.safeParse(content).data?.file.dimensions;
  return sizes
    ? [
        `[Image: original ${sizes.originalWidth}x${sizes.originalHeight}, displayed at ${sizes.displayWidth}x${sizes.displayHeight}.]`,
      ]
    : [];
}

/** The texts that a row puts beside its images or an earlier row's: its own, a result's, and what a hook added. */
export function sentTexts({ type, message, attachment }: Row): SentText[] {
  if (type === 'attachment') {
    const texts = contextSchema.safeParse(attachment?.content).data ?? mentionNote(attachment?.content);
    return texts.map((text) => ({ text, toolUseId: attachment?.toolUseID }));
  }
  return (type === 'user' ? (message?.content ?? []) : []).flatMap((block) =>
    (resultSchema.safeParse(block).data?.content ?? [block]).flatMap(({ text }) =>
      text ? { text, toolUseId: block.tool_use_id } : [],
    ),
  );
}

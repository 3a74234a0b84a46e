import * as z from 'zod/mini';

const text = z.optional(z.string());

const sessionSchema = z.object({
  root: text,
  cwd: text,
  sessionId: text,
  agentId: text,
  transcriptPath: text,
  model: text,
  question: text,
});

const common = {
  id: z.number(),
  session: z._default(sessionSchema, {}),
  /** Whether the caller answers describing requests. Otherwise the policy's back end does. */
  describes: z.optional(z.boolean()),
};

const call = {
  ...common,
  tool: z.string(),
  input: z.unknown(),
  response: z.optional(z.unknown()),
  toolUseId: text,
};
const attached = { ...common, base64: z.string(), source: text, tool: text };

export const requestSchema = z.discriminatedUnion('op', [
  z.object({ op: z.literal('check'), ...common, path: z.string() }),
  z.object({ op: z.literal('tool'), ...call }),
  z.object({ op: z.literal('file'), ...call }),
  z.object({ op: z.literal('mention'), ...common, path: z.string(), defer: z.optional(z.boolean()) }),
  z.object({ op: z.literal('delivery'), ...common }),
  z.object({ op: z.literal('inline'), ...attached }),
  z.object({ op: z.literal('hold'), ...attached }),
  z.object({ op: z.literal('save'), ...attached, mention: z.optional(z.boolean()) }),
  z.object({ op: z.literal('command'), ...common, args: z.string() }),
]);

export type Request = z.infer<typeof requestSchema>;

/** The caller's answer to a describing request. */
export const answerSchema = z.object({
  ask: z.number(),
  error: text,
  result: z.optional(
    z.object({
      text: z.string(),
      stopReason: text,
      usage: z.optional(z.object({ inputTokens: z.number(), outputTokens: z.number() })),
    }),
  ),
});

export type Answer = z.infer<typeof answerSchema>;

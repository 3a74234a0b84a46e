import {
  quoted,
  type Admission,
  type CallOptions,
  type Conversation,
  type Gateway,
  type ImageInput,
} from '@imagegate/gateway';
import { digest } from '@imagegate/gateway/store';
import { basename } from 'node:path';
import { gateBashImage } from './bash-result.ts';
import { gateNotebook, gatePdfPages } from './document-result.ts';
import { gateMcpResult } from './mcp-result.ts';
import { closerLook, gateReadImage, readInputSchema, readReplacement } from './read-result.ts';
import { saveForModel } from '../session/session-files.ts';
import { AS_IT_IS, lines, type Found, type Handling, type Replacement, type ToolCall } from './tool-call.ts';

export interface GatedResult extends Replacement {
  readonly admissions: readonly Admission[];
}

/** Makes a frontend's function out of the code for one kind of call. */
const gating =
  (replace: (handling: Handling) => Promise<Replacement>) =>
  async (
    gateway: Gateway,
    call: ToolCall,
    conversation: Conversation,
    { signal }: CallOptions = {},
  ): Promise<GatedResult> => {
    const admissions: Admission[] = [];
    const { tool, toolUseId, frontend } = call;
    async function admit({ base64, original, origin, options }: Found): Promise<Admission> {
      const hostBytes = base64 === undefined ? undefined : Buffer.byteLength(base64, 'base64');
      const send = (image: ImageInput) =>
        gateway.admit(image, { ...origin, tool, toolUseId, frontend, hostBytes }, conversation, {
          ...options,
          signal,
        });
      const sendCopy = () => send({ bytes: Buffer.from(base64 ?? '', 'base64') });
      let admission = await (original ? send(original) : sendCopy());
      // What Claude Code could open must not be lost because the gate could not.
      if (admission.outcome === 'refused' && original && base64 && !options?.part && !options?.frame)
        admission = await sendCopy();
      admissions.push(admission);
      return admission;
    }
    return { ...(await replace({ call, conversation, admit })), admissions };
  };

/** Claude Code gathers the added context of parallel calls after all their results, in the order of finishing. */
const naming = (path: string, replacement: Replacement): Replacement =>
  replacement.context
    ? { ...replacement, context: `${quoted(basename(path))}: ${replacement.context}` }
    : replacement;

/** Applies the policy to the images in a result of Read, Bash or an MCP tool. */
export const gateToolResult = gating(async (handling) => {
  const { tool, input } = handling.call;
  if (tool === 'Bash') return gateBashImage(handling);
  if (tool.startsWith('mcp__')) return gateMcpResult(handling);
  const read = tool === 'Read' ? readInputSchema.safeParse(input).data : undefined;
  if (!read) return AS_IT_IS;
  const path = read.file_path;
  return naming(
    path,
    (await gatePdfPages(handling, path)) ??
      (await gateNotebook(handling, path)) ??
      (await gateReadImage(handling, read)),
  );
});

async function admitFile({ call, admit }: Handling) {
  const read = readInputSchema.parse(call.input);
  const path = read.file_path;
  return {
    path,
    admission: await admit({ original: { path }, origin: { way: 'read', path }, options: closerLook(read) }),
  };
}

/** A Read result for a file that Claude Code won't open itself. The caller must know that the Read is permitted. */
export const gateFileRead = gating(async (handling) => {
  const { path, admission } = await admitFile(handling);
  return readReplacement(admission, path);
});

/** The same where only text can be added: the views are saved where the model may Read them. */
export const gateFailedRead = gating(async (handling) => {
  const { transcriptPath } = handling.conversation;
  if (!transcriptPath) return AS_IT_IS;
  const { id, pictures, text } = (await admitFile(handling)).admission;
  const copies = pictures.map(({ bytes, mediaType }) =>
    quoted(
      saveForModel(
        transcriptPath,
        `${id}-${digest(bytes).slice(0, 6)}.${mediaType.replace('image/', '')}`,
        bytes,
      ),
    ),
  );
  return {
    context: lines(
      copies.length > 0 && `The file is an image after all. Read the converted copy: ${copies.join(', ')}`,
      text,
    ),
  };
});

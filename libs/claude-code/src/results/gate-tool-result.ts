import {
  quoted,
  sniffFormat,
  type Admission,
  type CallOptions,
  type Conversation,
  type Gateway,
  type ImageInput,
} from '@imagegate/gateway';
import { openStore, readItem } from '@imagegate/gateway/store';
import { basename } from 'node:path';
import { gateBashImage } from './bash-result.ts';
import { answerFailedRead, gateBinaryText, readInHostsPlace } from './file-read.ts';
import { gateMcpResult } from './mcp-result.ts';
import { gateNotebook } from './notebook-result.ts';
import { gatePdfPages } from './pdf-result.ts';
import { gateReadImage } from './read-result.ts';
import { readInputSchema } from './read-shapes.ts';
import {
  AS_IT_IS,
  lines,
  type GatedCall,
  type ResultEdit,
  type ResultImage,
  type ToolCall,
} from './tool-call.ts';

export interface GatedResult extends ResultEdit {
  readonly admissions: readonly Admission[];
}

const picturesFrom =
  (gateway: Gateway): GatedCall['picturesOf'] =>
  ({ outcome, id, pictures }) => {
    if (outcome !== 'untouched' || !id) return pictures;
    const bytes = readItem(openStore(gateway.policy().policy), 'originals', id);
    // Only a format that the API takes is left untouched.
    return bytes
      ? [{ bytes, mediaType: `image/${sniffFormat(bytes) as 'png' | 'jpeg' | 'webp' | 'gif'}` }]
      : [];
  };

/** Claude Code fills in what is missing from a file that is cut short, and its copy looks whole. */
const withRefusal = (ofCopy: Admission, refusal: Admission): Admission =>
  ofCopy.outcome === 'refused'
    ? refusal
    : { ...ofCopy, text: lines(refusal.text, 'This is what Claude Code made of it.', ofCopy.text) };

/** Makes a frontend's function out of the code for one kind of call. */
const gating =
  (edit: (gated: GatedCall) => Promise<ResultEdit>) =>
  async (
    gateway: Gateway,
    call: ToolCall,
    conversation: Conversation,
    callOptions: CallOptions = {},
  ): Promise<GatedResult> => {
    const admissions: Admission[] = [];
    const { tool, toolUseId, frontend } = call;
    async function admit({ base64 = '', original, origin, options }: ResultImage): Promise<Admission> {
      const hostBytes = Buffer.byteLength(base64, 'base64');
      const send = (image: ImageInput) =>
        gateway.admit(image, { ...origin, tool, toolUseId, frontend, hostBytes }, conversation, {
          ...options,
          ...callOptions,
        });
      const sendCopy = () => send({ bytes: Buffer.from(base64, 'base64') });
      const first = await (original ? send(original) : sendCopy());
      // What Claude Code could open must not be lost because the gate could not.
      const hasFallback =
        first.outcome === 'refused' && original && base64 && !options?.part && !options?.frame;
      const admission = hasFallback ? withRefusal(await sendCopy(), first) : first;
      admissions.push(admission);
      return admission;
    }
    return { ...(await edit({ call, conversation, admit, picturesOf: picturesFrom(gateway) })), admissions };
  };

/** Claude Code gathers the added context of parallel calls after all their results, in the order of finishing. */
const naming = (path: string, edit: ResultEdit): ResultEdit =>
  edit.context ? { ...edit, context: `${quoted(basename(path))}: ${edit.context}` } : edit;

/** Applies the policy to the images in a result of Read, Bash or an MCP tool. */
export const gateToolResult = gating(async (gated) => {
  const { tool, input } = gated.call;
  if (tool === 'Bash') return gateBashImage(gated);
  if (tool.startsWith('mcp__')) return gateMcpResult(gated);
  const read = tool === 'Read' ? readInputSchema.safeParse(input).data : undefined;
  if (!read) return AS_IT_IS;
  return naming(
    read.file_path,
    (await gateReadImage(gated, read)) ??
      (await gatePdfPages(gated, read)) ??
      (await gateNotebook(gated, read)) ??
      (await gateBinaryText(gated, read)),
  );
});

/** A Read result for a file that Claude Code won't show itself. The caller must know that the Read is permitted. */
export const gateFileRead = gating(async (gated) => {
  const read = readInputSchema.parse(gated.call.input);
  return naming(read.file_path, await readInHostsPlace(gated, read));
});

/** What to add to a Read that failed, where only text can be added. The call's `response` is the error. */
export const gateFailedRead = gating(async (gated) => {
  const read = readInputSchema.parse(gated.call.input);
  return naming(read.file_path, await answerFailedRead(gated, read));
});

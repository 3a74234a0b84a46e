import {
  blocksFor,
  keepsOriginal,
  readImageFile,
  type Admission,
  type AdmitOptions,
} from '@imagegate/gateway';
import { isCopyOf } from '@imagegate/gateway/images';
import type { Attached, Block } from '../plugin/hooks/protocol.ts';
import { modeFor, type Input, type Job, type Output } from './job.ts';
import { AS_MENTION, savePicture, saveViews } from './saved-views.ts';

/** A copy this large was probably cut to 2000 px or just under by Claude Code, so it says little about its original. */
const HOST_EDGE = 1990;

/** The full-size file, while it still holds the picture that was pasted. */
async function readSource({ session }: Job, source: string, copy: Buffer): Promise<Uint8Array | undefined> {
  try {
    const { bytes } = await readImageFile(source);
    // Claude Code saves a clipboard's image in a folder named for the session, and never writes it again.
    const isHostsOwn = source.split(/[\\/]/).at(-3) === session.sessionId;
    return isHostsOwn || (await isCopyOf(copy, bytes)) ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/** Nothing, where the block should stay as Claude Code made it. */
async function admit(
  job: Job,
  { base64, source, tool }: Attached,
  options?: AdmitOptions,
): Promise<Admission | undefined> {
  const copy = Buffer.from(base64, 'base64');
  const origin = {
    way: tool ? 'mcp' : 'paste',
    tool,
    path: source,
    frontend: 'mod',
    hostBytes: copy.length,
  } as const;
  if (modeFor(job, origin) === 'off') return undefined;
  const send = (bytes: Uint8Array) =>
    job.gateway.admit({ bytes }, origin, job.session, { whole: true, ...options });
  const original = source === undefined ? undefined : await readSource(job, source, copy);
  let admission = await send(original ?? copy);
  if (admission.outcome === 'refused' && original) admission = await send(copy);
  // What the user attached is not taken away because the gate can't open it.
  if (admission.outcome === 'refused') return undefined;
  job.admissions.push(admission);
  return keepsOriginal(admission) ? undefined : admission;
}

export function deliveryOf(job: Job): Output<'delivery'> {
  return {
    delivery: job.gateway.policy().policy.delivery,
    describes: modeFor(job, { way: 'paste' }) === 'proxy',
  };
}

export async function inlinePaste(job: Job, image: Input<'inline'>): Promise<Output<'inline'>> {
  const admission = await admit(job, image);
  return { blocks: admission && (blocksFor(admission, {}) as Block[]) };
}

/** Saves a paste whose block is to be dropped, so that no later failure loses it. Without a path, the block stays. */
export async function holdPaste(job: Job, { base64 }: Input<'hold'>): Promise<Output<'hold'>> {
  const bytes = Buffer.from(base64, 'base64');
  const foreseen = await job.gateway.foresee({ bytes }, { way: 'paste' }, job.session).catch(() => undefined);
  if (!foreseen?.original) return {};
  const { width, height, format } = foreseen.original;
  const staysAsItIs = foreseen.outcome === 'untouched' && Math.max(width, height) < HOST_EDGE;
  return staysAsItIs ? {} : { path: savePicture(job, 'pasted', bytes, format) };
}

export async function savePaste(job: Job, image: Input<'save'>): Promise<Output<'save'>> {
  const admission = await admit(job, image, image.mention ? AS_MENTION : undefined);
  return admission ? saveViews(job, admission) : { paths: [], text: '' };
}

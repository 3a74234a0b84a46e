import { openGateway, gateFileRead, gateToolResult } from '@imagegate/claude-code';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import * as z from 'zod/mini';
import type { Input, Job, Output } from './job.ts';
import { isSavedView } from './saved-views.ts';

const readSchema = z.looseObject({ file_path: z.string() });

/** Claude Code finds a file from the shell's folder or from `~`, and the gateway from the project's. */
function readInput({ session, root }: Job, { tool, input }: Input<'tool'>) {
  const read = tool === 'Read' ? readSchema.safeParse(input).data : undefined;
  return (
    read && {
      ...read,
      file_path: resolve(
        session.cwd ?? root,
        read.file_path.replace(/^~(?=[\\/])/, () => homedir()),
      ),
    }
  );
}

export async function gateTool(job: Job, use: Input<'tool'>): Promise<Output<'tool'>> {
  const read = readInput(job, use);
  const call = { ...use, input: read ?? use.input, response: use.response, frontend: 'mod' } as const;
  if (read && isSavedView(read.file_path)) {
    // This Read delivers a paste that has been gated. Entering it as shown makes the hook pass it too.
    const shown = openGateway({ cwd: job.root, policy: { rules: [{ mode: 'direct', deltas: false }] } });
    const { response, context } = await gateToolResult(shown, call, job.session);
    return { response, context };
  }
  const { response, context, admissions } = await gateToolResult(job.gateway, call, job.session);
  job.admissions.push(...admissions);
  return { response, context };
}

/** For a Read that is permitted, and that Claude Code won't or can't do itself. */
export async function gateFile(job: Job, use: Input<'file'>): Promise<Output<'file'>> {
  const call = { ...use, input: readInput(job, use), response: undefined, frontend: 'mod' } as const;
  const { response, context, admissions } = await gateFileRead(job.gateway, call, job.session);
  job.admissions.push(...admissions);
  const id = admissions[0]?.id;
  if (response !== undefined || !id) return { response, context };
  // It needs no change, and only its name stood in the way: favicon.ico is often a PNG.
  const [view] = (await job.gateway.view({ id })).pictures;
  const base64 = view && Buffer.from(view.bytes).toString('base64');
  return {
    response: view && {
      type: 'image',
      file: { base64, type: view.mediaType, originalSize: view.bytes.length },
    },
    context,
  };
}

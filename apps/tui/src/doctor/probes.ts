// Each probe pushes the example through a frontend's real entry point, and gives one line on what came back.
import { countTokens } from '@imagegate/gateway';
import { loadPolicy, TEXT_PRESETS, textPixels } from '@imagegate/gateway/policy';
import { pixelsOf } from '@imagegate/gateway/images';
import { copyFileSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { runProcess, type RunOptions } from '../run-process.ts';
import { grouped } from '../terminal/format.ts';
import { examplePath, VERSION } from '../this-package.ts';
import type { Frontend } from '../install/frontends.ts';

type Exchange = (input: readonly object[], until?: RunOptions['until']) => Promise<string>;

async function viewText(base64: string): Promise<string> {
  const view = await pixelsOf(Buffer.from(base64, 'base64'));
  return `the example came back at ${view.width}×${view.height}, ${grouped(countTokens(view))} tokens`;
}

const hookAnswer = z.object({
  hookSpecificOutput: z.object({ updatedToolOutput: z.object({ file: z.object({ base64: z.string() }) }) }),
});

async function probeHook(run: Exchange, path: string): Promise<string> {
  const bytes = readFileSync(path);
  const file = { base64: bytes.toString('base64'), type: 'image/png', originalSize: bytes.length };
  const call = { tool_name: 'Read', tool_input: { file_path: path }, tool_response: { type: 'image', file } };
  const output = await run([{ hook_event_name: 'PostToolUse', ...call }]);
  const { data } = hookAnswer.safeParse(JSON.parse(output || '{}'));
  if (!data) throw new Error(`the example went through unchanged ${output.slice(0, 300)}`.trim());
  return viewText(data.hookSpecificOutput.updatedToolOutput.file.base64);
}

const reply = z.object({
  id: z.optional(z.unknown()),
  result: z.optional(z.unknown()),
  error: z.optional(z.unknown()),
});

/** Sends JSON lines, and gives the result for the id 1. */
async function ask<Result>(
  run: Exchange,
  messages: readonly object[],
  schema: z.ZodMiniType<Result>,
): Promise<Result> {
  const isAnswer = (line: string) => /"id":\s*1\s*[,}]/.test(line) && !line.includes('"method"');
  const answerIn = (output: string) => output.split('\n').slice(0, -1).find(isAnswer);
  const line = answerIn(await run(messages, (output) => !!answerIn(output))) ?? '{}';
  const { result, error } = reply.parse(JSON.parse(line));
  const { data } = schema.safeParse(result);
  if (!data) throw new Error(`it answered ${JSON.stringify(error ?? result ?? 'nothing').slice(0, 300)}`);
  return data;
}

const probeWorker = async (run: Exchange, path: string): Promise<string> =>
  (await ask(run, [{ id: 1, op: 'check', path }], z.object({ summary: z.string() }))).summary;

async function probeServer(run: Exchange, path: string): Promise<string> {
  const hello = {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'doctor', version: VERSION },
  };
  const messages = [
    { id: 0, method: 'initialize', params: hello },
    { method: 'notifications/initialized' },
    { id: 1, method: 'tools/call', params: { name: 'view', arguments: { path } } },
  ].map((message) => ({ jsonrpc: '2.0', ...message }));
  const block = z.object({ data: z.optional(z.string()), text: z.optional(z.string()) });
  const { content } = await ask(run, messages, z.object({ content: z.array(block) }));
  const image = content.find((item) => item.data)?.data;
  if (!image) throw new Error(content[0]?.text ?? 'it gave no image');
  return viewText(image);
}

const PROBES = { hook: probeHook, mod: probeWorker, mcp: probeServer };

/**
 * Runs in direct mode with a store of its own, so it makes no paid call and counts no saving. Of the user's policy it takes
 * the text size alone, up to one at which the example is still a single view.
 */
export async function probe(frontend: Frontend, command: string, args: readonly string[]): Promise<string> {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'imagegate-doctor-')));
  const env = {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/^IMAGEGATE_|^CLAUDE_IMAGE_PROXY$/.test(name)),
    ),
    CLAUDE_PROJECT_DIR: cwd,
    IMAGEGATE_MODE: 'direct',
    IMAGEGATE_TEXT_SIZE: String(Math.min(textPixels(loadPolicy().policy.textSize), TEXT_PRESETS.exact)),
    IMAGEGATE_POLICY_FILE: join(cwd, 'policy.json'),
    IMAGEGATE_STORE_DIRECTORY: cwd,
  };
  const run: Exchange = (input, until) =>
    runProcess(command, args, {
      cwd,
      env,
      until,
      input: input.map((item) => `${JSON.stringify(item)}\n`).join(''),
    });
  try {
    const path = join(cwd, 'example.png');
    copyFileSync(examplePath(), path);
    return await PROBES[frontend](run, path);
  } finally {
    rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
  }
}

import { callWorker } from './call-worker.ts';
import { inlineObstacle } from './coverage.ts';
import type { Engine, EventOf, Next, ResultOf } from './engine.ts';
import { nextPrompt } from './next-prompt.ts';
import { messageOf } from './tell.ts';

export async function registerCommand(
  $: Engine,
  e: unknown,
  next: Next<'session.start'>,
): ResultOf<'session.start'> {
  await $.command.register({
    name: 'imagegate',
    description: 'Show or change how images enter this conversation',
    argumentHint: '[on|off|auto|direct|proxy|max|text|trim|mode|original]',
    immediate: true,
  });
  return next(e);
}

async function coverage($: Engine): Promise<string> {
  const obstacle = await inlineObstacle($);
  const covered =
    'Covered: pastes, @ mentions, Read (HEIC, AVIF, BMP, TIFF and ICO too), MCP and Bash results';
  return obstacle
    ? `${covered}\nNot covered: pastes into a running turn, and images in MCP errors\nPastes go by read in place of inline, because ${obstacle}.`
    : `${covered}, pastes into a running turn, and images in MCP errors`;
}

async function answer($: Engine, args: string, signal: AbortSignal): Promise<string> {
  if (args.trim().toLowerCase() === 'original') {
    nextPrompt.untouched = true;
    return "The next prompt's images will go untouched.";
  }
  try {
    const { text, isStatus } = await callWorker($, 'command', { args }, { signal });
    return isStatus ? `${text}\n${await coverage($)}` : text;
  } catch (error) {
    return `Nothing is covered, because ${messageOf(error)}.`;
  }
}

export async function runCommand(
  $: Engine,
  e: EventOf<'command.run'>,
  next: Next<'command.run'>,
): ResultOf<'command.run'> {
  return { text: await answer($, e.args, next.signal), isTextDisplayOnly: true };
}

import { askWorker } from './call-worker.ts';
import { isGuarded } from './coverage.ts';
import type { Engine, EventOf, Next, ResultOf, Row } from './engine.ts';
import { nextPrompt } from './next-prompt.ts';
import type { Block } from './protocol.ts';
import { quoted, standIn } from './wording.ts';

const IMAGE_NAME = /\.(?:png|jpe?g|gif|webp|heic|heif|avif|bmp|tiff?|ico)$/i;

/**
 * Mentions are resolved before a mod sees the prompt, and a description should answer the prompt. So a
 * placeholder goes first, which would do by itself, and is filled in as its row is stored. Paths, by placeholder.
 */
const undescribed = new Map<string, string>();

export const forgetMentions = (): void => undescribed.clear();

const withText = ({ type, context = [] }: Awaited<ResultOf<'prompt.mention'>>, text: string) => ({
  type: type ?? null,
  context: [...context, text],
});

export async function gateMention(
  $: Engine,
  e: EventOf<'prompt.mention'>,
  next: Next<'prompt.mention'>,
): ResultOf<'prompt.mention'> {
  const { path, agentId } = e;
  if (!IMAGE_NAME.test(path)) return next(e);
  // The worker reads past Claude Code's rules, and a link may lead into a denied folder.
  const { decision } = await $.tool.check({ tool: 'Read', input: { file_path: path } });
  if (decision === 'deny' || !(await $.fs.exists(path))) return next(e);
  const readIt = standIn('The mentioned image', { paths: [path], text: '' });

  if (nextPrompt.untouched && !agentId) {
    const result = await next(e);
    if (result.type) return result;
    nextPrompt.untouchedFiles.add(path);
    return withText(result, readIt);
  }
  // The guard also keeps the placeholder's row from mods.
  const defer = !(await isGuarded($));
  const gated = await askWorker($, 'mention', { path, defer }, { agentId, signal: next.signal });
  if (gated?.deferred) {
    undescribed.set(readIt, path);
    return withText({}, readIt);
  }
  const [view] = gated?.paths ?? [];
  if (!view && gated?.text) return withText({}, gated.text);
  const result = await next(view ? { ...e, path: view } : e);
  // A rule may deny the view's folder.
  return view && gated ? withText(result, result.type ? gated.text : readIt) : result;
}

async function fillIn(
  $: Engine,
  block: Block,
  agentId: string | undefined,
  signal: AbortSignal,
): Promise<Block> {
  const due = [...undescribed].filter(([placeholder]) => block.text?.includes(placeholder));
  let text = block.text ?? '';
  const question = nextPrompt.words.get(agentId ?? '');
  await Promise.all(
    due.map(async ([placeholder, path]) => {
      const gated = await askWorker($, 'mention', { path }, { agentId, question, signal });
      if (gated?.text) text = text.replaceAll(placeholder, () => standIn(quoted(path), gated));
      undescribed.delete(placeholder);
    }),
  );
  return due.length > 0 ? { ...block, text } : block;
}

export async function describeMentions(
  $: Engine,
  e: Row,
  next: Next<'session.append'>,
): ResultOf<'session.append'> {
  if (undescribed.size === 0) return next(e);
  const content = await Promise.all(
    e.message.content.map((block) => fillIn($, block, e.agentId, next.signal)),
  );
  return next({ ...e, message: { ...e.message, content } });
}

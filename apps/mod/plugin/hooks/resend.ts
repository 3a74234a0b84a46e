import { askWorker } from './call-worker.ts';
import type { Engine, Submission } from './engine.ts';
import { printOf } from './placement.ts';
import type { Saved } from './protocol.ts';

/** The views that were put in the input, by the print of the paste that each stands for. */
const offered = new Map<string, Saved>();

export const forgetOffers = (): void => offered.clear();

/** The note of the view that `words` mention in place of this paste. */
export function resentNote(print: string, words: string): string | undefined {
  const view = offered.get(print);
  return view?.paths.every((path) => words.includes(path)) ? view.text : undefined;
}

const mentionOf = (path: string): string => (/^[\w/.-]+$/.test(path) ? `@${path} ` : `@"${path}" `);

/** Puts the views in the input. False when there are none, or no input to put them in. */
export async function offerViews(
  $: Engine,
  e: Submission,
  images: readonly string[],
  signal: AbortSignal,
): Promise<boolean> {
  const fresh = images.filter((image) => !offered.has(printOf(image)));
  const views = await Promise.all(
    fresh.map((base64) => askWorker($, 'save', { base64, mention: true }, { question: e.text, signal })),
  );
  const text = [...new Set(views.flatMap((view) => view?.paths ?? []))].map(mentionOf).join('');
  if (!text || !(await $.prompt.fill({ text, mode: 'append' })).isFilled) return false;
  for (const [index, image] of fresh.entries()) {
    const view = views[index];
    if (view?.paths.length) offered.set(printOf(image), view);
  }
  return true;
}

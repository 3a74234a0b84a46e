import { createGateway } from '@imagegate/claude-code/sdk';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateCorpus, type Word } from './corpus/generate.ts';
import { findBrowser } from './find-browser.ts';
import { scoreEdge, scoreIdeal, scoreViews, type Score } from './score.ts';
import { freshEnvironment, scratchFolder } from './scratch.ts';

const mean = (values: readonly number[]): number =>
  values.reduce((total, value) => total + value, 0) / values.length;
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

async function scoreFile(path: string, textSize: number) {
  const words = JSON.parse(readFileSync(path.replace(/\.\w+$/, '.words.json'), 'utf8')) as Word[];
  const gateway = createGateway({ cwd: scratchFolder(), env: freshEnvironment(), policy: { textSize } });
  const { views, original } = await gateway.view({ path });
  const scores: Record<string, Score> = { imagegate: scoreViews(views, words, textSize) };
  if (words.length > 0) {
    scores['Ideal'] = await scoreIdeal(path, words, textSize);
    for (const edge of [2000, 1568, 1024, 800])
      scores[`Edge ${edge}`] = scoreEdge(original, edge, words, textSize);
  }
  const kind =
    words.length === 0 ? 'photographs' : original.height > 3 * original.width ? 'full pages' : 'screens';
  return { kind, scores, sizes: views.map((view) => view.bytes.length) };
}

/** Prints what views cost and how many words stay readable, on pages rendered for the purpose. */
export async function benchReadability(seed: number): Promise<void> {
  const corpus = scratchFolder();
  await generateCorpus(corpus, seed, findBrowser());
  for (const textSize of [8, 10, 14]) {
    const files: Awaited<ReturnType<typeof scoreFile>>[] = [];
    for (const name of readdirSync(corpus))
      if (!name.endsWith('.json')) files.push(await scoreFile(join(corpus, name), textSize));
    console.log(
      `\nText size ${textSize} px; a view is ${Math.round(mean(files.flatMap(({ sizes }) => sizes)) / 1000)} KB on average`,
    );
    const rows = [...new Set(files.map(({ kind }) => kind))].flatMap((kind) => {
      const alike = files.filter((file) => file.kind === kind);
      return Object.keys(alike[0]!.scores).map((rule) => {
        const scores = alike.map((file) => file.scores[rule]!);
        const readable = scores.map((score) => score.readable);
        const shares =
          kind === 'photographs'
            ? {}
            : { readable: percent(mean(readable)), worst: percent(Math.min(...readable)) };
        return {
          images: `${alike.length} ${kind}`,
          rule,
          tokens: Math.round(mean(scores.map((score) => score.tokens))),
          ...shares,
        };
      });
    });
    console.table(rows);
  }
}

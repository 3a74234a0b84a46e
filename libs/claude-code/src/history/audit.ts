import { messageOf } from '@imagegate/gateway';
import type { ImageCost } from '@imagegate/gateway/offline';
import type { Policy, WayIn } from '@imagegate/gateway/policy';
import { readRequests, type PastRequest } from '@imagegate/transcript/rewrite';
import { badLinesText } from './bad-lines.ts';
import { imageCostsFor, originOf, type Basis, type PastCost } from './image-costs.ts';

/** `gatedTokens` is what the same images would have cost as the policy's views, notes included. */
export interface Tally extends ImageCost {
  readonly images: number;
}

export interface Audit extends Tally {
  readonly transcripts: number;
  readonly requests: number;
  /** Input, cached or not, and output, over all requests. */
  readonly allTokens: number;
  /** The images' part of that: each is paid for again in every request until it leaves the context. */
  readonly carried: ImageCost;
  /** How many of the images had passed the gate. They count as they were sent, with nothing more to save. */
  readonly alreadyGated: number;
  /** How many were cut down by Claude Code from an original that is gone, so that their views are a guess. */
  readonly guessed: number;
  readonly ways: Partial<Record<WayIn, Tally>>;
  /** The transcripts that hold images, dearest first. */
  readonly heaviest: readonly (Tally & { readonly path: string })[];
  /** The transcripts that hold an image which doesn't decode. */
  readonly damaged: readonly string[];
  /** The files that could not be read, in whole or in part. */
  readonly skipped: readonly { readonly path: string; readonly reason: string }[];
}

interface AuditOptions {
  readonly policy: Policy;
  readonly cwd: string;
  /** Told the size of each piece as it is read. */
  readonly onRead?: (bytes: number) => void;
}

interface PricedImage extends PastCost {
  readonly path: string;
  readonly way: WayIn;
}

const total = (costs: readonly ImageCost[]): ImageCost => ({
  tokens: costs.reduce((sum, cost) => sum + cost.tokens, 0),
  gatedTokens: costs.reduce((sum, cost) => sum + cost.gatedTokens, 0),
});

const tally = (images: readonly ImageCost[]): Tally => ({ images: images.length, ...total(images) });

function tallyBy(images: readonly PricedImage[], field: 'path' | 'way'): [string, Tally][] {
  return [...new Set(images.map((image) => image[field]))]
    .map((name): [string, Tally] => [name, tally(images.filter((image) => image[field] === name))])
    .sort(([, a], [, b]) => b.tokens - a.tokens);
}

/** The transcript doesn't record every image that Claude Code cleared, but none can cost more than its request did. */
function carriedBy({ carried, inputTokens }: PastRequest, images: ReadonlyMap<string, ImageCost>): ImageCost {
  const { tokens, gatedTokens } = total(carried.flatMap((key) => images.get(key) ?? []));
  const share = tokens > inputTokens ? inputTokens / tokens : 1;
  return { tokens: Math.round(tokens * share), gatedTokens: Math.round(gatedTokens * share) };
}

/** What images cost in these transcripts. History that a fork or a resumed session repeats counts once. */
export async function auditTranscripts(paths: readonly string[], options: AuditOptions): Promise<Audit> {
  const costOf = imageCostsFor(options.policy, options.cwd);
  const images = new Map<string, PricedImage>();
  const requestIds = new Set<string | undefined>();
  const damaged = new Set<string>();
  const skipped: Audit['skipped'][number][] = [];
  let [transcripts, requests, allTokens, carried] = [0, 0, 0, total([])];

  async function add(path: string, request: PastRequest): Promise<void> {
    for (const image of request.arrived.filter(({ key }) => !images.has(key))) {
      const cost = await costOf(image, request, path);
      if (cost) images.set(image.key, { ...cost, path, way: originOf(image).way });
      else damaged.add(path);
    }
    if (request.inputTokens === 0 || (request.id && requestIds.has(request.id))) return;
    requestIds.add(request.id);
    requests++;
    allTokens += request.inputTokens + request.outputTokens;
    carried = total([carried, carriedBy(request, images)]);
  }

  for (const path of paths) {
    const badLines: number[] = [];
    const listeners = { onRead: options.onRead, onBadLine: (line: number) => badLines.push(line) };
    try {
      for await (const request of readRequests(path, listeners)) await add(path, request);
      transcripts++;
      if (badLines.length > 0) skipped.push({ path, reason: badLinesText(badLines) });
    } catch (error) {
      skipped.push({ path, reason: messageOf(error) });
    }
  }
  const priced = [...images.values()];
  const countOf = (basis: Basis) => priced.filter((image) => image.basis === basis).length;
  return {
    transcripts,
    requests,
    allTokens,
    ...tally(priced),
    carried,
    alreadyGated: countOf('gated'),
    guessed: countOf('copy'),
    ways: Object.fromEntries(tallyBy(priced, 'way')),
    heaviest: tallyBy(priced, 'path').map(([path, counts]) => ({ path, ...counts })),
    damaged: [...damaged],
    skipped,
  };
}

import { expect, test } from 'vitest';
import { card, screenshot } from '../fixtures/index.ts';
import { loadImaging } from '../original.ts';
import { DEFAULT_POLICY } from '../policy/index.ts';
import { viewSettingsOf } from '../views/analysis.ts';
import { decide } from './decide.ts';

async function circumstancesOf(bytes) {
  const { openImage, measure, planViews } = await loadImaging();
  const [facts, settings] = [await openImage(bytes), viewSettingsOf(DEFAULT_POLICY)];
  const analysis = { facts, settings, plan: planViews(await measure(facts), settings) };
  return { treatment: DEFAULT_POLICY, way: 'read', options: {}, analysis, bytes: bytes.length };
}

const small = await circumstancesOf(await card());
const large = await circumstancesOf(await screenshot({ width: 1200, height: 800 }));
const treated = (settings) => ({ treatment: { ...DEFAULT_POLICY, ...settings } });
const withFacts = (facts) => ({
  analysis: { ...small.analysis, facts: { ...small.analysis.facts, ...facts } },
});
const delta = { changes: [] };

test.each([
  ['a small clean image', small, {}, 'untouched'],
  ['the same with more than pixels in it', small, withFacts({ safe: false }), 'whole'],
  ['the same in too many bytes', small, { bytes: 600_000 }, 'whole'],
  ['a screenshot', large, {}, 'whole'],
  ["a picture of the gate's own", large, { isOwnPicture: true }, 'untouched'],
  ['a numbered part', large, { options: { part: 1 }, delta }, 'part'],
  ['a small change', large, { delta }, 'delta'],
  ['the same in a paste', large, { delta, way: 'paste' }, 'whole'],
  ['the same when it is wanted whole', large, { delta, options: { whole: true } }, 'whole'],
  ['the same with deltas off', large, { delta, ...treated({ deltas: false }) }, 'whole'],
  ["a tool's image past the budget", large, { overBudget: true }, 'description'],
  ['a mention past the budget', large, { overBudget: true, way: 'mention' }, 'whole'],
  ['direct mode past the budget', large, { overBudget: true, ...treated({ mode: 'direct' }) }, 'whole'],
])('%s', (_, image, differences, kind) => {
  expect(decide({ ...image, ...differences }).kind).toBe(kind);
});

test('proxy mode describes a paste too, and falls back on what direct mode does', () => {
  expect(decide({ ...large, way: 'paste', ...treated({ mode: 'proxy' }) })).toEqual({
    kind: 'description',
    otherwise: decide({ ...large, way: 'paste', ...treated({ mode: 'direct' }) }),
  });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wholeOf } from '../geometry.ts';
import { countTokens, viewLimits } from '../tokens.ts';
import { planViews } from './plan-views.ts';

const DEFAULTS = { textSize: 10, maxEdge: null, trim: true, limits: viewLimits() };

const plan = (image, options = {}) =>
  planViews(
    { content: wholeOf(image), photographic: false, gaps: { rows: [], columns: [] }, ...image },
    { ...DEFAULTS, ...options },
  );

const length = fc.oneof(fc.integer({ min: 1, max: 3000 }), fc.integer({ min: 1, max: 20_000 }));
const within = (whole) =>
  fc.tuple(fc.nat(whole - 1), fc.nat(whole - 1)).map(([a, b]) => [Math.min(a, b), Math.max(a, b) + 1]);
const gapsIn = (whole) =>
  fc.array(
    fc.nat(whole - 1).map((start) => [start, Math.min(whole, start + 1 + (start % 40))]),
    { maxLength: 30 },
  );

const images = fc.tuple(length, length).chain(([width, height]) =>
  fc.record({
    width: fc.constant(width),
    height: fc.constant(height),
    content: fc
      .tuple(within(width), within(height))
      .map(([[left, right], [top, bottom]]) => ({ left, top, width: right - left, height: bottom - top })),
    textSize: fc.option(fc.double({ min: 5.5, max: 200, noNaN: true }), { nil: undefined }),
    photographic: fc.boolean(),
    gaps: fc.record({ rows: gapsIn(height), columns: gapsIn(width) }),
  }),
);

const policies = fc.record({
  textSize: fc.integer({ min: 6, max: 32 }),
  maxEdge: fc.option(fc.integer({ min: 256, max: 2000 }), { freq: 2 }),
  trim: fc.boolean(),
  limits: fc.constantFrom(viewLimits(), viewLimits('claude-haiku-4-5')),
});

const always = (check) =>
  fc.assert(
    fc.property(images, policies, (image, policy) => check(planViews(image, policy), image, policy)),
    { seed: 7, numRuns: 500 },
  );

const holds = (outer, inner) =>
  inner.left >= outer.left &&
  inner.top >= outer.top &&
  inner.left + inner.width <= outer.left + outer.width &&
  inner.top + inner.height <= outer.top + outer.height;

test('views lie inside the original, in whole pixels', () =>
  always(({ slices }, image) => {
    expect(
      slices.every(
        ({ source }) => holds(wholeOf(image), source) && Object.values(source).every(Number.isInteger),
      ),
    ).toBe(true);
  }));

test('views cover all that is not trimmed, and only margins are trimmed', () =>
  always(({ slices, content }, image, { trim }) => {
    expect(holds(content, trim ? image.content : wholeOf(image))).toBe(true);
    // A hole would have a corner where the content starts or a slice ends.
    const starts = (from, size) => [
      ...new Set([content[from], ...slices.map(({ source }) => source[from] + source[size])]),
    ];
    const corners = starts('left', 'width').flatMap((left) =>
      starts('top', 'height').map((top) => ({ left, top, width: 1, height: 1 })),
    );
    expect(
      corners.filter(
        (corner) => holds(content, corner) && !slices.some(({ source }) => holds(source, corner)),
      ),
    ).toEqual([]);
  }));

test('views respect every limit, and are never enlarged or stretched', () =>
  always(({ slices }, _, { limits, maxEdge }) => {
    const breaks = ({ width, height, source }) =>
      Math.max(width, height) > Math.min(limits.edge, maxEdge ?? Infinity) ||
      countTokens({ width, height }) > limits.tokens ||
      width > source.width ||
      height > source.height ||
      Math.abs(width * source.height - height * source.width) > source.width + source.height;
    expect(slices.filter(breaks)).toEqual([]);
  }));

test('without a cap, text ends up no smaller than asked for', () =>
  always(({ slices }, { textSize = 0 }, policy) => {
    const least = policy.maxEdge ? 0 : 0.96 * Math.min(textSize, policy.textSize);
    expect(slices.filter(({ width, source }) => (textSize * (width + 0.5)) / source.width < least)).toEqual(
      [],
    );
  }));

test('small text lands on the size, and the last patch is used up', () => {
  const { slices, textSize } = plan({ width: 3024, height: 1964, textSize: 29 });
  expect(slices).toEqual([
    { width: 1064, height: 691, source: { left: 0, top: 0, width: 3024, height: 1964 } },
  ]);
  expect(textSize).toEqual({ original: 29, view: 10.2 });
});

test('large text still leaves 512 pixels', () => {
  expect(plan({ width: 1920, height: 1080, textSize: 120 }).slices[0].width).toBeGreaterThanOrEqual(512);
});

test('a saving smaller than the note changes nothing', () => {
  const image = {
    width: 400,
    height: 300,
    textSize: 14,
    content: { left: 20, top: 20, width: 360, height: 260 },
  };
  expect(plan(image).slices).toEqual([{ width: 400, height: 300, source: wholeOf(image) }]);
});

test('a full page is cut in its gaps, and overlaps where it has none', () => {
  const page = { width: 1280, height: 9000, textSize: 14 };
  const joints = ({ slices }) =>
    slices.slice(1).map(({ source }, at) => [source.top, slices[at].source.top + slices[at].source.height]);
  const rows = Array.from({ length: 90 }, (_, at) => [at * 100, at * 100 + 4]);
  expect(joints(plan({ ...page, gaps: { rows, columns: [] } }))).toEqual([
    [2202, 2202],
    [4502, 4502],
    [6702, 6702],
  ]);
  expect(joints(plan(page)).map(([start, end]) => end - start)).toEqual([78, 78, 78]);
});

test('a cap shrinks a screen to one view, and still slices a full page', () => {
  expect(plan({ width: 3840, height: 2160, textSize: 14 }, { maxEdge: 800 }).slices).toMatchObject([
    { width: 800, height: 450 },
  ]);
  expect(plan({ width: 1280, height: 9000, textSize: 14 }, { maxEdge: 800 }).slices.length).toBeGreaterThan(
    6,
  );
});

test('a photograph stays under 1,000 tokens whatever the text size', () => {
  expect(
    countTokens(plan({ width: 4032, height: 3024, photographic: true }, { textSize: 14 }).slices[0]),
  ).toBeLessThanOrEqual(1000);
});

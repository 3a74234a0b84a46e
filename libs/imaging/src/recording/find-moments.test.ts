import { expect, test } from 'vitest';
import { box, framesOf, page, randomFrom } from '../fixtures/index.ts';
import { findMoments } from './find-moments.ts';

const SIZE = { width: 320, height: 200 };
const FPS = 15;

function momentsOf(seconds, draw, fps = FPS) {
  const starts = Array.from({ length: seconds * fps }, (_, frame) => frame / fps);
  return findMoments({
    timeline: { ...SIZE, starts, seconds, hasSound: false },
    async *thumbnails() {
      let frame = 0;
      for (const raster of framesOf({ ...SIZE, seconds, fps, draw }))
        yield { ...raster, seconds: starts[frame], frame: ++frame };
    },
    bitmap: undefined,
    bitmaps: undefined,
  });
}

const share = (time, from, to) => Math.min(1, Math.max(0, (time - from) / (to - from)));
const pointer = (screen, time) =>
  box(screen, 160 + 120 * Math.sin(time), 110 + 60 * Math.cos(1.7 * time), 5, 8, [0, 0, 160]);
const caret = (screen, time, left = 300) => box(screen, left, 4, Math.floor(time / 0.53) % 2, 8);
const toast = (screen) => box(screen, 230, 175, 80, 16, [200, 40, 40]);
const spinner = (screen, time) =>
  box(screen, 280 + 5 * Math.cos(7 * time), 30 + 5 * Math.sin(7 * time), 4, 4);
const blend = (a, b, part) => ({
  ...a,
  pixels: a.pixels.map((level, at) => level + part * (b.pixels[at] - level)),
});
const within = (time, from, to) => time >= from && time < to;

function noisy(screen, time) {
  const random = randomFrom(1 + Math.round(time * FPS));
  return { ...screen, pixels: screen.pixels.map((level) => level - 24 * random()) };
}

// Each scene is followed by the spans that must hold one moment each, and there may be no others.
test.each([
  ['a pointer and a caret are nothing', (t) => caret(pointer(page(SIZE, 1), t), t), []],
  ['nor is a block cursor', (t) => box(page(SIZE, 1), 300, 4, 4 * (Math.floor(t / 0.55) % 2), 8), []],
  ['a pointer that jumps is nothing', (t) => pointer(page(SIZE, 1), Math.floor(t / 1.5)), []],
  ['a new page', (t) => pointer(page(SIZE, t < 2 ? 1 : 2), t), [[2, 2.5]]],
  ['a scroll gives where it stops', (t) => page(SIZE, 1, 300 * share(t, 1, 2)), [[2, 2.5]]],
  ['a scroll in steps too', (t) => page(SIZE, 1, 30 * Math.floor(3 * share(t, 1, 1.6))), [[1.6, 2.1]]],
  ['a fade gives where it ends', (t) => blend(page(SIZE, 1), page(SIZE, 2), share(t, 1, 2.5)), [[2.3, 3]]],
  [
    'a toast',
    (t) => pointer(within(t, 2, 2.3) ? toast(page(SIZE, 1)) : page(SIZE, 1), t),
    [
      [2, 2.3],
      [2.3, 2.8],
    ],
  ],
  [
    'a flash of one frame',
    (t) => (t === 2 ? toast(page(SIZE, 1)) : page(SIZE, 1)),
    [
      [2, 2.06],
      [2.06, 2.5],
    ],
  ],
  [
    'a wrong page between two others',
    (t) => page(SIZE, 2 + Math.sign(t - 2)),
    [
      [2, 2.06],
      [2.06, 2.5],
    ],
  ],
  [
    'a layout that jumps and returns',
    (t) => page(SIZE, 1, within(t, 2, 2.2) ? 9 : 0),
    [
      [2, 2.2],
      [2.2, 2.7],
    ],
  ],
  ['a spinner, once', (t) => (t < 1 ? page(SIZE, 1) : spinner(page(SIZE, 1), t)), [[1, 5]]],
  ['a page under a spinner', (t) => spinner(page(SIZE, t < 2 ? 1 : 2), t), [[2, 2.5]]],
  [
    'typing, once it ends',
    (t) => box(page(SIZE, 1), 150, 6, 3 * Math.floor(16 * share(t, 0.5, 3)), 4),
    [[3, 3.5]],
  ],
  [
    'one digit, while the pointer moves',
    (t) => pointer(box(page(SIZE, 1), 300, 6, t < 2 ? 0 : 4, 4), t),
    [[2, 2.5]],
  ],
  ['a new page through noise', (t) => noisy(page(SIZE, t < 2 ? 1 : 2), t), [[2, 2.5]]],
])('%s', async (_, draw, spans) => {
  const [first, ...later] = (await momentsOf(5, draw)).map(({ seconds }) => seconds);
  expect(first).toBe(0);
  expect(later.map((time) => spans.find(([from, to]) => within(time, from, to)) ?? time)).toEqual(spans);
});

test('a flash is told by its length and place, and the return by what it repeats', async () => {
  const [, flash, after] = await momentsOf(3, (t) =>
    within(t, 1, 1.2) ? toast(page(SIZE, 1)) : page(SIZE, 1),
  );
  expect(flash).toMatchObject({
    kind: 'brief',
    lasted: expect.closeTo(0.2),
    changed: { left: 228, top: 173, width: 84, height: 20 },
  });
  expect(after).toMatchObject({ kind: 'settled', sameAs: 0 });
});

test('movement that never ends is sampled', async () => {
  const moments = await momentsOf(10, (t) => page(SIZE, 1, 100 * t), 8);
  expect(moments.map(({ kind }) => kind)).toEqual(['settled', 'moving', 'moving', 'moving', 'settled']);
});

import { expect, test } from 'vitest';
import { screenshot } from '../fixtures/index.ts';
import { workbench } from '../testing/index.ts';

const image = async (seed) => ({
  type: 'image',
  source: {
    type: 'base64',
    media_type: 'image/png',
    data: (await screenshot({ width: 1200, height: 800, seed })).toString('base64'),
  },
});

const round = async (seed) => [
  { role: 'assistant', content: [{ type: 'tool_use', id: `call${seed}`, name: 'screenshot', input: {} }] },
  {
    role: 'user',
    content: [{ type: 'tool_result', tool_use_id: `call${seed}`, content: [await image(seed)] }],
  },
];

const types = (blocks) => blocks.map(({ type }) => type);

test('images become views in a copy, and a cache breakpoint stays at the end', async () => {
  const linked = { type: 'image', source: { type: 'url', url: 'https://example.com/a.png' } };
  const messages = [
    { role: 'user', content: [linked, { ...(await image(1)), cache_control: { type: 'ephemeral' } }] },
  ];
  const before = structuredClone(messages);
  const [{ content }] = await workbench().gateway.gateMessages(messages);
  expect(messages).toEqual(before);
  expect(content).toMatchObject([
    linked,
    { type: 'image' },
    { type: 'text', cache_control: { type: 'ephemeral' } },
  ]);
  expect(content[1].source.data).not.toBe(before[0].content[1].source.data);
});

test('a growing conversation keeps its earlier messages, and is described past the budget', async () => {
  const { gateway, asked } = workbench({ budget: { images: 2 } });
  const messages = [
    { role: 'user', content: 'Is the title cut off?' },
    ...(await Promise.all([1, 2, 3, 4].map(round))).flat(),
  ];
  const shorter = await gateway.gateMessages(messages.slice(0, -2));
  const longer = await gateway.gateMessages(messages);
  expect(longer.slice(0, -2)).toEqual(shorter);
  expect([2, 4, 6, 8].map((at) => types(longer[at].content[0].content))).toEqual([
    ['image', 'text'],
    ['image', 'text'],
    ['text'],
    ['text'],
  ]);
  expect(asked.map(({ content }) => JSON.stringify(content).includes('Is the title cut off?'))).toEqual([
    true,
    true,
  ]);
});

import { countTokens } from '@imagegate/gateway';
import { card, drawing, screenshot } from '@imagegate/gateway/fixtures';
import { expect, test } from 'vitest';
import { connected } from './testing/connected.ts';

const [STANDARD_MODEL, HIGH_MODEL] = ['claude-sonnet-4-6', 'claude-opus-4-7'];

/** Writes what Claude Code does when it has this session open and the model has replied in it. */
function openSession({ write }, sessionId, model = HIGH_MODEL) {
  write(`../sessions/${process.ppid}.json`, JSON.stringify({ sessionId }));
  const reply = { type: 'assistant', message: { id: 'reply', model, content: [], usage: {} } };
  write(`../projects/project/${sessionId}.jsonl`, `${JSON.stringify(reply)}\n`);
}

function tokensOf({ sizes: [size] }) {
  const [width, height] = size.split('x').map(Number);
  return countTokens({ width, height });
}

test("pictures fit the tier of the session's latest model", async () => {
  const server = await connected();
  const bytes = await drawing(1800, 1000, '<circle cx="900" cy="500" r="500"/>').png().toBuffer();
  const { id } = await server.gateway.admit({ bytes });
  const zoom = () => server.call('zoom', { id, x: 0, y: 0, width: 1800, height: 1000 });
  openSession(server, 'one', HIGH_MODEL);
  expect((await zoom()).sizes).toEqual(['1800x1000']);
  openSession(server, 'one', STANDARD_MODEL);
  expect(tokensOf(await zoom())).toBeLessThanOrEqual(1568);
});

test('after /clear, calls are entered under the new session', async () => {
  const server = await connected();
  server.env.CLAUDE_CODE_SESSION_ID = 'before';
  const { id } = await server.gateway.admit({ bytes: await card() });
  await server.call('zoom', { id });
  openSession(server, 'after');
  await server.call('zoom', { id });
  await server.call('inspect', { id, x: 5, y: 5 });
  expect(server.ledger().slice(1)).toMatchObject([
    { kind: 'zoom', sessionId: 'before' },
    { kind: 'zoom', sessionId: 'after' },
    { kind: 'inspect', sessionId: 'after' },
  ]);
});

test('slice numbers hold when another session admits the same image', async () => {
  const server = await connected();
  const bytes = await screenshot({ width: 1000, height: 3600, textSize: 10 });
  const admit = (sessionId, model) =>
    server.gateway.admit({ bytes }, { way: 'read', frontend: 'hook' }, { sessionId, model });
  const { id } = await admit('one', HIGH_MODEL);
  const sliceIn = async (sessionId, model) => {
    openSession(server, sessionId, model);
    return /slice 2 of \d+, \d+x\d+ at \(\d+,\d+\)/.exec(
      (await server.call('zoom', { id, slice: 2 })).text,
    )[0];
  };
  const promised = await sliceIn('one', HIGH_MODEL);
  await admit('two', STANDARD_MODEL);
  expect(await sliceIn('two', STANDARD_MODEL)).not.toBe(promised);
  expect(await sliceIn('one', HIGH_MODEL)).toBe(promised);
});

import { createGateway } from '@imagegate/claude-code/sdk';
import { card, drawing, photo, screenshot } from '@imagegate/gateway/fixtures';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOOK, hookInput, openMcp, openWorker, picturesIn, readCall } from './src/frontends.ts';
import { createSandbox, DESCRIPTION } from './src/index.ts';

const IMAGES = {
  'screen.png': await screenshot({ width: 1600, height: 1000 }),
  'page.png': await screenshot({ width: 900, height: 3600, textSize: 14 }),
  'photo.jpg': await photo({ width: 1500, height: 1000 }),
  'clear.png': await drawing(300, 200, '<circle cx="150" cy="100" r="60" fill="#fff"/>').png().toBuffer(),
  'small.png': await card(),
};

/** What reached the model: the decision that this shows, and a hash of each picture. */
function verdict(path, pictures, text) {
  const hashes = pictures.map((bytes) => createHash('sha256').update(bytes).digest('hex'));
  const untouched = pictures.length === 1 && readFileSync(path).equals(pictures[0]);
  return {
    decision: text.includes(DESCRIPTION)
      ? 'description'
      : untouched
        ? 'untouched'
        : `${pictures.length} views`,
    hashes,
  };
}

/** Each frontend has a store of its own, so none can copy another's answer. */
async function frontends(sandbox) {
  const envOf = (name) => ({
    IMAGEGATE_POLICY_FILE: join(sandbox.root, 'policy.json'),
    IMAGEGATE_STORE_DIRECTORY: join(sandbox.root, name),
  });
  const worker = openWorker(sandbox, envOf('mod'));
  const { client } = await openMcp(sandbox, envOf('mcp'));
  const gateway = createGateway({ cwd: sandbox.project, env: { ...sandbox.env, ...envOf('sdk') } });
  return {
    async hook(path) {
      const { stdout } = await sandbox.run(process.execPath, [HOOK], {
        env: envOf('hook'),
        input: hookInput(path),
      });
      return verdict(
        path,
        picturesIn(
          JSON.parse(stdout || '{}').hookSpecificOutput?.updatedToolOutput ?? readCall(path).response,
        ),
        stdout,
      );
    },
    async mod(path) {
      const { result } = await worker.ask({ op: 'tool', ...readCall(path) });
      return verdict(path, picturesIn(result.response ?? readCall(path).response), JSON.stringify(result));
    },
    async mcp(path) {
      const { content } = await client.callTool({ name: 'view', arguments: { path } });
      return verdict(
        path,
        content.flatMap(({ data }) => (data ? Buffer.from(data, 'base64') : [])),
        JSON.stringify(content),
      );
    },
    async sdk(path) {
      const { outcome, views, text } = await gateway.admit({ path });
      return verdict(
        path,
        outcome === 'untouched' ? [readFileSync(path)] : views.map(({ bytes }) => bytes),
        text,
      );
    },
  };
}

test.each([
  [{}, ['1 views', '2 views', '1 views', '1 views', 'untouched']],
  [
    { textSize: 'economy', trim: false, maxEdge: 800, imageTokens: 1200 },
    ['1 views', '3 views', '1 views', '1 views', 'untouched'],
  ],
  [
    { mode: 'proxy', describer: { backend: 'api' }, rules: [{ path: '*.jpg', mode: 'direct' }] },
    ['description', 'description', '1 views', 'description', 'description'],
  ],
  [{ mode: 'off' }, ['untouched', 'untouched', 'untouched', 'untouched', 'untouched']],
])('under %j, the hook, the mod, the MCP server and the SDK agree', async (policy, decisions) => {
  const sandbox = await createSandbox();
  sandbox.write(join(sandbox.root, 'policy.json'), policy);
  const paths = Object.entries(IMAGES).map(([name, bytes]) => sandbox.write(name, bytes));
  const [hook, ...others] = await Promise.all(
    Object.values(await frontends(sandbox)).map(async (send) => {
      const verdicts = [];
      for (const path of paths) verdicts.push(await send(path));
      return verdicts;
    }),
  );
  expect(hook.map(({ decision }) => decision)).toEqual(decisions);
  expect(others).toEqual([hook, hook, hook]);
});

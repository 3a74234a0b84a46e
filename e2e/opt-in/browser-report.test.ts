import { createGateway } from '@imagegate/claude-code/sdk';
import { screenshot } from '@imagegate/gateway/fixtures';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createSandbox } from '../src/index.ts';

const IMAGES = 500;
const NAME = `<img src=x onerror="document.title='run'">${'long'.repeat(40)}.png`;
const DESCRIPTION = `A form that says </pre><script>document.title='run'</script> and <a href="#top">more</a>.`;

let cleanUp, browser, url;

beforeAll(async () => {
  const sandbox = await createSandbox((finish) => (cleanUp = finish));
  const env = {
    IMAGEGATE_STORE_DIRECTORY: join(sandbox.root, 'store'),
    IMAGEGATE_POLICY_FILE: join(sandbox.root, 'policy.json'),
  };
  const describer = async () => ({ text: DESCRIPTION });
  const gateway = (policy = {}) => createGateway({ cwd: sandbox.project, env, policy, describer });
  for (let seed = 2; seed < IMAGES; seed++)
    await gateway().admit({ bytes: await screenshot({ width: 640, height: 400, textSize: 16, seed }) });
  await gateway({ mode: 'proxy' }).admit({ bytes: await screenshot({ width: 800, height: 500 }) });
  await gateway().admit({ path: sandbox.write(NAME, await screenshot()) });
  const { stdout } = await sandbox.cli(['report', '--out', 'report.html', '--json'], { env });
  url = pathToFileURL(JSON.parse(stdout).path).href;
  browser = await chromium.launch({ executablePath: process.env.CHROME_PATH ?? '/usr/bin/chromium' });
}, 900_000);

afterAll(async () => {
  await browser?.close();
  await cleanUp();
});

const lightOf = (colour) =>
  colour
    .match(/\d+/g)
    .slice(0, 3)
    .reduce((sum, level) => sum + level / 3, 0);

test.each([
  ['light', 1280],
  ['dark', 360],
])('the report in %s, %i px wide', { timeout: 120_000 }, async (colorScheme, width) => {
  const page = await browser.newPage({ colorScheme, viewport: { width, height: 800 } });
  const [fetched, complaints] = [[], []];
  page.on('request', (request) => request.url().startsWith('data:') || fetched.push(request.url()));
  page.on('console', (message) => complaints.push(message.text()));
  await page.goto(url);
  const cards = page.locator('article');
  const style = (name) => page.evaluate((property) => getComputedStyle(document.body)[property], name);
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

  expect(await cards.count()).toBe(IMAGES);
  expect(await cards.first().locator('h3').textContent()).toBe(NAME);
  expect(await cards.nth(1).locator('pre').textContent()).toContain('more');
  expect(await page.locator('script, pre *, h3 *').count()).toBe(0);
  expect(await page.title()).toBe('What Claude saw');
  expect(lightOf(await style('backgroundColor')) < lightOf(await style('color'))).toBe(
    colorScheme === 'dark',
  );
  expect((await page.locator('rect.alone').first().boundingBox()).width).toBeGreaterThan(100);

  const pictures = cards.first().locator('img');
  const [original, sent] = [await pictures.first().boundingBox(), await pictures.nth(1).boundingBox()];
  expect(sent.x > original.x).toBe(width > 700);
  await pictures.nth(1).click();
  expect(await pictures.nth(1).evaluate((image) => image.clientWidth - image.naturalWidth)).toBe(0);
  expect(await overflow()).toBe(0);

  // It stays quick because a card far from the screen is not drawn.
  const last = cards.last().locator('img').last();
  const isDrawn = () =>
    last.evaluate(
      (image) => image.checkVisibility({ contentVisibilityAuto: true }) && image.naturalWidth > 0,
    );
  expect(await isDrawn()).toBe(false);
  await cards.last().scrollIntoViewIfNeeded();
  await expect.poll(isDrawn, { timeout: 30_000 }).toBe(true);
  expect([fetched, complaints]).toEqual([[url], []]);
});

import { countTokens, type Size } from '@imagegate/gateway';
import { sharp } from '@imagegate/gateway/fixtures';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installInto } from '../src/consumer.ts';
import { createSandbox, imagesOf, resultsOf, runClaude, textOf, TRANSCRIPT_DELAY_MS } from '../src/index.ts';

const PAGE = `<!doctype html><body style="font:15px sans-serif;margin:0">
  <h1 style="margin:0;padding:20px;background:#243b6b;color:#fff">Orders <small id="state">draft</small></h1>
  ${Array.from({ length: 150 }, (_, at) => `<p style="margin:12px 20px">Order ${1000 + at * 37} was shipped to the warehouse on Tuesday, and the payment of ${at * 13}.50 is still open. Ask the customer for a new card before the end of the month.`).join('')}`;

const CANVAS = `() => {
  const canvas = Object.assign(document.createElement('canvas'), { width: 1600, height: 900 });
  const pen = canvas.getContext('2d');
  pen.font = '30px sans-serif';
  for (let line = 1; line < 18; line++) pen.fillText('Latency by region for the build number ' + line * 7919, 20 + line * 30, line * 50);
  return canvas.toDataURL();
}`;

const browser = (name, input = {}) => ({ name: `mcp__playwright__browser_${name}`, input });
const shoot = (input = {}) => browser('take_screenshot', { scale: 'device', ...input });

async function tokensIn(result) {
  const sizes: Size[] = await Promise.all(imagesOf(result).map((image) => sharp(image).metadata()));
  return sizes.reduce((total, size) => total + countTokens(size), 0);
}

test.each(['hook', 'mod'])(
  "Playwright's MCP server through the %s",
  { timeout: 300_000 },
  async (frontend) => {
    const sandbox = await createSandbox();
    installInto(sandbox, '@playwright/mcp@0.0.86');
    const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(PAGE));
    await once(site.listen(0, '127.0.0.1'), 'listening');
    sandbox.defer(() => site.close().closeAllConnections());
    const settings = sandbox.write('playwright.json', {
      browser: {
        browserName: 'chromium',
        isolated: true,
        launchOptions: {
          executablePath: process.env.CHROME_PATH ?? '/usr/bin/chromium',
          headless: true,
          chromiumSandbox: false,
        },
        contextOptions: { viewport: { width: 1440, height: 900 }, deviceScaleFactor: 2 },
      },
    });
    const args = [
      join(sandbox.project, 'node_modules', '@playwright', 'mcp', 'cli.js'),
      '--config',
      settings,
    ];
    const servers = sandbox.write('servers.json', {
      mcpServers: { playwright: { command: process.execPath, args } },
    });
    expect(await sandbox.cli(['install', frontend, '--yes'])).toMatchObject({ code: 0 });

    const { last } = await runClaude(sandbox, {
      model: 'claude-opus-4-7',
      args: ['--mcp-config', servers, '--allowedTools', 'mcp__playwright'],
      delayMs: TRANSCRIPT_DELAY_MS,
      turns: [
        browser('navigate', { url: `http://127.0.0.1:${site.address().port}` }),
        shoot(),
        shoot(),
        browser('evaluate', { function: "() => { document.getElementById('state').textContent = 'sent'; }" }),
        shoot(),
        shoot({ fullPage: true, type: 'jpeg' }),
        browser('evaluate', { function: CANVAS }),
      ],
    });
    const [, first, same, , changed, fullPage, canvas] = resultsOf(last);
    expect(textOf(first)).toContain('original 2880x1800');
    expect(textOf(first)).not.toContain('Multiply coordinates');
    expect(await tokensIn(first)).toSatisfy((tokens) => tokens > 300 && tokens < 1200);
    expect([imagesOf(same).length, textOf(same)]).toEqual([
      0,
      expect.stringContaining('identical pixel for pixel'),
    ]);
    expect([imagesOf(changed).length, textOf(changed)]).toEqual([
      1,
      expect.stringMatching(/except, in original pixels: \(1\).* changed/),
    ]);
    expect(await tokensIn(changed)).toBeLessThan(0.4 * (await tokensIn(first)));
    expect(imagesOf(fullPage).length).toBeGreaterThan(1);
    expect([imagesOf(canvas).length, textOf(canvas).length < 2000]).toEqual([1, true]);
  },
);

// Writes docs/report.png from a real report on the example, with a throw-away store: npx tsx scripts/report-picture.ts
import { createGateway } from '@imagegate/claude-code/sdk';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import sharp from 'sharp';

const folder = mkdtempSync(join(tmpdir(), 'imagegate-'));
const env = { IMAGEGATE_STORE_DIRECTORY: folder, IMAGEGATE_POLICY_FILE: join(folder, 'policy.json') };
const browser = await chromium.launch({ executablePath: process.env['CHROME_PATH'] ?? '/usr/bin/chromium' });
try {
  const gateway = createGateway({ cwd: '/projects/shop', env });
  const { id = '' } = await gateway.admit({ path: resolve('examples/screenshot.png') }, { way: 'paste' });
  await gateway.zoom(id, { region: { left: 520, top: 170, width: 1500, height: 130 } });
  const report = join(folder, 'report.html');
  execFileSync(process.execPath, ['dist/cli.js', 'report', '--out', report], { env });
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  await page.goto(pathToFileURL(report).href, { waitUntil: 'networkidle' });
  await sharp(await page.screenshot({ fullPage: true }))
    .png({ palette: true })
    .toFile('docs/report.png');
} finally {
  await browser.close();
  rmSync(folder, { recursive: true, force: true });
}

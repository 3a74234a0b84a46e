import { existsSync } from 'node:fs';

const BROWSERS = [
  '/usr/bin/chromium',
  '/usr/bin/google-chrome',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

export function findBrowser(): string {
  const browser = process.env['CHROME_PATH'] ?? BROWSERS.find((path) => existsSync(path));
  if (!browser)
    throw new Error('The pages are rendered in Chrome or Chromium. Install one, or set CHROME_PATH.');
  return browser;
}

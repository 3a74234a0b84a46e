// Writes docs/wizard.png from the real wizard in kitty, with a throw-away home. Needs kitty, Xvfb and ImageMagick:
// xvfb-run -a -s '-screen 0 2000x1400x24' npx tsx scripts/wizard-picture.ts
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import sharp from 'sharp';

const LOOKS = {
  font_family: 'DejaVu Sans Mono',
  font_size: 14,
  background: '#16181d',
  foreground: '#d8dce4',
  color2: '#7ed491',
  color6: '#63cfe0',
  dim_opacity: 0.65,
  window_padding_width: 10,
  remember_window_size: 'no',
  initial_window_width: '110c',
  initial_window_height: '35c',
  allow_remote_control: 'yes',
};

/** The pictures follow the text. */
const DRAWING_MS = 3000;

const home = mkdtempSync(join(tmpdir(), 'imagegate-'));
const { DISPLAY, XAUTHORITY, PATH } = process.env;
const env = {
  DISPLAY,
  XAUTHORITY,
  HOME: home,
  LANG: 'C.UTF-8',
  PATH: resolve('node_modules/.bin') + delimiter + PATH,
};
const socket = `unix:${join(home, 'socket')}`;
const remote = (...args: string[]) =>
  spawnSync('kitty', ['@', '--to', socket, ...args], { env, encoding: 'utf8' }).stdout;

async function waitFor(text: string): Promise<void> {
  for (let tries = 0; tries < 60; tries++, await setTimeout(500))
    if (remote('get-text').includes(text)) return;
  throw new Error(`The wizard never showed "${text}".`);
}

const settings = Object.entries(LOOKS).flatMap(([name, value]) => ['-o', `${name}=${value}`]);
const command = [process.execPath, resolve('dist/cli.js')];
const kitty = spawn('kitty', [...settings, '--listen-on', socket, ...command], { env, stdio: 'ignore' });
try {
  await waitFor('With imagegate');
  remote('send-text', String.raw`\r`);
  await waitFor('What Claude gets');
  await setTimeout(DRAWING_MS);
  const screen = execFileSync('import', ['-window', 'root', 'png:-'], { env, maxBuffer: Infinity });
  await sharp(screen).trim({ background: 'black' }).png({ palette: true }).toFile('docs/wizard.png');
} finally {
  kitty.kill();
  await once(kitty, 'exit');
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}

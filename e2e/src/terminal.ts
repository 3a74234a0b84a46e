import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { MAIN_MODEL } from './run-claude.ts';
import { CLAUDE, type RunOptions, type Sandbox } from './sandbox.ts';

/** For `test.skipIf(!hasTmux)`. */
export const hasTmux = spawnSync('tmux', ['-V']).status === 0;

/** Only catches hangs. */
const WAIT = { timeout: 60_000, interval: 100 };

export interface TerminalOptions extends Omit<RunOptions, 'input'> {
  readonly columns?: number;
  readonly rows?: number;
}

export interface Terminal {
  type(text: string): void;
  /** Keys by tmux's names: `Enter`, `Escape`, `Down`, `C-c`. */
  press(...keys: string[]): void;
  /** A bracketed paste. Claude Code attaches the image that a pasted path names. */
  paste(text: string): void;
  /** Types a line, waits until it shows, and presses Enter. */
  submit(text: string): Promise<void>;
  /** The screen's text, with its colour codes on request. */
  capture(options?: { readonly colours?: boolean }): string;
  /** Resolves with the screen once it shows `expected`. */
  waitFor(expected: string | RegExp): Promise<string>;
  /** Resolves with the command's exit code. Its last screen can still be captured. */
  waitForExit(): Promise<number>;
  resize(columns: number, rows: number): void;
}

/** Runs `command` in a tmux server of its own, which ends with the sandbox. */
export function openTerminal(
  sandbox: Sandbox,
  command: readonly string[],
  options: TerminalOptions = {},
): Terminal {
  const { columns = 80, rows = 24, cwd = sandbox.project } = options;
  const folder = mkdtempSync(join(sandbox.root, 't'));
  const config = sandbox.write(
    join(folder, 'conf'),
    'set -g remain-on-exit on\nset -g status off\nset -s escape-time 0\n',
  );
  const env = { ...sandbox.env, PATH: `${sandbox.env['PATH']}:${process.env['PATH']}`, ...options.env };
  const tmux = (...args: string[]) =>
    execFileSync('tmux', ['-u', '-S', join(folder, 's'), '-f', config, ...args], { env, encoding: 'utf8' });

  // The caller's PATH is only there to find tmux.
  const path = `PATH=${options.env?.['PATH'] ?? sandbox.env['PATH']}`;
  tmux(
    'new-session',
    '-d',
    '-x',
    String(columns),
    '-y',
    String(rows),
    '-c',
    cwd,
    '/usr/bin/env',
    path,
    ...command,
  );
  // tmux can miss a pane's exit, and only collects it when another child of its own ends. It can miss
  // that one's too, so nothing waits for it.
  const status = () =>
    tmux(
      'run-shell',
      '-b',
      'true',
      ';',
      'display-message',
      '-p',
      '#{pane_dead_status}#{pane_dead_signal}',
    ).trim();
  const waitForExit = async () => Number(await vi.waitUntil(status, WAIT));
  const pid = Number(tmux('display-message', '-p', '#{pane_pid}'));
  sandbox.defer(async () => {
    // On a hang-up, Claude Code would still be writing to its home while that is removed.
    if (!status()) process.kill(-pid, 'SIGKILL');
    await waitForExit();
    tmux('kill-server');
  });

  const terminal: Terminal = {
    type: (text) => void tmux('send-keys', '-l', '--', text),
    press: (...keys) => void tmux('send-keys', ...keys),
    paste(text) {
      tmux('set-buffer', '--', text);
      tmux('paste-buffer', '-p');
    },
    async submit(text) {
      terminal.type(text);
      await terminal.waitFor(text);
      terminal.press('Enter');
    },
    capture: ({ colours } = {}) => tmux('capture-pane', '-p', ...(colours ? ['-e'] : [])),
    async waitFor(expected) {
      const shows = (screen: string) =>
        typeof expected === 'string' ? screen.includes(expected) : expected.test(screen);
      const settled = () => {
        const ended = status() !== '';
        const screen = terminal.capture();
        return (ended || shows(screen)) && screen;
      };
      const screen = await vi.waitUntil(settled, WAIT).catch(() => terminal.capture());
      if (shows(screen)) return screen;
      throw new Error(
        `The screen never showed ${String(expected)}:\n${tmux('capture-pane', '-p', '-S', '-20')}`,
      );
    },
    waitForExit,
    resize: (width, height) => void tmux('resize-window', '-x', String(width), '-y', String(height)),
  };
  return terminal;
}

/** Interactive Claude Code, ready for a prompt. Give it a script with `sandbox.api.play`. */
export async function openClaude(
  sandbox: Sandbox,
  { args = [], ...options }: TerminalOptions & { readonly args?: readonly string[] } = {},
): Promise<Terminal> {
  const terminal = openTerminal(sandbox, [CLAUDE, '--model', MAIN_MODEL, ...args], {
    columns: 120,
    rows: 40,
    ...options,
  });
  await terminal.waitFor('❯');
  return terminal;
}

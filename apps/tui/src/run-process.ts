import spawn from 'cross-spawn';

export interface RunOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
  /** For a server: keeps its input open until the output passes this test. */
  readonly until?: (stdout: string) => boolean;
}

/** Only catches a hang: each of these programs answers in about a second. */
const TIMEOUT_MS = 60_000;

/** Runs a program without a shell and gives its output. Rejects with the program's own last words. */
export function runProcess(
  command: string,
  args: readonly string[],
  options: RunOptions = {},
): Promise<string> {
  const { cwd, env, input = '', until } = options;
  return new Promise((resolve, reject) => {
    // In its own process group, Ctrl-C can't stop it halfway through a change or its undoing.
    const child = spawn(command, args, { cwd, env, detached: process.platform !== 'win32' });
    let [stdout, stderr] = ['', ''];
    const timer = setTimeout(() => {
      child.kill('SIGKILL');
      reject(new Error(`no answer in ${TIMEOUT_MS / 1000} s`));
    }, TIMEOUT_MS).unref();
    child.stdout?.setEncoding('utf8').on('data', (chunk: string) => {
      stdout += chunk;
      if (!until?.(stdout)) return;
      resolve(stdout);
      child.kill();
    });
    child.stderr?.setEncoding('utf8').on('data', (chunk: string) => (stderr += chunk));
    child.on('error', reject).on('close', (status) => {
      clearTimeout(timer);
      const lines = (stderr.trim() || stdout.trim()).split('\n');
      const reason = lines.find((line) => /^\w*Error\b/.test(line)) ?? lines.slice(-3).join(' ');
      if (status === 0) resolve(stdout);
      else reject(new Error(reason.slice(0, 400) || `it exited with status ${status}`));
    });
    // A program that has already gone explains itself through its status.
    child.stdin?.on('error', () => {})[until ? 'write' : 'end'](input);
  });
}

import { spawnSync } from 'node:child_process';
import { freshEnvironment, scratchFolder } from './scratch.ts';

export interface Command {
  readonly argv: readonly string[];
  readonly input?: string;
  /** Without one, every run starts with an empty store. */
  readonly env?: NodeJS.ProcessEnv;
}

export function run({ argv: [program = '', ...args], input, env = freshEnvironment() }: Command) {
  const cwd = scratchFolder();
  const start = performance.now();
  const { status, stderr, error } = spawnSync(program, args, {
    cwd,
    env,
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr}`);
  return { milliseconds: performance.now() - start, stderr };
}

/** The median time of each command. They take turns, so that a busy moment slows all alike. */
export function medians<Name extends string>(
  commands: Record<Name, Command>,
  rounds: number,
): Record<Name, number> {
  const entries = Object.entries<Command>(commands);
  const times = Array.from({ length: rounds }, () => entries.map(([, command]) => run(command).milliseconds));
  const medianOf = (column: number) =>
    times.map((row) => row[column]!).sort((a, b) => a - b)[Math.floor(rounds / 2)]!;
  return Object.fromEntries(entries.map(([name], column) => [name, medianOf(column)])) as Record<
    Name,
    number
  >;
}

const REPORT_PEAK =
  "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

/** The time and the peak memory of a Node script. */
export function footprint(args: readonly string[]): { milliseconds: number; megabytes: number } {
  const { milliseconds, stderr } = run({ argv: [process.execPath, '--import', REPORT_PEAK, ...args] });
  return { milliseconds, megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024 };
}

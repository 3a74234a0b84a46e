import envPaths from 'env-paths';
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire, wrap } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

function recall(path: string, key: Buffer): Buffer | undefined {
  try {
    const stored = readFileSync(path);
    return stored.subarray(0, key.length).equals(key) ? stored.subarray(key.length) : undefined;
  } catch {
    return undefined;
  }
}

function keep(path: string, content: Buffer): void {
  const draft = `${path}.${process.pid}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    try {
      writeFileSync(draft, content, { mode: 0o600 });
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {
    // The next run compiles again.
  }
}

/**
 * Runs a CommonJS bundle beside this one from V8's compiled code of an earlier run. Compiling is half of what a cached
 * image costs, and Node has no such cache of its own before 22.8.
 */
export function loadCompiled(name: string): unknown {
  const require = createRequire(import.meta.url);
  const filename = require.resolve(name);
  const { size, ctimeMs } = statSync(filename);
  // V8 checks its own version and the source's length, but not the source.
  const key = Buffer.from(JSON.stringify([filename, size, ctimeMs]));
  const path = join(envPaths('imagegate', { suffix: '' }).cache, 'hook.v8');
  const cachedData = recall(path, key);
  const script = new Script(wrap(readFileSync(filename, 'utf8')), { filename, cachedData });
  // At exit, so that it holds every function that has run.
  if (!cachedData || script.cachedDataRejected)
    process.once('exit', () => keep(path, Buffer.concat([key, script.createCachedData()])));

  const module = { exports: {} };
  (script.runInThisContext() as (...scope: unknown[]) => void)(
    module.exports,
    require,
    module,
    filename,
    dirname(filename),
  );
  return module.exports;
}

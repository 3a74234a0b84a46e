// Preloaded into a process under test. With FAULT=kill or FAULT=full, the FAULT_AT-th change to the disk is where the
// process is killed, or from which the disk is full; a write is torn first. FAULT=count prints how many calls were made.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { FAULT, FAULT_AT } = process.env;
const WRITES = ['writeFile', 'appendFile'];
const GROWS = [...WRITES, 'write', 'copyFile', 'cp', 'mkdir'];
const CHANGES = [...GROWS, 'rename', 'rm', 'unlink', 'fsync', 'chmod'];
const READS = ['readFile', 'readdir', 'stat', 'lstat', 'exists', 'utimes'];
const { appendFileSync, writeFileSync } = fs;
let calls = 0;
let tearing = false;

/** @param {string} name @param {unknown[]} args @returns {Error | undefined} */
function strike(name, [target, content]) {
  if (tearing || target === 1 || target === 2 || ++calls < Number(FAULT_AT ?? Infinity)) return undefined;
  if (FAULT === 'full' && !GROWS.includes(name)) return undefined;
  if (
    WRITES.includes(name) &&
    typeof target === 'string' &&
    (typeof content === 'string' || content instanceof Uint8Array)
  ) {
    tearing = true;
    try {
      (name === 'appendFile' ? appendFileSync : writeFileSync)(target, content.slice(0, content.length / 2));
    } finally {
      tearing = false;
    }
  }
  if (FAULT === 'kill') process.kill(process.pid, 'SIGKILL');
  return Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
}

/** @param {object} holder @param {string} key @param {string} name @param {(error: Error, args: unknown[]) => unknown} fail */
function wrap(holder, key, name, fail) {
  /** @type {unknown} */
  const real = Reflect.get(holder, key);
  if (typeof real !== 'function') return;
  /** @param {unknown[]} args @returns {unknown} */
  const wrapped = (...args) => {
    const error = strike(name, args);
    return error ? fail(error, args) : Reflect.apply(real, holder, args);
  };
  Reflect.set(holder, key, Object.defineProperties(wrapped, Object.getOwnPropertyDescriptors(real)));
}

for (const name of FAULT === 'count' ? [...CHANGES, ...READS] : CHANGES) {
  wrap(fs, `${name}Sync`, name, (error) => {
    throw error;
  });
  wrap(fs, name, name, (error, args) => /** @type {(error: Error) => void} */ (args.at(-1))(error));
  wrap(fs.promises, name, name, (error) => Promise.reject(error));
}
syncBuiltinESMExports();
if (FAULT === 'count') process.on('exit', () => console.error(calls));

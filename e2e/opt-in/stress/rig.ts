import { sharp } from '@imagegate/gateway/fixtures';
import { openStore, readLedger } from '@imagegate/gateway/store';
import { join } from 'node:path';
import { HOOK, picturesIn } from '../../src/frontends.ts';
import { createSandbox, type RunOptions } from '../../src/sandbox.ts';

const FAULT = new URL('fault.mjs', import.meta.url).href;

/** Variables that make a process meet a fault at its `at`th change to the disk. */
export const fault = (kind: 'kill' | 'full' | 'count', at = Infinity) => ({
  NODE_OPTIONS: `--import ${FAULT}`,
  FAULT: kind,
  FAULT_AT: String(at),
});

/** Rejects unless the API would take every one of `pictures`. */
export async function checkPictures(pictures: readonly Buffer[]): Promise<void> {
  for (const picture of pictures) {
    const { info } = await sharp(picture).raw().toBuffer({ resolveWithObject: true });
    if (Math.max(info.width, info.height) > 2000 || picture.length > 500_000)
      throw new Error('a picture is too large');
  }
}

/** A sandbox with a store in a known place, and a way to run the hook in it. */
export async function createRig() {
  const sandbox = await createSandbox();
  const directory = join(sandbox.root, 'data');
  const store = openStore({ store: { directory, megabytes: 1000, days: 30 } });
  const env = { IMAGEGATE_STORE_DIRECTORY: directory, IMAGEGATE_DESCRIBER_BACKEND: 'api' };

  /** Rejects on noise or a broken picture. With no pictures and no text, the original goes. */
  async function hook(input: string, more: RunOptions['env'] = {}) {
    const finished = await sandbox.run(process.execPath, [HOOK], { input, env: { ...env, ...more } });
    const output = JSON.parse(finished.stdout || '{}') as {
      hookSpecificOutput?: { updatedToolOutput?: object };
    };
    const replacement = output.hookSpecificOutput?.updatedToolOutput;
    const pictures = picturesIn(replacement ?? {});
    await checkPictures(pictures);
    return { ...finished, pictures, arrives: pictures.length > 0 || replacement === undefined };
  }
  return { sandbox, store, env, hook, ledger: () => readLedger(store) };
}

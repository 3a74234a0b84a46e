import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openWorker, picturesIn } from '../../src/frontends.ts';
import { createRig } from './rig.ts';

// Two flat rectangles in Display P3, 8064x6048, through libheif's `heif-enc`.
const PHOTO = readFileSync(new URL('48-megapixels.heic', import.meta.url));

/** An empty box at the end makes it another file. */
const copy = (number) => Buffer.concat([PHOTO, Buffer.from(`\0\0\0\x09free${number}`, 'latin1')]);

const peakMegabytes = (pid) =>
  Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1000;

test.runIf(process.platform === 'linux')(
  'ten parallel Reads of 48-megapixel HEICs keep the worker under 1.5 GB',
  { timeout: 600_000 },
  async () => {
    const { sandbox, env } = await createRig();
    const worker = openWorker(sandbox, env);
    const answers = await Promise.all(
      Array.from({ length: 10 }, (_, number) =>
        worker.ask({
          op: 'file',
          tool: 'Read',
          input: { file_path: sandbox.write(`${number}.heic`, copy(number)) },
        }),
      ),
    );
    expect(answers.map(({ result }) => picturesIn(result.response).length)).toEqual(Array(10).fill(1));
    console.log(`the worker peaked at ${Math.round(peakMegabytes(worker.pid))} MB`);
    expect(peakMegabytes(worker.pid)).toBeLessThan(1500);
  },
);

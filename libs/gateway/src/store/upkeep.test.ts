import { describe, expect, test } from 'vitest';
import { screenshot } from '../fixtures/index.ts';
import { workbench } from '../testing/index.ts';
import { pruneStore, storeUsage } from './upkeep.ts';

const small = await screenshot({ width: 500, height: 300, seed: 9 });

/** Bytes after a PNG's end make it larger than the store, and no slower to decode. */
const oversize = async (seed) =>
  Buffer.concat([await screenshot({ width: 500, height: 300, seed }), Buffer.alloc(1_200_000)]);

const region = { left: 0, top: 0, width: 50, height: 50 };

describe('an original that is larger than the store', () => {
  const bench = () => workbench({ store: { megabytes: 1 } });

  test('outlasts its own view and zooms, and costs no other image its place', async () => {
    const { gateway } = bench();
    const earlier = await gateway.admit({ bytes: small });
    const { id, outcome } = await gateway.admit({ bytes: await oversize(1) });
    expect(outcome).toBe('view');
    for (const zoomed of [id, id, earlier.id])
      expect((await gateway.zoom(zoomed, { region })).id).toBe(zoomed);
  });

  test('outlasts others that are admitted alongside it', async () => {
    const { gateway } = bench();
    const images = await Promise.all([1, 2, 3].map(oversize));
    const ids = await Promise.all(
      images.map(async (bytes, index) => {
        await new Promise((resolve) => setTimeout(resolve, 2 * index));
        return (await gateway.admit({ bytes })).id;
      }),
    );
    const zooms = await Promise.all(ids.map((id) => gateway.zoom(id, { region })));
    expect(zooms.map(({ id }) => id)).toEqual(ids);
  });

  test('goes when a later one needs the room, or when the user prunes', async () => {
    const { gateway, store } = bench();
    const first = await gateway.admit({ bytes: await oversize(1) });
    await new Promise((resolve) => setTimeout(resolve, 50));
    await gateway.admit({ bytes: await oversize(2) });
    await expect(gateway.zoom(first.id)).rejects.toThrow('expired');
    expect(pruneStore(store).images).toBe(1);
    expect(storeUsage(store).bytes).toBeLessThan(1_000_000);
  });
});

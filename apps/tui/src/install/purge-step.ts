import { cacheDirectory } from '@imagegate/gateway/files';
import { loadPolicy } from '@imagegate/gateway/policy';
import { clearStore, openStore, storeUsage } from '@imagegate/gateway/store';
import { existsSync, rmSync } from 'node:fs';
import { byteSize, counted, shortPath } from '../terminal/format.ts';
import type { Step } from './step.ts';

export function purgeStep(): Step[] {
  const store = openStore(loadPolicy().policy);
  const folders = [store.directory, cacheDirectory()].filter((folder) => existsSync(folder));
  if (folders.length === 0) return [];
  const { images, bytes } = storeUsage(store);
  const purge = () => {
    clearStore(store, { ledger: true });
    for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  };
  return [
    {
      title: `Remove ${counted(images, 'stored image')} and the record of savings (${byteSize(bytes)})`,
      details: folders.map((folder) => `- ${shortPath(folder)}`),
      apply: (transaction) => transaction.onCommit(purge),
    },
  ];
}

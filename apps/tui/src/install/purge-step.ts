import { loadPolicy } from '@imagegate/gateway/policy';
import { clearStore, openStore, storeUsage } from '@imagegate/gateway/store';
import { byteSize, counted, shortPath } from '../terminal/format.ts';
import type { Step } from './step.ts';

export function purgeStep(): Step[] {
  const store = openStore(loadPolicy().policy);
  const { images, files, bytes } = storeUsage(store);
  if (files === 0) return [];
  return [
    {
      title: `Remove ${counted(images, 'stored image')} and the record of savings (${byteSize(bytes)})`,
      details: [`- ${shortPath(store.directory)}`],
      apply: (transaction) => transaction.onCommit(() => clearStore(store, { ledger: true })),
    },
  ];
}

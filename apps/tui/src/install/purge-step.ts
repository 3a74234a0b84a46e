import { loadPolicy } from '@imagegate/gateway/policy';
import { clearStore, openStore, storeUsage } from '@imagegate/gateway/store';
import { existsSync, rmSync } from 'node:fs';
import { byteSize, counted, shortPath } from '../terminal/format.ts';
import { compiledCodeFiles, removeCompiledCode } from './compiled-code.ts';
import type { Step } from './step.ts';

export function purgeStep(): Step[] {
  const store = openStore(loadPolicy().policy);
  const paths = [store.directory, ...compiledCodeFiles()].filter((path) => existsSync(path));
  if (paths.length === 0) return [];
  const { images, bytes } = storeUsage(store);
  const purge = () => {
    clearStore(store, { ledger: true });
    rmSync(store.directory, { recursive: true, force: true });
    removeCompiledCode();
  };
  return [
    {
      title: `Remove ${counted(images, 'stored image')} and the record of savings (${byteSize(bytes)})`,
      details: paths.map((path) => `- ${shortPath(path)}`),
      apply: (transaction) => transaction.onCommit(purge),
    },
  ];
}

export { runtimeDirectory } from '../locations.ts';
export { digest, keyOf } from './digest.ts';
export { recentFailures, recordFailure, type Failure } from './failures.ts';
export { readLedger, totalsOf, type LedgerEntry, type Totals } from './ledger.ts';
export {
  ifPossible,
  listShelf,
  openStore,
  pathIn,
  readJson,
  STORE_VERSION,
  writeItem,
  type Store,
} from './store.ts';
export { clearStore, pruneStore, storeUsage, type Usage } from './upkeep.ts';
export { writeAtomically } from './write-atomically.ts';

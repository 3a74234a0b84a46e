export { runtimeDirectory } from '../locations.ts';
export { recentFailures, recordFailure, type Failure } from './failures.ts';
export { readLedger, totalsOf, type LedgerEntry, type Totals } from './ledger.ts';
export { openStore, STORE_VERSION, type Store } from './store.ts';
export { clearStore, pruneStore, storeUsage, type Usage } from './upkeep.ts';

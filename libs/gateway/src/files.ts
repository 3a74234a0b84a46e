// For the hook's loader, which runs before the rest of the gateway is compiled.
export { cacheDirectory } from './locations.ts';
export { writeAtomically } from './store/write-atomically.ts';

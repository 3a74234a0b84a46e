// For the hook's loader, which runs before the rest of the gateway is compiled.
export { compileCachePath } from './locations.ts';
export { writeAtomically } from './store/write-atomically.ts';

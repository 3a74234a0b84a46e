import { defineConfig } from 'vitest/config';

/** The timeouts only catch hangs: speed is shown by `npm run bench`. */
export default defineConfig({
  test: { env: { FORCE_COLOR: '0' }, testTimeout: 120_000, hookTimeout: 120_000 },
});

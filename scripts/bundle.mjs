// Bundles the private workspaces into the published `dist/`. The folder is flat, so any chunk finds an
// entry point as `new URL('./hook.js', import.meta.url)`.
import { build } from 'esbuild';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import { noticesFor } from './notices.mjs';

mkdirSync('dist', { recursive: true });
for (const name of readdirSync('dist')) if (name.endsWith('.js')) rmSync(join('dist', name));

const ENTRIES = {
  cli: 'apps/tui/src/main.ts',
  hook: 'apps/hook/src/main.ts',
  mcp: 'apps/mcp/src/main.ts',
  worker: 'apps/mod/src/main.ts',
  sdk: 'libs/gateway/src/sdk.ts',
};

/** @type {import('esbuild').BuildOptions} */
const OPTIONS = {
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.9',
  mainFields: ['module', 'main'],
  external: [...Object.keys(manifest.dependencies), 'react-devtools-core'],
  define: { 'process.env.NODE_ENV': '"production"' },
  // Bundled CommonJS dependencies call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
  },
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  logLevel: 'warning',
};

// One build each: in a shared chunk, the hook would load whatever any other entry uses of a library.
const results = await Promise.all(
  Object.entries(ENTRIES).map(([name, path]) =>
    build({ ...OPTIONS, metafile: true, entryPoints: { [name]: path }, chunkNames: `${name}-[hash]` }),
  ),
);

writeFileSync(
  join('dist', 'THIRD-PARTY-NOTICES.txt'),
  noticesFor(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);

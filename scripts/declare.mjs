// Writes the SDK's types as one file, since the workspaces they come from are not published.
import { fileURLToPath } from 'node:url';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';

/** @type {import('rollup').Plugin} */
const workspaces = {
  name: 'workspaces',
  resolveId: (id) => (id.startsWith('@imagegate/') ? fileURLToPath(import.meta.resolve(id)) : null),
};

const types = await rollup({
  input: 'libs/claude-code/src/sdk.ts',
  treeshake: { moduleSideEffects: false },
  plugins: [workspaces, dts()],
});
await types.write({ file: 'dist/sdk.d.ts' });

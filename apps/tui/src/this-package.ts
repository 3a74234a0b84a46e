import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import manifest from '../../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

export const OLDEST_NODE: string = manifest.engines.node.replace('>=', '');

/** Every chunk of the bundle lies directly in `dist/`. */
export const packageRoot = (): string => fileURLToPath(new URL('..', import.meta.url));

export const examplePath = (): string => join(packageRoot(), 'examples', 'screenshot.png');

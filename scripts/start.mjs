// `npm start`: the built command, with the user's own Claude Code ahead of the one that npm puts on the PATH for the tests.
import { delimiter, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const own = resolve('node_modules/.bin');
const others = (process.env['PATH'] ?? '').split(delimiter).filter((folder) => folder !== own);
process.env['PATH'] = [...others, own].join(delimiter);

await import(pathToFileURL('dist/cli.js').href);

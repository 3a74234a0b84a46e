import { clearStore, openStore, pruneStore, storeUsage, type Usage } from '@imagegate/gateway/store';
import { confirm } from '../terminal/confirm.ts';
import { byteSize, counted, shortPath } from '../terminal/format.ts';
import { fail, isInteractive, print, printJson, type JsonOption } from '../terminal/output.ts';
import { openGateway } from './open-gateway.ts';

export interface ClearFlags extends JsonOption {
  readonly yes?: boolean;
  readonly stats?: boolean;
}

const open = () => openStore(openGateway().policy().policy);

const usageText = ({ images, files, bytes }: Usage): string =>
  `${counted(images, 'image')} in ${counted(files, 'file')}, ${byteSize(bytes)}`;

function report(removed: Usage, { json }: JsonOption): void {
  if (json) printJson({ removed });
  else print(`Removed ${usageText(removed)}.`);
}

export function showSize({ json }: JsonOption): void {
  const store = open();
  const [usage, { megabytes, days }] = [storeUsage(store), store.limits];
  if (json) printJson({ directory: store.directory, ...usage, limits: { megabytes, days } });
  else
    print(
      `${usageText(usage)}, in ${shortPath(store.directory)}`,
      `Kept under ${byteSize(megabytes * 1e6)}; an image goes after ${counted(days, 'day')} unused.`,
    );
}

export const prune = (flags: JsonOption): void => report(pruneStore(open()), flags);

export async function clear(flags: ClearFlags): Promise<void> {
  const store = open();
  const question = `Remove ${usageText(storeUsage(store))}? Open conversations can then no longer zoom into them.`;
  const asks = !flags.json && isInteractive();
  if (flags.yes || (asks && (await confirm(question, false))))
    report(clearStore(store, { ledger: flags.stats }), flags);
  else
    fail(
      asks
        ? 'Nothing was removed.'
        : 'Nothing was removed: there is no terminal to ask in. Add --yes to clear.',
    );
}

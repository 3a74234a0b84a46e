import { clearStore, forgetImage, pruneStore, storeUsage, type Usage } from '@imagegate/gateway/store';
import { idArgument } from '../sent/id-argument.ts';
import { confirm } from '../terminal/confirm.ts';
import { byteSize, counted, shortPath } from '../terminal/format.ts';
import { fail, isInteractive, print, printJson, type JsonOption } from '../terminal/output.ts';
import { currentStore } from './current-store.ts';

export interface ClearFlags extends JsonOption {
  readonly yes?: boolean;
  readonly stats?: boolean;
}

const usageText = ({ images, files, bytes }: Usage): string =>
  `${counted(images, 'image')} in ${counted(files, 'file')}, ${byteSize(bytes)}`;

function printRemoved(removed: Usage, { json }: JsonOption): void {
  if (json) printJson({ removed });
  else print(`Removed ${usageText(removed)}.`);
}

export function showSize({ json }: JsonOption): void {
  const store = currentStore();
  const [usage, { megabytes, days }] = [storeUsage(store), store.limits];
  if (json) printJson({ directory: store.directory, ...usage, limits: { megabytes, days } });
  else
    print(
      `${usageText(usage)}, in ${shortPath(store.directory)}`,
      `Kept under ${byteSize(megabytes * 1e6)}; an image goes after ${counted(days, 'day')} unused.`,
    );
}

export const prune = (flags: JsonOption): void => printRemoved(pruneStore(currentStore()), flags);

export async function clear(flags: ClearFlags): Promise<void> {
  const store = currentStore();
  const question = `Remove ${usageText(storeUsage(store))}? Open conversations can then no longer zoom into them.`;
  const asks = !flags.json && isInteractive();
  if (flags.yes || (asks && (await confirm(question, false))))
    printRemoved(clearStore(store, { ledger: flags.stats }), flags);
  else
    fail(
      asks
        ? 'Nothing was removed.'
        : 'Nothing was removed: there is no terminal to ask in. Add --yes to clear.',
    );
}

export async function forget(typed: string, { json }: JsonOption): Promise<void> {
  const forgotten = forgetImage(currentStore(), await idArgument(typed));
  if (json) printJson(forgotten);
  else print(`Forgot ${forgotten.id}.`);
}

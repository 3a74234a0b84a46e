import { ifPossible, readJson, writeItem, type Store } from './store.ts';

/** The record of this name, computed and stored the first time. */
export async function remember<Value>(
  store: Store,
  name: string,
  compute: () => Promise<Value>,
): Promise<Value> {
  const known = readJson(store, 'records', name);
  if (known) return known as Value;
  const value = await compute();
  ifPossible(() => writeItem(store, 'records', name, JSON.stringify(value)));
  return value;
}

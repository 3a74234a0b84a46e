import { pictureFile, type LogEntry, type Store, type StoredPicture } from '@imagegate/gateway/store';

/** What is not known is `null`, so that every entry has the same fields. */
export function entryJson(entry: LogEntry) {
  const { id, name, way, kind, tokens, hostTokens, describerTokens, summary, project, frontend } = entry;
  return {
    id,
    time: new Date(entry.time).toISOString(),
    name: name ?? null,
    file: entry.receipt?.path ?? null,
    way,
    kind,
    tokens,
    hostTokens,
    describerTokens,
    summary,
    frontend,
    project,
    sessionId: entry.sessionId ?? null,
  };
}

export const picturesJson = (store: Store, pictures: readonly StoredPicture[]) =>
  pictures.map((picture) => {
    const { hash: _, ...facts } = picture;
    return { path: pictureFile(store, picture) ?? null, ...facts };
  });

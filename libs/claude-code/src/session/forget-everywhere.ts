import { plain, type Environment } from '@imagegate/gateway';
import { forgetImage, type Forgotten, type Store } from '@imagegate/gateway/store';
import { configFolder } from './environment.ts';
import { forgetSessionCopies } from './forget-copies.ts';

export interface ForgottenEverywhere extends Forgotten {
  /** How many copies lay beside Claude Code's transcripts. */
  readonly copies: number;
  /** For the user: what went, and what stays. */
  readonly lines: readonly string[];
}

/** Removes one image, and all made from it, from the store and from beside Claude Code's transcripts. */
export function forgetEverywhere(store: Store, env: Environment, typedId: string): ForgottenEverywhere {
  const forgotten = forgetImage(store, typedId);
  const { id, ids, removed, similar, sources, sessions } = forgotten;
  const copies = forgetSessionCopies(configFolder(env), ids);
  const files = removed.files + copies;
  const lines = [
    `Forgot ${id}: removed ${files} ${files === 1 ? 'file' : 'files'}.`,
    ...sources.map((path) => `Its source is not touched: ${plain(path)}`),
    ...(similar.length > 0
      ? [`These were compared with it, stay, and may show the same: ${similar.join(', ')}`]
      : []),
    ...(sessions.length > 0
      ? [
          `Claude Code's own transcript still holds it (session ${sessions.map(plain).join(', ')}), and what was sent can't be taken back. If it showed a secret, change that secret.`,
        ]
      : []),
  ];
  return { ...forgotten, copies, lines };
}

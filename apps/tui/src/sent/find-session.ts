import { readLedger, type Store } from '@imagegate/gateway/store';

/** The session that `--session` names: by its id, the start of it, or `last`. */
export function findSession(store: Store, typed: string | undefined): string | undefined {
  if (typed === undefined) return undefined;
  const sessions = [
    ...new Set(
      readLedger(store)
        .reverse()
        .flatMap(({ sessionId }) => sessionId ?? []),
    ),
  ];
  const start = typed.trim().toLowerCase();
  const exact = start === 'last' ? sessions[0] : sessions.find((id) => id.toLowerCase() === start);
  if (exact) return exact;
  const [session, other] = sessions.filter((id) => start && id.toLowerCase().startsWith(start));
  if (!session) throw new Error(`No image has passed the gate in session ${JSON.stringify(typed)}.`);
  if (other) throw new Error(`More than one session starts so, such as ${session} and ${other}.`);
  return session;
}

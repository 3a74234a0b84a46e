import { connect, hangUp, readPiece, send, WorkerStopped, type Connection } from './connection.ts';
import { describe } from './describe.ts';
import type { Engine, Timer } from './engine.ts';
import type { DescribeAsk, Operation, Operations, Session, WorkerMessage } from './protocol.ts';
import { messageOf, tellOnce } from './tell.ts';

/** The largest images take a few seconds. The worker reports in while it waits for a description. */
const PATIENCE_MS = 20_000;

/** Whose image it is. */
export interface Scope extends Pick<Session, 'agentId' | 'question'> {
  readonly signal: AbortSignal;
}

/** The model that last answered in each subagent. */
export const agentModels = new Map<string, string>();

let lastId = 0;

async function sessionOf($: Engine, { agentId, question }: Scope): Promise<Session> {
  const [root, cwd, sessionId, { transcriptPath }, model] = await Promise.all([
    $.session.root(),
    $.session.cwd(),
    $.session.id(),
    $.session.info(),
    agentId ? agentModels.get(agentId) : $.session.model(),
  ]);
  return { root, cwd, sessionId, transcriptPath: transcriptPath || undefined, model, agentId, question };
}

async function answerAsk(
  $: Engine,
  connection: Connection,
  ask: number,
  request: DescribeAsk,
): Promise<void> {
  try {
    send($, connection, { ask, result: await describe($, request) });
  } catch (error) {
    send($, connection, { ask, error: messageOf(error) });
  }
}

/**
 * Every caller reads for itself, and hands on what is another's: a hook that waited on another hook's
 * read would be charged the wait, and skipped after ten seconds.
 */
async function exchange($: Engine, request: object, signal: AbortSignal): Promise<WorkerMessage> {
  const connection = await connect($);
  const id = ++lastId;
  const inbox: (WorkerMessage | Error)[] = [];
  let wake = () => {};
  connection.calls.set(id, (message) => {
    inbox.push(message);
    wake();
  });
  const tooSlow = () =>
    hangUp($, connection, new Error(`its worker gave no answer in ${PATIENCE_MS / 1000} s`));
  let timer: Timer = $.clock.after(PATIENCE_MS, tooSlow);
  let reading: Promise<void> | undefined;
  send($, connection, { id, ...request });
  try {
    for (;;) {
      const message = inbox.shift() ?? connection.ended;
      if (signal.aborted) throw new Error('interrupted');
      if (message instanceof Error) throw message;
      if (!message) {
        reading ??= readPiece($, connection)
          .catch((error: unknown) => {
            if (!signal.aborted && connection.calls.has(id))
              hangUp($, connection, new WorkerStopped(`its worker stopped (${messageOf(error)})`));
          })
          .finally(() => (reading = undefined));
        await Promise.race([reading, new Promise<void>((resolve) => (wake = resolve))]);
        continue;
      }
      if ('result' in message || 'error' in message) return message;
      timer.cancel();
      timer = $.clock.after(PATIENCE_MS, tooSlow);
      if (message.ask && message.describe) void answerAsk($, connection, message.ask, message.describe);
    }
  } finally {
    timer.cancel();
    connection.calls.delete(id);
  }
}

/** Throws with a reason for the user. */
export async function callWorker<Name extends Operation>(
  $: Engine,
  op: Name,
  input: Operations[Name]['in'],
  scope: Scope,
): Promise<Operations[Name]['out']> {
  const request = { op, ...input, session: await sessionOf($, scope), describes: true };
  // A worker that died while idle is only found out by the next call.
  const reply = await exchange($, request, scope.signal).catch((error: unknown) => {
    if (error instanceof WorkerStopped) return exchange($, request, scope.signal);
    throw error;
  });
  if (reply.error !== undefined) throw new Error(reply.error);
  for (const line of reply.log ?? []) $.ui.log(line);
  for (const warning of reply.warnings ?? []) tellOnce($, warning);
  return reply.result as Operations[Name]['out'];
}

/** Nothing, where the worker fails: the caller then lets the original go. */
export async function askWorker<Name extends Operation>(
  $: Engine,
  op: Name,
  input: Operations[Name]['in'],
  scope: Scope,
): Promise<Operations[Name]['out'] | undefined> {
  try {
    return await callWorker($, op, input, scope);
  } catch (error) {
    if (!scope.signal.aborted) tellOnce($, `Images go unchanged, because ${messageOf(error)}.`, 'worker');
    return undefined;
  }
}

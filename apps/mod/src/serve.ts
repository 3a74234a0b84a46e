import { messageOf, plain } from '@imagegate/gateway';
import { openStore, recordFailure } from '@imagegate/gateway/store';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import * as z from 'zod/mini';
import type { WorkerMessage } from '../plugin/hooks/protocol.ts';
import { createRelay } from './describer-relay.ts';
import { openJob } from './job.ts';
import { perform } from './perform.ts';
import { answerSchema, requestSchema, type Request } from './requests.ts';

/** The plugin gives up on a call after 20 s of silence. A description may take longer, but not without end. */
const REPORT_EVERY_MS = 5000;
const REPORT_UNTIL_MS = 100_000;

const idSchema = z.object({ id: z.number() });

function parse(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** Answers requests as they come, several at a time, and resolves when the input has ended and all are answered. */
export async function serve(input: Readable, output: Writable): Promise<void> {
  const send = (message: WorkerMessage) => void output.write(`${JSON.stringify(message)}\n`);
  const relay = createRelay(send);
  const running = new Set<Promise<void>>();

  async function answer(request: Request): Promise<void> {
    const { id, session, describes } = request;
    const job = openJob(session, describes ? relay.describerFor(id) : undefined);
    const until = Date.now() + REPORT_UNTIL_MS;
    const reporting = setInterval(() => describes && Date.now() < until && send({ id }), REPORT_EVERY_MS);
    try {
      const result = await perform(job, request);
      const log = job.admissions.map(({ summary }) => summary).filter(Boolean);
      send({ id, result, log, warnings: job.admissions.flatMap(({ warnings }) => warnings) });
    } catch (error) {
      const message = plain(messageOf(error));
      if (request.op !== 'check')
        recordFailure(openStore(job.gateway.policy().policy), { frontend: 'mod', stage: 'gate', message });
      send({ id, error: message });
    } finally {
      clearInterval(reporting);
    }
  }

  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    if (!line.trim()) continue;
    const message = parse(line);
    const reply = answerSchema.safeParse(message).data;
    const request = requestSchema.safeParse(message).data;
    if (reply) relay.hear(reply);
    else if (request) {
      const work = answer(request).finally(() => running.delete(work));
      running.add(work);
    } else
      send({
        id: idSchema.safeParse(message).data?.id ?? null,
        error: 'the worker does not know this request. Run `imagegate install mod` to bring both up to date',
      });
  }
  await Promise.all(running);
}

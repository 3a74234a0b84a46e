import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { textOf, type ApiRequest } from './requests.ts';
import { DESCRIPTION, type Reply, type Script, type Step } from './script.ts';
import { sendJson, sendReply } from './wire.ts';

/** The requests made under one script. The lists grow as requests arrive. */
export interface Traffic {
  readonly main: ApiRequest[];
  readonly subagent: ApiRequest[];
  readonly haiku: ApiRequest[];
}

export interface StandInApi {
  readonly url: string;
  /** Replaces the script. */
  play(script: Script): Traffic;
  close(): void;
}

function perform(script: Script) {
  const traffic: Traffic = { main: [], subagent: [], haiku: [] };
  const turns = [...(script.turns ?? [])];
  const subagents = Object.entries(script.subagents ?? {}).map(([task, steps]) => ({
    task,
    turns: [...steps],
  }));

  async function stepFor(request: ApiRequest): Promise<Step> {
    if (request.model.includes('haiku')) {
      traffic.haiku.push(request);
      return script.haiku ?? DESCRIPTION;
    }
    // Claude Code's own side requests, such as for a title, offer no tools.
    if (!request.tools?.length) return 'done';
    const opening = textOf({ messages: request.messages.slice(0, 1) });
    const subagent = subagents.find(({ task }) => opening.includes(task));
    (subagent ? traffic.subagent : traffic.main).push(request);
    await sleep(script.delayMs ?? 0);
    return (await script.reject?.(request)) ?? (subagent?.turns ?? turns).shift() ?? 'done';
  }

  async function replyTo(request: ApiRequest): Promise<Reply> {
    const step = await stepFor(request);
    return typeof step === 'function' ? step(request) : step;
  }
  return { traffic, replyTo };
}

/** A scripted Messages API on loopback. */
export async function startApi(): Promise<StandInApi> {
  let performance = perform({});

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await buffer(incoming);
    const path = incoming.url?.split('?')[0];
    if (path === '/v1/messages/count_tokens') return sendJson(response, 200, { input_tokens: 100 });
    if (path !== '/v1/messages') return sendJson(response, 404, {});
    const request = { ...(JSON.parse(body.toString()) as ApiRequest), bytes: body.length };
    sendReply(response, request, await performance.replyTo(request));
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      if (!incoming.complete) return;
      // A 400 ends the run at once, where a dropped connection would be retried for minutes.
      sendJson(response, 400, { type: 'error', error: { message: `The script threw: ${String(error)}` } });
      throw error;
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    play(script) {
      performance = perform(script);
      return performance.traffic;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js';

const INTERVAL_MS = 1000;

/** Counts the seconds of a slow call for a client that asked for progress, which also keeps it from timing out. */
export async function withProgress<Result>(
  { _meta: meta, sendNotification }: RequestHandlerExtra<ServerRequest, ServerNotification>,
  work: () => Promise<Result>,
): Promise<Result> {
  const progressToken = meta?.progressToken;
  if (progressToken === undefined) return work();
  let progress = 0;
  const timer = setInterval(() => {
    const params = { progressToken, progress: ++progress, message: `Looking at the image (${progress} s)` };
    sendNotification({ method: 'notifications/progress', params }).catch(() => {});
  }, INTERVAL_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}

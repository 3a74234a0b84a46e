import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js';

const INTERVAL_MS = 1000;

/**
 * Counts the seconds of a slow call for a client that asked for progress, which also keeps it from timing out.
 * `work` may say how many seconds of a recording it has read.
 */
export async function withProgress<Result>(
  { _meta: meta, sendNotification }: RequestHandlerExtra<ServerRequest, ServerNotification>,
  work: (onProgress: (done: number, total: number) => void) => Promise<Result>,
): Promise<Result> {
  const progressToken = meta?.progressToken;
  if (progressToken === undefined) return work(() => {});
  let progress = 0;
  let reading: string | undefined;
  const timer = setInterval(() => {
    progress += 1;
    const params = { progressToken, progress, message: reading ?? `Looking at the image (${progress} s)` };
    sendNotification({ method: 'notifications/progress', params }).catch(() => {});
  }, INTERVAL_MS);
  try {
    return await work((done, total) => {
      reading = `Reading the recording (${Math.round(done)} of ${Math.round(total)} s)`;
    });
  } finally {
    clearInterval(timer);
  }
}

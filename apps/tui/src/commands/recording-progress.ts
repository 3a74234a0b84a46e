import type { CallOptions } from '@imagegate/gateway';
import { withProgress } from '../terminal/progress-bar.ts';

/** Runs `work` under a bar that appears if it reports the reading of a recording. */
export const withRecordingProgress = <Result>(
  work: (onProgress: CallOptions['onProgress']) => Promise<Result>,
): Promise<Result> => {
  let [share, length] = [0, 0];
  return withProgress(
    1,
    (advance) =>
      work((done, total) => {
        if (total <= 0) return;
        length = total;
        advance(done / total - share);
        share = done / total;
      }),
    (part) => `${Math.round(part * length)} s`,
  );
};

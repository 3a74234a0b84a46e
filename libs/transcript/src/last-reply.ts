import { isSubagentTranscript } from './agent-path.ts';
import { linesFromEnd, withFile } from './lines.ts';
import { parseRow, tokensOf } from './row.ts';

/** Several of the largest results that can follow a reply. */
const TAIL_BYTES = 24_000_000;

export interface LastReply {
  readonly model: string | undefined;
  /** What its request held, cached or not. */
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** The ids of the tool calls in its last row. Parallel calls have a row each. */
  readonly calls: readonly string[];
}

/** The model's latest reply in a transcript. Never throws. */
export const readLastReply = (path: string): LastReply | undefined =>
  withFile(path, (file) => {
    for (const line of linesFromEnd(file, TAIL_BYTES)) {
      const row = line.includes('"usage"') ? parseRow(line) : undefined;
      if (row?.type !== 'assistant' || row.isApiErrorMessage) continue;
      if (!row.isSidechain || isSubagentTranscript(path))
        return {
          model: row.message?.model,
          ...tokensOf(row),
          calls: row.message?.content.flatMap(({ id }) => id ?? []) ?? [],
        };
    }
    return undefined;
  });

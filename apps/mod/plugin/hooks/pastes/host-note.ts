/** Claude Code's note on one attached image. */
export interface HostNote {
  readonly text: string;
  /** The file that the image came from. */
  readonly source?: string;
  /** Without the coordinate factor, which holds only for Claude Code's own copy. */
  readonly corrected: string;
}

const HOST_NOTE = /^\[Image: (?:source: (.+?))?(?:(?:, )?original \d+x\d+, displayed at .*)?\]$/s;

export function parseHostNote(text = ''): HostNote | undefined {
  const match = HOST_NOTE.exec(text);
  if (!match) return undefined;
  const [, source] = match;
  return { text, source, corrected: source ? `[Image: source: ${source}]` : '[Image]' };
}

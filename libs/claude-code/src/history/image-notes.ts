// What the texts that came with an image tell of it.
import type { Size } from '@imagegate/gateway';
import type { PastImage, SentText } from '@imagegate/transcript/rewrite';
import { isOwnTool } from '../host.ts';

const RESIZE_NOTE = /^\[Image: (?:source: (.+), )?original (\d+)x(\d+), displayed at (\d+)x(\d+)/gm;

const GATE_NOTE = /\[imagegate img_[0-9a-f]+:/;

/** The pictures that the gate saves for the model to open. */
const SAVED_PICTURE = /[\\/]tool-results[\\/](?:view-|img_[0-9a-f]+-)[0-9a-f]+\.\w+$/;

/** An original's size, and the file that Claude Code names as its source. */
export interface Resize extends Size {
  readonly source: string | undefined;
}

/** What an image may have been before Claude Code cut it down to `copy`. Only an MCP result holds its own notes. */
export function resizesTo(copy: Size, { tool, toolUseId }: PastImage, texts: readonly SentText[]): Resize[] {
  const holder = tool?.startsWith('mcp__') ? toolUseId : undefined;
  return texts
    .filter((text) => text.toolUseId === holder)
    .flatMap(({ text }) => [...text.matchAll(RESIZE_NOTE)])
    .flatMap(([, source, ...numbers]) => {
      const [width = 0, height = 0, shownWidth, shownHeight] = numbers.map(Number);
      const fits = shownWidth === copy.width && shownHeight === copy.height;
      return fits && width * height > copy.width * copy.height ? { width, height, source } : [];
    });
}

/** Whether the transcript's image is one that the gate made. The mod's notes carry the call's id with a suffix. */
export const isGatesPicture = (
  { toolUseId: call, tool, path }: PastImage,
  texts: readonly SentText[],
): boolean =>
  isOwnTool(tool ?? '') ||
  SAVED_PICTURE.test(path ?? '') ||
  texts.some(
    ({ text, toolUseId }) =>
      !!call && [call, `${call}-context`].includes(toolUseId ?? '') && GATE_NOTE.test(text),
  );

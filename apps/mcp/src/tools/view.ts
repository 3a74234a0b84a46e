import { readImageFile, sniffFormat } from '@imagegate/gateway';
import * as z from 'zod';
import { contentOf, defineTool, type Call } from '../tool.ts';
import { optionalNumber } from './region.ts';

/** The most that every provider's API takes, before base64. */
const MAX_ORIGINAL_BYTES = 3_750_000;

/** The file as it is, where the policy leaves it alone. What no model could take is converted all the same. */
async function originalOf(
  path: string,
  frame: number | undefined,
  text: string,
  { gateway, conversation }: Call,
) {
  const { bytes } = await readImageFile(path);
  const format = sniffFormat(bytes);
  const takes = format === 'png' || format === 'jpeg' || format === 'gif' || format === 'webp';
  if (takes && bytes.length <= MAX_ORIGINAL_BYTES && !frame)
    return contentOf([{ bytes, mediaType: `image/${format}` }], text);
  const { pictures, note } = await gateway.view({ path }, { frame, model: conversation().model });
  return contentOf(pictures, note);
}

export const view = defineTool({
  name: 'view',
  description: 'Open an image file, also HEIC, AVIF, TIFF, BMP, ICO or SVG, which Read cannot show.',
  input: z.object({ path: z.string(), frame: optionalNumber }),
  openWorld: true,
  async run({ path: typed, frame }, call) {
    const { gateway, signal, toolUseId } = call;
    const path = await call.allowed(typed);
    // Whole, since a call doesn't say which agent made it, and so what that agent has seen.
    const options = { frame, signal, svg: true, whole: true };
    const { outcome, pictures, text } = await gateway.admit(
      { path },
      { way: 'read', frontend: 'mcp', toolUseId },
      call.conversation(),
      options,
    );
    if (outcome === 'refused') throw new Error(text);
    return outcome === 'untouched' || outcome === 'failed'
      ? originalOf(path, frame, text, call)
      : contentOf(pictures, text);
  },
});

import * as z from 'zod';
import { contentOf, defineTool } from '../tool.ts';
import { optionalNumber, regionOf, regionShape } from './region.ts';

export const zoom = defineTool({
  name: 'zoom',
  description:
    "See part of an image at full detail, by the img_ id in its note. Give a region in the original's pixels, or a slice or frame from 1; the id alone shows it whole.",
  input: z.object({ id: z.string(), ...regionShape, slice: optionalNumber, frame: optionalNumber }),
  async run({ id, slice, frame, ...region }, { gateway, conversation }) {
    const { pictures, note } = await gateway.zoom(id, {
      region: regionOf(region),
      slice,
      frame,
      model: conversation().model,
    });
    return contentOf(pictures, note);
  },
});

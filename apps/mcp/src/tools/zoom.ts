import { contentOf, defineTool } from '../tool.ts';
import { argumentsOf, frameShape, id, optionalNumber, regionOf, regionShape } from './arguments.ts';

export const zoom = defineTool({
  name: 'zoom',
  description:
    'See a region or a slice of an image at full detail. A small region is magnified, and a PDF page is drawn again sharply. The id alone shows the whole image again.',
  input: argumentsOf({
    id,
    ...regionShape,
    slice: optionalNumber('Slice of a large image, from 1'),
    ...frameShape,
  }),
  alwaysLoad: true,
  async run({ id, slice, frame, time, ...region }, { gateway, signal, conversation }) {
    const { model } = conversation();
    const options = { region: regionOf(region), slice, frame, time, model, signal, magnify: true };
    const { pictures, note } = await gateway.zoom(id, options);
    return contentOf(pictures, note);
  },
});

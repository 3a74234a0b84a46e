import * as z from 'zod';
import { contentOf, defineTool } from '../tool.ts';

export const compare = defineTool({
  name: 'compare',
  description:
    'Compare two images, each an img_ id or a path, pixel for pixel. Lists and shows the changed regions.',
  input: z.object({ before: z.string(), after: z.string() }),
  async run({ before, after }, { gateway, allowed, conversation }) {
    const referenceOf = async (name: string) =>
      /^img_[0-9a-f]+$/i.test(name.trim()) ? { id: name } : { path: await allowed(name) };
    const { view, note } = await gateway.compare(await referenceOf(before), await referenceOf(after), {
      model: conversation().model,
    });
    return contentOf(view ? [view] : [], note);
  },
});

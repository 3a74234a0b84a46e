import { messageOf } from '@imagegate/gateway';
import * as z from 'zod';
import { contentOf, defineTool } from '../tool.ts';
import { argumentsOf, frameShape, id, regionOf, regionShape } from './arguments.ts';

export const ask = defineTool({
  name: 'ask',
  description: 'Have Haiku answer a question about an image, or a region of it, as text. Adds no image.',
  input: argumentsOf({
    id,
    question: z.string().describe('What to find out'),
    ...regionShape,
    ...frameShape,
  }),
  openWorld: true,
  async run({ id, question, frame, time, ...region }, { gateway, signal }) {
    const { wrapped } = await gateway
      .describe({ id, time }, { question, focus: 'answer', region: regionOf(region), frame, signal })
      .catch((cause: unknown) => {
        if (cause instanceof Error && (cause.name === 'GatewayError' || cause.name === 'ImageError'))
          throw cause;
        throw new Error(`No answer: ${messageOf(cause)}\nUse zoom to look at it yourself.`, { cause });
      });
    return contentOf([], wrapped);
  },
});

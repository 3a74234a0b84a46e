import { messageOf } from '@imagegate/gateway';
import * as z from 'zod';
import { contentOf, defineTool } from '../tool.ts';
import { optionalNumber, regionOf, regionShape } from './region.ts';

export const ask = defineTool({
  name: 'ask',
  description: 'Have Haiku answer a question about an img_ id, or a region of it, as text. Adds no image.',
  input: z.object({ id: z.string(), question: z.string(), ...regionShape, frame: optionalNumber }),
  openWorld: true,
  async run({ id, question, frame, ...region }, { gateway, signal }) {
    const { wrapped } = await gateway
      .describe({ id }, { question, focus: 'answer', region: regionOf(region), frame, signal })
      .catch((cause: unknown) => {
        if (cause instanceof Error && (cause.name === 'GatewayError' || cause.name === 'ImageError'))
          throw cause;
        throw new Error(`No answer: ${messageOf(cause)}\nUse zoom to look at it yourself.`, { cause });
      });
    return contentOf([], wrapped);
  },
});

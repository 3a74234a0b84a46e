import * as z from 'zod/mini';
import { readContext } from '../conversation/context.ts';
import { conversationKey } from '../conversation/sent-log.ts';
import { toolName, type Route } from '../notes/route.ts';
import { noteOf, sizeText } from '../notes/wording.ts';
import type { IncomingPage } from '../pdf/open-pdf-page.ts';
import { keyOf } from '../store/digest.ts';
import { appendRow, readRows } from '../store/log.ts';
import type { IncomingImage } from './incoming-image.ts';
import type { Presentation } from './presentation.ts';

const introduction = (tools: Extract<Route, { kind: 'tools' }>): string =>
  `[imagegate: Don't judge pixels by eye. Given img_ ids, ${toolName(tools, 'inspect')} measures colours, boxes, gaps and contrast, and ${toolName(tools, 'compare')} says what differs between two images.]`;

const offerSchema = z.object({ time: z.number(), image: z.string() });

/**
 * Whether this is the agent's first image since its context last started afresh. Of parallel calls, the first to
 * append wins. A paste that is gated again gets the same answer, so that its message doesn't change.
 */
function isFirstImage({ gate, origin, original, conversation }: IncomingImage): boolean {
  const key = conversationKey(conversation);
  if (!key) return false;
  const name = `${key}.introduced.jsonl`;
  const { resetAt = 0 } = readContext(gate, conversation);
  const first = () =>
    readRows(gate.store, 'conversations', name, offerSchema).find(({ time }) => time > resetAt);
  const image = keyOf(origin.toolUseId, original.id);
  if (!first()) appendRow(gate.store, 'conversations', name, { time: Date.now(), image });
  return first()?.image === image;
}

/**
 * Adds what a model needs to go further. With the MCP server's tools, that is an id for an image that has no note, and
 * once, what ids are good for. For a page of a PDF, it is the way to its small print.
 */
export function offerTools(incoming: IncomingPage, presentation: Presentation): Presentation {
  const { route, origin, original, analysis, isOwnPicture, remark } = incoming;
  if ((origin.frontend ?? 'sdk') === 'sdk' || (presentation.outcome === 'untouched' && isOwnPicture))
    return presentation;
  const hasTools = route.kind === 'tools';
  const lines = [
    presentation.text || (hasTools && noteOf(original.id, [`${sizeText(analysis.facts)}, shown as it is.`])),
    remark && `[imagegate: ${remark}]`,
    hasTools && isFirstImage(incoming) && introduction(route),
  ];
  return { ...presentation, text: lines.filter(Boolean).join('\n') };
}

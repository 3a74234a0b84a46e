import { quoted, textBlock } from '@imagegate/gateway';
import { digest, idOf, ifPossible } from '@imagegate/gateway/store';
import { saveForModel } from '../session/session-files.ts';
import { withLabels } from './embedded-images.ts';
import { blocksShowing } from './mcp-image.ts';
import type { TextPlan } from './mcp-text-plan.ts';
import type { GatedCall } from './tool-call.ts';

/** Named for its first image, so that it goes when that one is forgotten. */
function saveText({ conversation: { transcriptPath } }: GatedCall, text: string, base64: string) {
  const bytes = Buffer.from(text);
  const name = `${idOf(digest(Buffer.from(base64, 'base64')))}-${digest(bytes).slice(0, 6)}.txt`;
  return transcriptPath && ifPossible(() => saveForModel(transcriptPath, name, bytes));
}

const liftNote = (exactPath: string | undefined): string =>
  '[imagegate: "(image N, below)" stands for base64 that was taken out of this text.' +
  `${exactPath ? ` The exact text is in ${quoted(exactPath)}.` : ''}]`;

/** The blocks that stand for a text, or nothing where it stays as it is. `savedAt` is a file that holds it already. */
export async function gateText(
  gated: GatedCall,
  { text, copies, lifted }: TextPlan,
  savedAt: string | undefined,
): Promise<object[] | undefined> {
  const admitted = await Promise.all(
    [...new Set(lifted.map(({ base64 }) => base64))].map(async (base64) => ({
      base64,
      admission: await gated.admit({ base64, origin: { way: 'mcp' }, options: { svg: true } }),
    })),
  );
  const shown = admitted.filter(({ admission }) => admission.id !== undefined);
  const labels = [
    ...copies.map((image) => ({ ...image, label: '(base64 of an image shown above)' })),
    ...shown.flatMap(({ base64 }, at) =>
      lifted
        .filter((image) => image.base64 === base64)
        .map((image) => ({ ...image, label: `(image ${at + 1}, below)` })),
    ),
  ];
  if (labels.length === 0) return undefined;
  const [first] = shown;
  return [
    textBlock(withLabels(text, labels)),
    ...(first ? [textBlock(liftNote(savedAt ?? saveText(gated, text, first.base64)))] : []),
    ...shown.flatMap(({ admission }) => blocksShowing(gated, admission)),
  ];
}

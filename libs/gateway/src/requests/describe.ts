import { wholeOf } from '@imagegate/imaging/light';
import type { DescribeOptions, Description, ImageReference } from '../contract.ts';
import { describeOriginal } from '../description/describe-original.ts';
import type { Gate } from '../gate.ts';
import { noteOf, regionText } from '../notes/wording.ts';
import { keepOriginal, loadOriginal } from '../original.ts';
import { ifPossible } from '../store/store.ts';
import { clip } from '../views/layouts.ts';
import { viewSettingsOf, analyse } from '../views/analysis.ts';
import { recordFollowUp } from './follow-up.ts';

export async function describe(
  gate: Gate,
  image: ImageReference,
  options: DescribeOptions,
): Promise<Description> {
  const original = await loadOriginal(gate, image, options.frame);
  const { facts } = await analyse(gate.store, original, viewSettingsOf(gate.policy));
  ifPossible(() => keepOriginal(gate.store, original));
  const region = options.region && clip(options.region, facts);
  const { id, cached, covered, describerTokens, ...words } = await describeOriginal(gate, original, {
    ...options,
    region,
  });

  const asked = region ?? wholeOf(facts);
  const partial = covered.width < asked.width || covered.height < asked.height;
  const caveat = partial
    ? `\n${noteOf(id, [`this covers only ${regionText(covered)}; ask about a region for the rest.`])}`
    : '';
  recordFollowUp(gate, 'ask', { id, pictures: [], text: words.wrapped, describerTokens });
  return { id, cached, text: words.text + caveat, wrapped: words.wrapped + caveat };
}

import type { Layout } from '@imagegate/imaging';
import type { Region } from '@imagegate/imaging/light';
import type { Subject } from './view-note.ts';
import { factorText, noteOf, regionText, sizeText } from './wording.ts';

/** An image that went untouched had no note, so the model doesn't know it by its id. */
export interface BaseName {
  readonly id: string;
  readonly noted: boolean;
}

const baseText = ({ id, noted }: BaseName): string => (noted ? id : `${id}, the last image of this size`);

export const unchangedNote = ({ original, analysis }: Subject, base: BaseName): string =>
  noteOf(original.id, [
    `${sizeText(analysis.facts)}, identical pixel for pixel to ${baseText(base)}, which is above; not sent again.`,
    'Ask for it once more to get the whole view.',
  ]);

export function deltaNote(
  { original, analysis, route }: Subject,
  base: BaseName,
  changes: readonly Region[],
  layouts: readonly Layout[],
): string {
  const shown = layouts.map((layout) => `${regionText(layout.source)} (* ${factorText(layout)})`);
  return noteOf(original.id, [
    `${sizeText(analysis.facts)}, the same as ${baseText(base)}, except for ${changes.map(regionText).join(', ')}.`,
    `Shown: only ${shown.join(', ')}.`,
    `Whole view: ${route.kind === 'tools' ? 'the imagegate zoom tool' : 'ask for it again'}.`,
  ]);
}

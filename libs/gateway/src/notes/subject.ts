import type { Layout } from '@imagegate/imaging';
import { intersection, TRUSTED_TEXT_PX } from '@imagegate/imaging/light';
import type { Origin } from '../contract.ts';
import type { Original } from '../original.ts';
import type { Analysis } from '../views/analysis.ts';
import { pixelRatioOf } from '../views/pixel-ratio.ts';
import { frameText, type Route } from './route.ts';
import { factorOf, quoted, sizeText, type Sentence } from './wording.ts';

/** What every note tells of. */
export interface Subject {
  readonly original: Pick<Original, 'id' | 'frame' | 'path'>;
  readonly analysis: Analysis;
  readonly route: Route;
  /** Named when the model would otherwise only see the view's path. */
  readonly name?: string | undefined;
  readonly origin?: Pick<Origin, 'path' | 'pixelRatio'>;
}

export const heading = ({ analysis, name }: Subject): string =>
  `original ${name ? `${quoted(name)} ` : ''}${sizeText(analysis.facts)}`;

function ratioText({ original, origin, analysis: { facts } }: Subject): Sentence {
  const name = origin?.path ?? original.path;
  const told = pixelRatioOf({ requested: origin?.pixelRatio, name, density: facts.density });
  return told && `${told.ratio} original px per CSS px (${told.evidence}).`;
}

/** What holds for the original, whichever part of it is shown. */
export function factsText(subject: Subject): Sentence[] {
  const { original, analysis, route } = subject;
  const { background, frames, remarks = [] } = analysis.facts;
  return [
    ratioText(subject),
    background !== undefined && `Transparent; shown on ${background}.`,
    ...(frames > 1 ? [`Frame ${original.frame} of ${frames}.`, frameText(route)] : []),
    ...remarks,
  ];
}

/** For a view that was not planned for its text. The smallest text lies in the close-ups, where there are some. */
export function smallTextWarning({ plan, settings }: Analysis, layout: Layout): Sentence {
  const { textSize, closeUps, slices } = plan;
  const hasSmallest =
    closeUps.length === 0 || closeUps.some(({ source }) => intersection(source, layout.source));
  const original = hasSmallest ? textSize?.original : settings.textSize * factorOf(slices[0]!);
  const size = (original ?? Infinity) / factorOf(layout);
  return size < TRUSTED_TEXT_PX && `Small text is about ${Math.round(size)} px here, too small to trust.`;
}

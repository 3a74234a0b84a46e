import type { Layout } from '@imagegate/imaging';
import type { Region } from '@imagegate/imaging/light';
import type { Original } from '../original.ts';
import { layoutsOf, type Selection } from '../views/layouts.ts';
import type { Analysis } from '../views/analysis.ts';
import { askText, detailText, frameText, restText, type Route } from './route.ts';
import { factorOf, factorText, mappingText, noteOf, quoted, regionText, sizeText } from './wording.ts';

/** Models read random strings reliably at 8 px and miss a quarter of them at 6. */
const TRUSTED_TEXT_PX = 7.5;

/** What every note tells of. */
export interface Subject {
  readonly original: Pick<Original, 'id' | 'frame'>;
  readonly analysis: Analysis;
  readonly route: Route;
  /** Named when the model would otherwise only see the view's path. */
  readonly name?: string | undefined;
}

const heading = ({ analysis, name }: Subject): string =>
  `original ${name ? `${quoted(name)} ` : ''}${sizeText(analysis.facts)}`;

function factsText({ original, analysis: { facts }, route }: Subject): (string | false | undefined)[] {
  return [
    facts.background !== undefined && `Transparent; shown on ${facts.background}.`,
    ...(facts.frames > 1 ? [`Frame ${original.frame} of ${facts.frames}.`, frameText(route)] : []),
  ];
}

function smallTextWarning({ plan }: Analysis, layout: Layout): string | false {
  const size = (plan.textSize?.original ?? Infinity) / factorOf(layout);
  return size < TRUSTED_TEXT_PX && `Small text is about ${Math.round(size)} px here, too small to trust.`;
}

function trimText({ plan: { content }, facts }: Analysis): string {
  const trimmed = content.width < facts.width || content.height < facts.height;
  return trimmed ? `, plain margins trimmed to ${regionText(content)}` : '';
}

function oneViewText(subject: Subject, layout: Layout, overview: boolean) {
  const { analysis, route } = subject;
  const count = analysis.plan.slices.length;
  return [
    `${heading(subject)}${trimText(analysis)}, shown ${overview ? 'as an overview ' : ''}at ${sizeText(layout)}.`,
    mappingText(layout),
    smallTextWarning(analysis, layout),
    count > 1 ? restText(route, 1, count) : factorOf(layout) > 1 && detailText(route, analysis),
  ];
}

function slicesText(subject: Subject, { slices, overview }: Selection, first: Layout) {
  const { analysis, route } = subject;
  const count = analysis.plan.slices.length;
  const starts = slices.map(({ source }) => `(${source.left},${source.top})`).join(' ');
  return [
    `${heading(subject)}${trimText(analysis)}, in ${count} slices.`,
    `${overview ? `Shown: the first ${slices.length}, starting` : 'They start'} at ${starts}.`,
    `Original x,y = slice x,y * ${factorText(first)} + its start.`,
    smallTextWarning(analysis, first),
    overview &&
      `The last picture is an overview of all of it (* ${factorText(overview)}), its text too small to trust.`,
    overview ? restText(route, slices.length + 1, count) : factorOf(first) > 1 && detailText(route, analysis),
  ];
}

export function viewNote(subject: Subject, selection: Selection): string {
  const [first, second] = layoutsOf(selection);
  const shown =
    first &&
    (second ? slicesText(subject, selection, first) : oneViewText(subject, first, !!selection.overview));
  return noteOf(subject.original.id, [...(shown ?? []), ...factsText(subject)]);
}

/** For a zoom, a slice or a tile. */
export function partNote(subject: Subject, layout: Layout, label?: string): string {
  const scale = factorOf(layout) > 1 ? `shown at ${sizeText(layout)}` : 'at full detail';
  return noteOf(subject.original.id, [
    `${label ? `${label}, ` : ''}${regionText(layout.source)} of the ${heading(subject)}, ${scale}.`,
    mappingText(layout),
    smallTextWarning(subject.analysis, layout),
    ...factsText(subject),
  ]);
}

export function descriptionNote(subject: Subject, covered: Region, budgetSpent: boolean): string {
  const { analysis, route } = subject;
  const partial = covered.width < analysis.facts.width || covered.height < analysis.facts.height;
  return noteOf(subject.original.id, [
    `${heading(subject)}, described instead of shown${budgetSpent ? " as this conversation's image budget is spent" : ''}.`,
    partial && `The description covers only ${regionText(covered)}.`,
    ...factsText(subject),
    askText(route, analysis),
  ]);
}

import type { Layout } from '@imagegate/imaging';
import type { Region } from '@imagegate/imaging/light';
import type { Original } from '../original.ts';
import { layoutsOf, type Selection } from '../views/layouts.ts';
import type { Survey } from '../views/survey.ts';
import { askText, detailText, frameText, restText, type Route } from './route.ts';
import { factorOf, factorText, mappingText, noteOf, quoted, regionText, sizeText } from './wording.ts';

/** Models read random strings reliably at 8 px and miss a quarter of them at 6. */
const TRUSTED_TEXT_PX = 7.5;

/** What every note tells of. */
export interface Subject {
  readonly original: Pick<Original, 'id' | 'frame'>;
  readonly survey: Survey;
  readonly route: Route;
  /** Named when the model would otherwise only see the view's path. */
  readonly name?: string | undefined;
}

const heading = ({ survey, name }: Subject): string =>
  `original ${name ? `${quoted(name)} ` : ''}${sizeText(survey.facts)}`;

function factsText({ original, survey: { facts }, route }: Subject): (string | false | undefined)[] {
  return [
    facts.background !== undefined && `Transparent; shown on ${facts.background}.`,
    ...(facts.frames > 1 ? [`Frame ${original.frame} of ${facts.frames}.`, frameText(route)] : []),
  ];
}

function smallTextWarning({ plan }: Survey, layout: Layout): string | false {
  const size = (plan.textSize?.original ?? Infinity) / factorOf(layout);
  return size < TRUSTED_TEXT_PX && `Small text is about ${Math.round(size)} px here, too small to trust.`;
}

function trimText({ plan: { content }, facts }: Survey): string {
  const trimmed = content.width < facts.width || content.height < facts.height;
  return trimmed ? `, plain margins trimmed to ${regionText(content)}` : '';
}

function oneViewText(subject: Subject, layout: Layout, overview: boolean) {
  const { survey, route } = subject;
  const count = survey.plan.slices.length;
  return [
    `${heading(subject)}${trimText(survey)}, shown ${overview ? 'as an overview ' : ''}at ${sizeText(layout)}.`,
    mappingText(layout),
    smallTextWarning(survey, layout),
    count > 1 ? restText(route, 1, count) : factorOf(layout) > 1 && detailText(route, survey),
  ];
}

function slicesText(subject: Subject, { slices, overview }: Selection, first: Layout) {
  const { survey, route } = subject;
  const count = survey.plan.slices.length;
  const starts = slices.map(({ source }) => `(${source.left},${source.top})`).join(' ');
  return [
    `${heading(subject)}${trimText(survey)}, in ${count} slices.`,
    `${overview ? `Shown: the first ${slices.length}, starting` : 'They start'} at ${starts}.`,
    `Original x,y = slice x,y * ${factorText(first)} + its start.`,
    smallTextWarning(survey, first),
    overview &&
      `The last picture is an overview of all of it (* ${factorText(overview)}), its text too small to trust.`,
    overview ? restText(route, slices.length + 1, count) : factorOf(first) > 1 && detailText(route, survey),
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
    smallTextWarning(subject.survey, layout),
    ...factsText(subject),
  ]);
}

export function descriptionNote(subject: Subject, covered: Region, budgetSpent: boolean): string {
  const { survey, route } = subject;
  const partial = covered.width < survey.facts.width || covered.height < survey.facts.height;
  return noteOf(subject.original.id, [
    `${heading(subject)}, described instead of shown${budgetSpent ? " as this conversation's image budget is spent" : ''}.`,
    partial && `The description covers only ${regionText(covered)}.`,
    ...factsText(subject),
    askText(route, survey),
  ]);
}

import { sniffFormat } from '@imagegate/gateway';

/** A run of base64 as long as the smallest images, and its data URL's head if it has one. */
const START = /(?<![\w+/])(?:data:image\\?\/[\w+.-]+(?:;[\w=-]+)?;base64,)?(?=(?:[A-Za-z0-9+]|\\?\/){40})/g;

/** JSON may escape slashes, and MIME wraps lines at one width. */
const UNWRAPPED = /[A-Za-z0-9+/]*/y;
const JOINT = /\\(?=\/)|(?:\\r|\r)?(?:\\n|\n)(?=[A-Za-z0-9+/=])/y;
const WRAP_WIDTHS = new Set([60, 64, 76]);

/** Padding, and the escaped line break that MIME encoders end with. */
const END = /(={0,2})(?:\\n(?="))?/y;

/** In base64, all that telling a format looks at. */
const HEAD_LENGTH = 11_000;

/** Playwright's server puts the JSON of a script's value under this heading. */
const RESULT_SECTION = /^### Result\n([^]*?)(?=\n### |$(?![^]))/dm;

export interface EmbeddedImage {
  readonly start: number;
  readonly end: number;
  readonly base64: string;
}

function matchAt(pattern: RegExp, text: string, index: number): string[] {
  pattern.lastIndex = index;
  return pattern.exec(text) ?? [];
}

function base64At(text: string, start: number): { base64: string; end: number } {
  let [base64, end, lineStart] = ['', start, 0];
  for (;;) {
    const [run = ''] = matchAt(UNWRAPPED, text, end);
    base64 += run;
    end += run.length;
    const [joint = ''] = matchAt(JOINT, text, end);
    const isBreak = joint.length > 0 && joint !== '\\';
    if (!joint || (isBreak && !WRAP_WIDTHS.has(base64.length - lineStart))) break;
    if (isBreak) lineStart = base64.length;
    end += joint.length;
  }
  const [ending = '', padding = ''] = matchAt(END, text, end);
  return { base64: base64 + padding, end: end + ending.length };
}

/** The data URLs and bare base64 images in a text, in order. */
export function embeddedImages(text: string): EmbeddedImage[] {
  const found: EmbeddedImage[] = [];
  const starts = new RegExp(START);
  for (let match = starts.exec(text); match; match = starts.exec(text)) {
    const { base64, end } = base64At(text, match.index + match[0].length);
    if (sniffFormat(Buffer.from(base64.slice(0, HEAD_LENGTH), 'base64')))
      found.push({ start: match.index, end, base64 });
    starts.lastIndex = Math.max(end, match.index + 1);
  }
  return found;
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Whether an image fills a pair of unescaped quotes. One that the text ends in was cut short. */
export const isQuoted = (text: string, { start, end }: EmbeddedImage): boolean =>
  text[start - 1] === '"' && text[start - 2] !== '\\' && (text[end] === '"' || end >= text.length - 1);

/** Those of `images` that are all of the text, or all of a value in its JSON. The others are part of some source. */
export function standingAlone(text: string, images: readonly EmbeddedImage[]): EmbeddedImage[] {
  const [first] = images;
  if (!first) return [];
  if (!text.slice(0, first.start).trim() && !text.slice(first.end).trim()) return [first];
  const [from, to] = RESULT_SECTION.exec(text)?.indices?.[1] ?? [0, text.length];
  return isJson(text.slice(from, to))
    ? images.filter((image) => image.start > from && image.end < to && isQuoted(text, image))
    : [];
}

/** `text` with each label in place of its image. */
export function withLabels(text: string, labels: readonly (EmbeddedImage & { label: string })[]): string {
  let [result, from] = ['', 0];
  for (const { start, end, label } of labels.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(from, start) + label;
    from = end;
  }
  return result + text.slice(from);
}

/** Below this, base64 costs about as many tokens as the picture and its note would; icons in markup stay as they are. */
const LEAST_LENGTH = 2000;

/** PNG, JPEG, GIF and WebP, as their first bytes look in base64. */
const START = /(?<![\w+/])(data:image\/[\w+.-]+;base64,)?(?=iVBORw0KGg|\\?\/9j\\?\/|R0lGOD[dl]|UklGR)/g;

/** JSON may escape slashes, and MIME wraps lines at one width. */
const UNWRAPPED = /[A-Za-z0-9+/]*/y;
const JOINT = /\\(?=\/)|(?:\\r|\r)?(?:\\n|\n)(?=[A-Za-z0-9+/])/y;
const WRAP_WIDTHS = new Set([64, 76]);

export interface Embedded {
  readonly start: number;
  readonly end: number;
  readonly base64: string;
}

function matchAt(pattern: RegExp, text: string, index: number): string {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0] ?? '';
}

function base64At(text: string, start: number): { base64: string; end: number } {
  let [base64, end, lineStart] = ['', start, 0];
  for (;;) {
    const run = matchAt(UNWRAPPED, text, end);
    base64 += run;
    end += run.length;
    const joint = matchAt(JOINT, text, end);
    const isBreak = joint.length > 0 && joint !== '\\';
    if (!joint || (isBreak && !WRAP_WIDTHS.has(base64.length - lineStart))) break;
    if (isBreak) lineStart = base64.length;
    end += joint.length;
  }
  const padding = matchAt(/={0,2}/y, text, end);
  return { base64: base64 + padding, end: end + padding.length };
}

/** The data URLs and bare base64 images in a text, in order. */
export function embeddedImages(text: string): Embedded[] {
  const found: Embedded[] = [];
  const starts = new RegExp(START);
  for (let match = starts.exec(text); match; match = starts.exec(text)) {
    const { base64, end } = base64At(text, match.index + match[0].length);
    if (base64.length >= LEAST_LENGTH) found.push({ start: match.index, end, base64 });
    starts.lastIndex = Math.max(end, match.index + 1);
  }
  return found;
}

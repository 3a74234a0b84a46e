import { randomFrom } from '@imagegate/gateway/fixtures';
import type { PageKind } from './pages.ts';
import { proseOf, type Script } from './prose.ts';

export interface Case {
  readonly name: string;
  readonly seed: number;
  readonly kind: PageKind;
  readonly script: Script;
  readonly screen: { readonly width: number; readonly height: number; readonly scale: number };
  /** A family that isn't installed falls back to the system's own. */
  readonly font: string;
  readonly mono: string;
  readonly size: number;
  readonly dark: boolean;
  /** `camera` adds uneven light, blur and grain. */
  readonly finish: 'png' | 'jpeg' | 'camera';
}

const DESKTOPS = [
  { width: 1280, height: 720, scale: 1 },
  { width: 1920, height: 1080, scale: 1 },
  { width: 1536, height: 864, scale: 1.25 },
  { width: 1280, height: 800, scale: 1.5 },
  { width: 1440, height: 900, scale: 2 },
  { width: 1512, height: 982, scale: 2 },
];
const PHONE = { width: 390, height: 844, scale: 3 };
const SHEET = { width: 820, height: 1100, scale: 2.5 };

const CANVAS = { width: 7200, height: 4200, scale: 1 };

const SCREENS: Partial<Record<PageKind, Case['screen']>> = {
  feed: PHONE,
  paper: SHEET,
  'tilted-paper': SHEET,
  canvas: CANVAS,
};

const FONTS = [
  'Liberation Sans',
  'DejaVu Sans',
  'Inter',
  'Roboto',
  'Open Sans',
  'Lato',
  'Noto Sans',
  'Carlito',
  'Liberation Serif',
  'Noto Serif',
];
const MONOS = ['DejaVu Sans Mono', 'Liberation Mono', 'JetBrains Mono', 'Fira Code', 'Noto Sans Mono'];
const KINDS: PageKind[] = [
  'article',
  'feed',
  'table',
  'editor',
  'terminal',
  'dashboard',
  'form',
  'slide',
  'hero',
  'paper',
];
/** Where one scale for the whole image fails, or the measuring is unsure. */
const HARD_KINDS: PageKind[] = ['small-print', 'line-chart', 'sideways', 'tilted-paper', 'canvas'];
const OTHER_SCRIPTS: Script[] = [
  'japanese',
  'chinese',
  'korean',
  'japanese',
  'chinese',
  'korean',
  'cyrillic',
  'arabic',
  'hindi',
  'thai',
];

function caseOf(kind: PageKind, script: Script, seed: number): Case {
  const { pick, between } = proseOf(randomFrom(seed), script);
  const screen = SCREENS[kind] ?? pick(DESKTOPS);
  const isPaper = screen === SHEET;
  const finish = isPaper ? 'camera' : between(1, 6) === 1 ? 'jpeg' : 'png';
  const [font, mono, size] = [pick(FONTS), pick(MONOS), pick([13, 14, 15, 16, 16])];
  const name = `${kind}-${script}-${screen.scale}x-${seed}`;
  return {
    name,
    seed,
    kind,
    script,
    screen,
    font,
    mono,
    size,
    finish,
    dark: !isPaper && between(1, 3) === 1,
  };
}

/** 82 pages. Another `seed` gives other pages of the same kinds. */
export function casesOf(seed: number): Case[] {
  const others: PageKind[] = ['article', 'feed', 'form'];
  const wanted: [PageKind, Script][] = [
    ...KINDS.flatMap((kind) => Array.from({ length: 6 }, (): [PageKind, Script] => [kind, 'latin'])),
    ...OTHER_SCRIPTS.map((script, at): [PageKind, Script] => [
      others[(at + Math.floor(at / 3)) % others.length]!,
      script,
    ]),
    ['full-page', 'latin'],
    ['full-page', 'latin'],
    ...[...HARD_KINDS, ...HARD_KINDS].map((kind): [PageKind, Script] => [kind, 'latin']),
  ];
  return wanted.map(([kind, script], at) => caseOf(kind, script, seed * 100 + at));
}

import { randomFrom } from '@imagegate/gateway/fixtures';

const THEMES = [
  { page: '#f8fafc', panel: '#ffffff', line: '#e2e8f0', ink: '#0f172a', muted: '#64748b', accent: '#2563eb' },
  { page: '#ffffff', panel: '#ffffff', line: '#d0d7de', ink: '#1f2328', muted: '#656d76', accent: '#1f883d' },
  { page: '#ffffff', panel: '#f5f5f4', line: '#d6d3d1', ink: '#292524', muted: '#a8a29e', accent: '#ea580c' },
  { page: '#0d1117', panel: '#161b22', line: '#30363d', ink: '#e6edf3', muted: '#7d8590', accent: '#8957e5' },
  { page: '#18181b', panel: '#27272a', line: '#3f3f46', ink: '#fafafa', muted: '#a1a1aa', accent: '#e11d48' },
] as const;

const SHADOWS = [
  '0 1px 2px #0000000d',
  '0 1px 3px #0000001a,0 1px 2px -1px #0000001a',
  '0 4px 6px -1px #0000001a,0 2px 4px -2px #0000001a',
  '0 10px 15px -3px #0000001a,0 4px 6px -4px #0000001a',
  '0 2px 8px #0003',
];

const WORDS = 'Save Open Deploy Billing Overview Cancel Tools Log Invite Done 2048 Good Export'.split(' ');

/**
 * A page of rows of like elements, in styles that follow from the seed. Each element that is to be measured has a
 * `data-kind`; each text whose colour is to be told has `data-text`.
 */
export function pageOf(seed: number): string {
  const random = randomFrom(seed);
  const pick = <Item>(...items: readonly Item[]): Item => items[Math.floor(random() * items.length)] as Item;
  const { page, panel, line, ink, muted, accent } = THEMES[seed % THEMES.length] ?? THEMES[0];
  const word = () => `<span data-text>${pick(...WORDS)}</span>`;
  const radius = () => `border-radius:${pick(0, 4, 6, 8, 12, 16)}px`;
  const row = (kind: string, style: string, content: () => string) =>
    `<div style="display:flex;align-items:start;gap:${pick(8, 12, 16, 24, 32)}px;margin-bottom:${pick(16, 20, 28)}px">${[
      1, 2, 3,
    ]
      .map(() => `<div data-kind="${kind}" style="${style}">${content()}</div>`)
      .join('')}</div>`;

  const card = () =>
    `width:${pick(150, 180, 224)}px;height:${pick(84, 96)}px;padding:${pick(12, 16)}px;${radius()}`;
  const figure = () =>
    `<div style="color:${muted}">${word()}</div><div style="font-size:26px">${word()}</div>`;
  const button = () => `padding:${pick(6, 8, 10)}px ${pick(12, 16, 24)}px;line-height:20px;${radius()}`;
  const raised = panel === page ? '#f6f8fa' : panel;
  const rows = [
    row('bordered', `${card()};background:${panel};border:${pick(1, 1, 2)}px solid ${line}`, figure),
    row('plain', `${card()};background:${raised}`, figure),
    row('shadowed', `${card()};background:${raised};box-shadow:${pick(...SHADOWS)}`, figure),
    row(
      'shadowed',
      `${card()};background:${panel};border:1px solid ${line};box-shadow:${pick(...SHADOWS)}`,
      figure,
    ),
    row('plain', `${button()};background:${accent};color:#fff;font-weight:${pick(400, 700)}`, word),
    row('bordered', `${button()};border:${pick(1, 2)}px solid ${pick(accent, line)};color:${accent}`, word),
    row(
      'gradient',
      `${pick(button, card)()};color:#fff;background:linear-gradient(${pick(90, 135, 180)}deg,${accent},${pick('#0ea5e9', '#7c3aed', '#134e4a')})`,
      word,
    ),
    row(
      'round',
      `padding:2px 10px;font-size:12px;line-height:18px;border-radius:99px;background:${accent}30`,
      word,
    ),
    row(
      'round',
      `width:${pick(16, 24, 40)}px;aspect-ratio:1;border-radius:50%;background:${accent}`,
      () => '',
    ),
    row('bordered', `${card()};background:${raised};border-left:4px solid ${accent};border-radius:0`, figure),
  ];
  const bar = `background:${panel};padding:16px`;
  const tableRow = () =>
    `<div data-kind="layout" style="background:${raised};padding:10px;line-height:20px;border-bottom:1px solid ${line}">${word()}</div>`;
  return `<!doctype html><style>*{box-sizing:border-box}</style>
<body style="margin:0;background:${page};color:${ink};font:${pick(13, 14, 16)}px ${pick('Liberation Sans,Arial', 'DejaVu Sans,Verdana')},sans-serif">
<header data-kind="layout" style="${bar};height:52px;border-bottom:1px solid ${line}">${word()}</header>
<div style="display:flex;height:calc(100vh - 52px)">
<nav data-kind="layout" style="${bar};width:160px;border-right:1px solid ${line}">${word()}</nav>
<main style="padding:24px;flex:1">${rows.join('')}${tableRow()}${tableRow()}${tableRow()}</main></div>`;
}

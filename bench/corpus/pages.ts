import type { Prose } from './prose.ts';

const ICONS = [
  '<circle cx="7" cy="7" r="5"/><path d="M11 11l4 4"/>',
  '<path d="M2 4h12M2 8h12M2 12h12"/>',
  '<rect x="2" y="3" width="12" height="10" rx="2"/><path d="M2 5l6 4 6-4"/>',
  '<path d="M2 8l6-6 6 6v6H2z"/>',
  '<path d="M3 8l4 4 6-8"/>',
];

const icon = ({ pick }: Prose) =>
  `<svg width="16" height="16" fill="none" stroke="currentColor" stroke-width="1.5" style="vertical-align:-3px;margin-right:8px">${pick(ICONS)}</svg>`;

const bar = (prose: Prose) =>
  `<div style="padding:12px 24px;background:var(--panel);border-bottom:1px solid var(--line)">${prose.many(4, () => icon(prose))}${prose.many(4, () => `<span style="margin-left:24px">${prose.words(1)}</span>`)}</div>`;

function code({ pick, words, between }: Prose): string {
  const name = () => `${words(1).toLowerCase()}${words(1)}`.replace(/\W/g, '');
  const tint = (colour: string, text: string) => `<span style="color:${colour}">${text}</span>`;
  const line = pick([
    `${tint('#c2408f', 'const')} ${name()} = ${tint('#2f81f7', name())}(${name()}, ${between(0, 500)});`,
    `${tint('#c2408f', 'if')} (!${name()}[${between(0, 9)}]) {`,
    `${tint('#c2408f', 'return')} ${tint('#2da44e', `'${words(2, 5)}'`)};`,
    tint('var(--muted)', `// ${words(3, 9)}`),
    '});',
    '',
  ]);
  return `${'  '.repeat(between(0, 3))}${line}\n`;
}

function chart({ many, between, words }: Prose): string {
  const ticks = many(
    5,
    (at) =>
      `<text x="30" y="${204 - at * 45}" text-anchor="end">${at * 50}</text><path d="M36 ${200 - at * 45}h380" stroke="var(--line)"/>`,
  );
  const bars = many(7, (at) => {
    const height = between(20, 180);
    return `<rect x="${50 + at * 52}" y="${200 - height}" width="30" height="${height}" fill="#5470c6"/><text x="${50 + at * 52}" y="218">${2019 + at}</text>`;
  });
  return `<div><h3>${words(2, 3)}</h3><svg width="430" height="230" font-size="12" fill="var(--muted)">${ticks}${bars}</svg></div>`;
}

const paragraphs = (prose: Prose, count: number) =>
  prose.many(
    count,
    () =>
      `<h2>${prose.words(2, 4)}</h2><p>${prose.words(20, 50)}, <a href="#">${prose.words(2)}</a>. ${prose.words(10, 30)}.</p>`,
  );

const article = (prose: Prose, sections: number) =>
  `${bar(prose)}<div style="display:flex;gap:40px;padding:24px"><nav style="font-size:.875em;flex:0 0 18%">${prose.many(12, () => `<p>${icon(prose)}${prose.words(1, 2)}</p>`)}</nav><main style="max-width:760px">${paragraphs(prose, sections)}</main></div>`;

/** Each kind of page, as HTML. `--photo` is a picture to put behind text. */
export const PAGES = {
  article: (prose: Prose) => article(prose, 8),
  'full-page': (prose: Prose) => article(prose, 36),
  feed: (prose: Prose) =>
    bar(prose) +
    prose.many(
      8,
      () =>
        `<div style="padding:12px 16px;border-bottom:1px solid var(--line)"><b>${prose.words(2)}</b><div>${prose.words(8, 16)}</div><div style="font-size:.8em;color:var(--muted)">${icon(prose)}${prose.words(3)}</div></div>`,
    ),
  table: (prose: Prose) =>
    `<h1 style="margin:16px">${prose.words(2)}</h1><table style="width:100%;border-collapse:collapse">${prose.many(30, (row) => `<tr style="border-top:1px solid var(--line);background:${row % 2 ? 'var(--panel)' : 'none'}"><td style="padding:6px 16px">#${prose.between(10000, 99999)}<td>${prose.words(1, 3)}<td><b style="font-size:.8em;padding:2px 8px;border-radius:9px;color:#fff;background:${prose.pick(['#198754', '#dc3545'])}">${prose.pick(['paid', 'open', 'overdue'])}</b><td>${prose.between(10, 999)}.${prose.between(10, 99)}<td>${prose.words(2)}`)}</table>`,
  editor: (prose: Prose) => {
    const source = prose.many(140, () => code(prose));
    return `${bar(prose)}<div style="display:flex;gap:24px"><pre style="color:var(--muted)">${prose.many(90, (at) => `${String(at + 1).padStart(4)}\n`)}</pre><pre style="flex:1">${source}</pre><pre aria-hidden="true" style="zoom:.14;width:800px;opacity:.7">${source}</pre></div>`;
  },
  terminal: (prose: Prose) =>
    `<pre style="margin:8px">${prose.many(prose.between(8, 30), () => `${prose.pick(['$ ', '  at ', '-rw-r--r-- 1 ', '[12:04:55] '])}${prose.words(2, 8).toLowerCase()}\n`)}</pre>`,
  dashboard: (prose: Prose) =>
    `${bar(prose)}<div style="display:flex;flex-wrap:wrap;gap:24px;padding:24px">${prose.many(4, () => `<div style="border:1px solid var(--line);padding:16px;width:20%"><div style="font-size:.8em;color:var(--muted);text-transform:uppercase">${prose.words(2)}</div><b style="font-size:2.4em">${prose.between(100, 9999)}</b></div>`)}${prose.many(4, () => chart(prose))}</div>`,
  form: (prose: Prose) =>
    `<div style="max-width:340px;margin:80px auto;padding:20px;border:1px solid var(--line);border-radius:8px"><h1>${prose.words(2)}</h1>${prose.many(3, () => `<p>${prose.words(1, 2)}<div style="border:1px solid var(--line);padding:6px 10px;color:var(--faint)">${prose.words(2)}</div>`)}<p style="font-size:.8em;color:#dc3545">${prose.words(6)}<p style="background:#0d6efd;color:#fff;padding:8px;text-align:center">${prose.words(1)}</div>`,
  slide: (prose: Prose) =>
    `<div style="padding:80px"><h1 style="font-size:5em;margin:0">${prose.words(3)}</h1><ul style="font-size:2.4em">${prose.many(4, () => `<li>${prose.words(3, 6)}`)}</ul><p style="color:var(--muted)">${prose.words(4)}</p></div>`,
  hero: (prose: Prose) =>
    `<div style="height:100vh;padding:120px;color:#fff;background:linear-gradient(#0005,#0005),var(--photo) center/cover"><h1 style="font-size:4em">${prose.words(3)}</h1><p style="max-width:600px">${prose.words(30)}</p></div>`,
  'small-print': (prose: Prose) =>
    `<div style="font-size:1.5em;padding:0 40px">${prose.many(2, () => `<p>${prose.words(40, 60)}</p><b style="font-size:11px;padding:2px 8px;border-radius:9px;color:#fff;background:#0d6efd;margin-left:${prose.between(0, 70)}%">${prose.words(1)}</b>`)}</div><div style="position:fixed;right:12px;bottom:8px;font-size:10px;color:var(--muted)">${prose.words(2)} ${prose.between(1000, 9999)}</div>`,
  'line-chart': (prose: Prose) =>
    `<h1 style="margin:24px 80px">${prose.words(4)}</h1><svg width="1100" height="560" font-size="22" fill="var(--ink)"><text font-size="12" transform="translate(40 380) rotate(-90)">${prose.words(4)}</text><path d="M80 10v480h900" fill="none" stroke="var(--line)"/>${['#d62728', '#2ca02c', '#1f77b4'].map((colour, row) => `<polyline fill="none" stroke="${colour}" points="${prose.many(10, (at) => `${80 + 100 * at},${prose.between(20, 480)} `)}"/><path d="M${100 + 260 * row} 524h40" stroke="${colour}"/><text x="${150 + 260 * row}" y="530">${prose.words(1)}</text>`).join('')}</svg>`,
  sideways: (prose: Prose) =>
    `<div style="writing-mode:vertical-rl;height:90vh;padding:24px">${paragraphs(prose, 4)}</div>`,
  canvas: (prose: Prose) =>
    `<div style="height:100vh;background:#b8bcc4">${prose.many(3, (at) => `<div style="position:absolute;left:${5 + 33 * at}%;top:${prose.between(5, 75)}%;width:1100px;height:700px;overflow:hidden;background:var(--paper)">${article(prose, 3)}</div>`)}</div>`,
  'tilted-paper': (prose: Prose) =>
    `<div style="padding:140px;transform:rotate(${prose.pick([-1, 1]) * prose.between(8, 14)}deg)">${paragraphs(prose, 4)}</div>`,
  paper: (prose: Prose) =>
    `<div style="padding:60px;transform:rotate(${prose.between(-30, 30) / 10}deg)">${paragraphs(prose, 6)}</div>`,
};

export type PageKind = keyof typeof PAGES;

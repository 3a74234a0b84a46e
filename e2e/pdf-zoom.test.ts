import { sharp } from '@imagegate/gateway/fixtures';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hookedSandbox } from './src/hooked-sandbox.ts';
import { CLI, imagesOf, read, resultsOf, runClaude, textOf } from './src/index.ts';
import { drawingPdf, expectsPoppler } from './src/poppler.ts';

const LABEL = 'VALVE V-2041 DN80';

/** Around the label, in Claude Code's 2000 px picture of the sheet. */
const AROUND = { x: 590, y: 410, width: 90, height: 24 };

const greysOf = (image) => sharp(image).greyscale().raw().toBuffer();

test.skipIf(!expectsPoppler)(
  'zoom draws a region again from the PDF, for as long as that is unchanged',
  async () => {
    const sandbox = await hookedSandbox();
    const path = sandbox.write('plan.pdf', drawingPdf(LABEL));
    const server = { mcpServers: { imagegate: { command: process.execPath, args: [CLI, 'mcp'] } } };
    const zoom = (request) => ({
      name: 'mcp__imagegate__zoom',
      input: { id: /img_[0-9a-f]+/.exec(textOf(request))[0], ...AROUND },
    });
    const { last } = await runClaude(sandbox, {
      args: ['--mcp-config', JSON.stringify(server), '--allowedTools', 'mcp__imagegate__zoom'],
      turns: [
        read(path, { pages: '1' }),
        zoom,
        (request) => (
          writeFileSync(path, drawingPdf('NOT READ BY ANYONE'.slice(0, LABEL.length))),
          zoom(request)
        ),
      ],
    });
    const [, drawn, cut] = resultsOf(last);
    expect(textOf(last)).toContain(
      'For small print, mcp__imagegate__zoom draws a region again from the PDF.',
    );
    const scale = Number(/drawn again from page 1 of the PDF, ([\d.]+) times/.exec(textOf(drawn))[1]);
    const { x, y, width, height } = AROUND;
    const crop = Object.entries({
      '-scale-to': Number(/of the original (\d+)/.exec(textOf(drawn))[1]),
      '-x': x,
      '-y': y,
      '-W': width,
      '-H': height,
    }).flatMap(([flag, length]) => [flag, String(Math.round(length * scale))]);
    const wanted = await greysOf(
      execFileSync('pdftoppm', [...crop, '-png', '-singlefile', '-'], {
        input: drawingPdf(LABEL),
        stdio: 'pipe',
      }),
    );
    expect([scale > 4, wanted.includes(0)]).toEqual([true, true]);
    expect((await greysOf(imagesOf(drawn)[0])).equals(wanted)).toBe(true);
    expect(textOf(cut)).toContain('The PDF has changed or moved since it was read.');
    expect(imagesOf(cut)).toHaveLength(1);
  },
);

test.skipIf(!expectsPoppler)('without the MCP server, Read takes a tile of the page', async () => {
  const sandbox = await hookedSandbox();
  const path = sandbox.write('plan.pdf', drawingPdf(LABEL));
  const { last } = await runClaude(sandbox, {
    turns: [
      [
        read(path, { pages: '1' }),
        read(path, { pages: '1', offset: 7 }),
        read(path, { pages: '1', offset: 99 }),
      ],
    ],
  });
  const [, tile, beyond] = resultsOf(last);
  expect(textOf(last)).toContain('Read the PDF with pages "1" and offset 1-30 (5 a row)');
  expect(textOf(last)).toMatch(/That is only tile 7 of 30: \d+x\d+ at \(\d+,\d+\) of the page/);
  expect((await greysOf(imagesOf(tile)[0])).some((grey) => grey < 64)).toBe(true);
  expect(textOf(last)).toContain('That is the whole page. There is no tile 99');
  expect(imagesOf(beyond)).toHaveLength(1);
});

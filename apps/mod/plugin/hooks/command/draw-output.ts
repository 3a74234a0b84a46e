import type { Engine, Next, RenderEvent, ResultOf } from '../engine.ts';
import type { ModState } from '../state.ts';

/** Claude Code indents a command's answer by this many cells. */
export const INDENT = 5;

/** An `Image` shows only its text where the terminal has no graphics, and Claude Code doesn't say where that is. */
async function hasGraphics($: Engine, { surface, viewport }: RenderEvent): Promise<boolean> {
  if (surface !== 'terminal') return true;
  const [term, program, tmux] = await Promise.all([
    $.env.get('TERM'),
    $.env.get('TERM_PROGRAM'),
    $.env.get('TMUX'),
  ]);
  return !tmux && (/kitty|ghostty/.test(term ?? '') || (program === 'iTerm.app' && !!viewport?.isFullscreen));
}

/** Draws the pictures of `/imagegate show` above its answer, which several would push off the screen. They are in no transcript. */
export async function drawOutput(
  $: Engine,
  state: ModState,
  e: RenderEvent,
  next: Next<'ui.render'>,
): ResultOf<'ui.render'> {
  const drawings = [...state.drawings].find(([text]) => e.props.text.includes(text))?.[1];
  if (!drawings?.length) return next(e);
  const { Box, Image, Raster } = $.ui.resolve(e);
  const graphics = await hasGraphics($, e);
  const pictures = drawings.map(({ columns, rows, cells, png }, index) => {
    const box = { key: `picture-${index}`, columns, rows };
    const picture = graphics
      ? Image({ ...box, source: { png }, alt: 'The picture' })
      : Raster({ ...box, cells });
    return Box({ marginLeft: INDENT, marginBottom: 1, children: [picture] });
  });
  return Box({ flexDirection: 'column', children: [...pictures, await next(e)] });
}

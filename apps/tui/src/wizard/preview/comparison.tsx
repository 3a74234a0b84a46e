import type { Size } from '@imagegate/gateway';
import { Box, Text } from 'ink';
import { memo } from 'react';
import { byteSize, grouped, percent, table } from '../../terminal/format.ts';
import { fitted, sample } from './cells.ts';
import type { Look } from './look-at.ts';
import { Picture } from './picture.tsx';

const GAP = 2;

/** The figures, the gap under them and the captions. */
const TEXT_ROWS = 5;

/** Fewer rows show no whole letter. */
const LEAST_PICTURE_ROWS = 4;

const sizeText = ({ width, height }: Size): string => `${width}×${height}`;

function figuresOf({ viewing: { original, views, textSize, hostTokens }, view }: Look): string[] {
  const sum = (of: (one: typeof view) => number) => views.reduce((total, one) => total + of(one), 0);
  const tokens = sum((one) => one.tokens);
  const change = `${percent(Math.abs(hostTokens - tokens), hostTokens)} ${tokens > hostTokens ? 'more' : 'fewer'}`;
  const text = (size?: number) => (size ? `${Math.round(size)} px` : 'none');
  const size = views.length > 1 ? `${views.length} slices` : sizeText(view);
  return table([
    ['', 'Size', 'Small text', 'File', 'Tokens'],
    [
      'Before',
      sizeText(original),
      text(textSize?.original),
      byteSize(original.bytes),
      `${grouped(hostTokens)} in Claude Code alone`,
    ],
    [
      'After',
      size,
      text(textSize?.view),
      byteSize(sum((one) => one.bytes.length)),
      `${grouped(tokens)} (${tokens === hostTokens ? 'the same' : change})`,
    ],
  ]);
}

function Pictures({ look: { pixels, focus }, width, height }: { readonly look: Look } & Size) {
  const whole = fitted(pixels, { width: Math.floor(width * 0.45), height: height * 2 });
  const size = {
    width: Math.min(pixels.width, width - Math.max(whole.width, 'The view'.length) - GAP),
    height: Math.min(pixels.height, Math.max(whole.height, LEAST_PICTURE_ROWS * 2)),
  };
  const start = (centre: number, length: number, limit: number) =>
    Math.max(0, Math.min(Math.round(centre - length / 2), limit - length));
  const region = {
    left: start(focus.x, size.width, pixels.width),
    top: start(focus.y, size.height, pixels.height),
    ...size,
  };
  return (
    <Box gap={GAP} marginTop={1}>
      <Picture
        caption="The view"
        grid={sample(pixels, { left: 0, top: 0, width: pixels.width, height: pixels.height }, whole)}
      />
      <Picture caption="Its real pixels" closeUp grid={sample(pixels, region, size)} />
    </Box>
  );
}

/** Before and after in figures, and the view as a picture where there is room. */
export const Comparison = memo(function Comparison({ look, width, height }: { readonly look: Look } & Size) {
  const [heading, before, after] = figuresOf(look);
  const rows = height - TEXT_ROWS;
  return (
    <>
      <Text wrap="truncate" dimColor>
        {heading}
      </Text>
      <Text wrap="truncate">{before}</Text>
      <Text wrap="truncate" bold color="green">
        {after}
      </Text>
      {rows >= LEAST_PICTURE_ROWS && width >= 40 && <Pictures look={look} width={width} height={rows} />}
    </>
  );
});

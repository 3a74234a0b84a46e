import { cursorRestorePosition, cursorSavePosition, cursorTo } from 'ansi-escapes';
import { Box, Text, type DOMElement } from 'ink';
import { useCallback, useEffect, useRef } from 'react';
import { CELL, cellsFor, eraseGraphics, graphicOf, type Cells } from '../../terminal/draw-picture.ts';
import { useResult } from '../parts/use-result.ts';
import { useSession } from '../session.ts';
import { aroundFocus, type Preview } from './make-preview.ts';

const GAP = 2;

/** The whole picture leaves at least this share of the width to its small text. */
const DETAIL_SHARE = 0.4;

const WHOLE_CAPTION = 'What Claude gets';

/** Ink holds a frame back for up to 34 ms, and writing it wipes what was drawn over the last one. */
const AFTER_FRAME_MS = 50;

/** The wizard has a screen of its own, so a place in its layout is a place in the terminal. */
function placeOf(box: DOMElement | undefined): { column: number; row: number } {
  if (!box?.yogaNode) return { column: 0, row: 0 };
  const { column, row } = placeOf(box.parentNode);
  return { column: column + box.yogaNode.getComputedLeft(), row: row + box.yogaNode.getComputedTop() };
}

/** Ink lays out text alone: this keeps a box free, and draws the picture and its small text there after each frame. */
export function GraphicPreview({ preview, columns, rows }: { readonly preview: Preview } & Cells) {
  const { frames } = useSession();
  const box = useRef<DOMElement>(null);
  const { pixels } = preview;
  const wholeRoom = { columns: Math.floor(columns * (1 - DETAIL_SHARE)), rows };
  const { columns: wholeColumns, rows: wholeRows } = cellsFor(pixels, wholeRoom, true);
  const detailColumn = Math.max(wholeColumns, WHOLE_CAPTION.length) + GAP;

  const { value: panes } = useResult(
    useCallback(async () => {
      const whole = { left: 0, top: 0, width: pixels.width, height: pixels.height };
      const room = { columns: columns - detailColumn, rows: Math.max(wholeRows, Math.ceil(rows / 2)) };
      const detail = aroundFocus(preview, {
        width: room.columns * CELL.width,
        height: room.rows * CELL.height,
      });
      return [
        { offset: 0, draw: await graphicOf(pixels, whole, { columns: wholeColumns, rows }) },
        { offset: detailColumn, draw: await graphicOf(pixels, detail, room) },
      ];
    }, [preview, pixels, columns, rows, wholeColumns, wholeRows, detailColumn]),
  );

  useEffect(() => {
    async function drawPanes() {
      const { column, row } = placeOf(box.current ?? undefined);
      eraseGraphics();
      for (const { offset, draw } of panes ?? []) {
        process.stdout.write(cursorSavePosition + cursorTo(column + offset, row));
        await draw();
        process.stdout.write(cursorRestorePosition);
      }
    }
    const timer = setTimeout(() => void drawPanes(), AFTER_FRAME_MS);
    const again = () => timer.refresh();
    frames.on('frame', again);
    return () => {
      clearTimeout(timer);
      frames.off('frame', again);
    };
  }, [panes, frames]);
  useEffect(() => eraseGraphics, []);

  return (
    <>
      <Text dimColor wrap="truncate">
        {WHOLE_CAPTION.padEnd(detailColumn)}Its small text, closer
      </Text>
      <Box ref={box} height={rows} />
    </>
  );
}

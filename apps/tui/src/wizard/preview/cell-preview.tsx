import { Text } from 'ink';
import { useCallback } from 'react';
import { colouredCells, type Cells } from '../../terminal/draw-picture.ts';
import { useResult } from '../parts/use-result.ts';
import { useSession } from '../session.ts';
import { inkCells } from './ink-cells.ts';
import { aroundFocus, type Preview } from './make-preview.ts';

/** No word of a whole screenshot can be read in cells, so all the room goes to its small text, a pixel to half a cell. */
export function CellPreview({ preview, columns, rows }: { readonly preview: Preview } & Cells) {
  const { drawing } = useSession();
  const { value: cells = '' } = useResult(
    useCallback(async () => {
      const source = aroundFocus(preview, { width: columns, height: 2 * rows });
      return drawing === 'colour'
        ? colouredCells(preview.pixels, source, { columns, rows })
        : inkCells(preview.pixels, source);
    }, [preview, columns, rows, drawing]),
  );
  return (
    <>
      {cells.split('\n', rows).map((line, row) => (
        <Text key={row} wrap="truncate">
          {line}
        </Text>
      ))}
      {cells && (
        <Text dimColor wrap="truncate">
          The small text as Claude gets it, pixel for pixel
        </Text>
      )}
    </>
  );
}

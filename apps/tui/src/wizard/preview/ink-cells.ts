import type { Region } from '@imagegate/gateway';
import type { Pixels } from '@imagegate/gateway/images';

/** Letters keep their shape when a pixel this far from the background toward the strongest ink counts as ink. */
const INK_SHARE = 0.35;

/** `region` pixel for pixel in half cells, for a terminal without colour. */
export function inkCells({ pixels, width }: Pixels, region: Region): string {
  const lightAt = (x: number, y: number) => {
    const at = ((region.top + y) * width + region.left + x) * 3;
    return 0.3 * pixels[at]! + 0.59 * pixels[at + 1]! + 0.11 * pixels[at + 2]!;
  };
  const rows = Array.from({ length: region.height }, (_, y) =>
    Array.from({ length: region.width }, (_, x) => lightAt(x, y)),
  );
  const lights = rows.flat().sort((a, b) => a - b);
  const background = lights[lights.length >> 1]!;
  const strongest = Math.max(1, background - lights[0]!, lights.at(-1)! - background);
  const ink = (light = background) => Number(Math.abs(light - background) > INK_SHARE * strongest);
  return rows
    .flatMap((row, y) =>
      y % 2 ? [] : row.map((upper, x) => ' ▀▄█'[ink(upper) + 2 * ink(rows[y + 1]?.[x])]).join(''),
    )
    .join('\n');
}

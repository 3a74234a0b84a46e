import type { Grey } from './grey.ts';

/** Horizontal stretches of edge pixels in reading order, three numbers each: row, first column, and the column after the last. */
export class Runs {
  values = new Int32Array(3 * 4096);
  count = 0;

  add(row: number, start: number, end: number): void {
    if (this.count * 3 === this.values.length) {
      const grown = new Int32Array(this.values.length * 2);
      grown.set(this.values);
      this.values = grown;
    }
    const at = 3 * this.count++;
    this.values[at] = row;
    this.values[at + 1] = start;
    this.values[at + 2] = end;
  }
}

/** An edge pixel differs from the one to its left or above. That holds for light and dark text alike, at any size. */
function scan(
  { levels, fours, width }: Grey,
  step: number,
  row: number,
  from: number,
  to: number,
  runs: Runs,
): void {
  let start = -1;
  for (let x = from, at = row * width + from; x < to; x++, at++) {
    for (; start < 0 && x + 4 < to; x += 4, at += 4) {
      const four = fours.getInt32(at, true);
      if (four !== fours.getInt32(at - 1, true) || four !== fours.getInt32(at - width, true)) break;
    }
    const level = levels[at]!;
    const isEdge = Math.abs(level - levels[at - 1]!) >= step || Math.abs(level - levels[at - width]!) >= step;
    if (isEdge === start >= 0) continue;
    if (!isEdge) runs.add(row, start, x);
    start = isEdge ? x : -1;
  }
  if (start >= 0) runs.add(row, start, to);
}

/** Every edge with a step in brightness of at least `step`. */
export function edgeRuns(grey: Grey, step: number): Runs {
  const runs = new Runs();
  const { repeats, width, height } = grey;
  for (let row = 1, above = 0; row < height; row++) {
    const first = runs.count;
    // The third of three equal rows has the edges of the second.
    if (repeats?.[row] && repeats[row - 1])
      for (let run = above; run < first; run++)
        runs.add(row, runs.values[3 * run + 1]!, runs.values[3 * run + 2]!);
    else scan(grey, step, row, 1, width, runs);
    above = first;
  }
  return runs;
}

/** The stronger edges among the runs that `wanted` picks. */
export function strongerRuns(
  grey: Grey,
  step: number,
  { values, count }: Runs,
  wanted: (run: number) => boolean,
): Runs {
  const runs = new Runs();
  for (let run = 0; run < count; run++)
    if (wanted(run)) scan(grey, step, values[3 * run]!, values[3 * run + 1]!, values[3 * run + 2]!, runs);
  return runs;
}

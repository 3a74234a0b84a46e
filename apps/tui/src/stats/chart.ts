const LEVELS = '▁▂▃▄▅▆▇█';

/** A loss is drawn hollow. */
export function bar(value: number, largest: number, width: number): string {
  if (value === 0) return '';
  return (value < 0 ? '░' : '█').repeat(Math.max(1, Math.round((Math.abs(value) / largest) * width)));
}

/** One character a value; a dot where nothing was saved. */
export function sparkline(values: readonly number[]): string {
  const largest = Math.max(...values);
  return values
    .map((value) => (value > 0 ? LEVELS[Math.ceil((value / largest) * LEVELS.length) - 1] : '·'))
    .join('');
}

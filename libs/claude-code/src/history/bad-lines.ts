export const badLinesText = ([first, ...others]: readonly number[]): string =>
  others.length === 0
    ? `Line ${first} is not JSON and was skipped.`
    : `Line ${first} and ${others.length} more are not JSON and were skipped.`;

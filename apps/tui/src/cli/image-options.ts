import type { Region } from '@imagegate/gateway';
import { InvalidArgumentError } from 'commander';

const NUMBER = String.raw`-?\d+(?:\.\d+)?`;

/** Numbers with commas between them, also in brackets as notes write them. */
function numbersIn(text: string, count: number): number[] | undefined {
  const list = new RegExp(String.raw`^\(?${NUMBER}(?:\s*,\s*${NUMBER}){${count - 1}}\)?$`);
  return list.test(text.trim()) ? text.match(new RegExp(NUMBER, 'g'))?.map(Number) : undefined;
}

export function parsePoint(text: string): { x: number; y: number } {
  const [x, y] = numbersIn(text, 2) ?? [];
  if (x === undefined || y === undefined) throw new InvalidArgumentError('It must be X,Y, such as 120,48.');
  return { x, y };
}

export function parseRegion(text: string): Region {
  const [left = 0, top = 0, width = 0, height = 0] = numbersIn(text, 4) ?? [];
  if (width <= 0 || height <= 0)
    throw new InvalidArgumentError('It must be LEFT,TOP,WIDTH,HEIGHT, such as 120,48,300,80.');
  return { left, top, width, height };
}

/** Seconds as `4.5` or `4.5s`, or as a player shows them: `1:04.5`. */
export function parseTime(text: string): number {
  if (!/^(\d+:){0,2}(\d+(\.\d+)?|\.\d+)\s?s?$/.test(text.trim()))
    throw new InvalidArgumentError('It must be seconds, such as 4.5, or minutes and seconds, such as 1:04.');
  return text.split(':').reduce((seconds, part) => seconds * 60 + Number.parseFloat(part), 0);
}

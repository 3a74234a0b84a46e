import { areaOf, grown, intersection, type Change, type Region, type Size } from '@imagegate/imaging/light';

/** A small place whose content changed, and in how many shots running. */
export interface Spot extends Region {
  readonly streak: number;
}

/** A clock, a counter or a spinner covers less than this share of a screen. */
const SPOT_SHARE = 0.004;

/** The seconds change in one shot and the minutes in the next: about two digits of Retina text. */
const DRIFT_PX = 40;

/** Once is an edit. */
const LEAST_STREAK = 2;

export const isRestless = (streak = 0): boolean => streak >= LEAST_STREAK;

/**
 * For each change, in how many shots running its place has changed, given the last shot's spots. A move or a
 * recolouring has none: those are what someone does who is tuning one element.
 */
export const streaksOf = (changes: readonly Change[], image: Size, earlier: readonly Spot[]): number[] =>
  changes.map(({ kind, region }) => {
    if (kind === 'moved' || kind === 'recoloured' || areaOf(region) > SPOT_SHARE * areaOf(image)) return 0;
    const near = earlier.filter((spot) => intersection(grown(spot, DRIFT_PX), region));
    return 1 + Math.max(0, ...near.map(({ streak }) => streak));
  });

export const spotsOf = (changes: readonly Change[], streaks: readonly number[]): Spot[] =>
  changes.flatMap(({ region }, index) => (streaks[index] ? [{ ...region, streak: streaks[index] }] : []));

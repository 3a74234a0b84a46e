import { areaOf, around, grown, intersection, type Region, type Size } from '../geometry.ts';
import { CELL, type Patch } from './patches.ts';
import { couldBePointer, isCaret, isSmall, isSubstantial, withoutPointer } from './pointer.ts';

/** A place is at rest after this long: more than a caret's blink, a clock's tick or a pause in typing. */
export const REST_SECONDS = 1.1;

/** A place that keeps changing this often, for this long, holds an animation such as a spinner. */
const ANIMATION = { steps: 4, seconds: 0.5 };

/** What changes again this soon, within this share of the screen, is still the same movement. */
const LOCAL = { seconds: 0.15, share: 0.02 };

/** A run of small changes in one cell, with no rest between. */
interface Spell {
  readonly since: number;
  readonly last: number;
  readonly steps: number;
}

const NEVER: Spell = { since: -Infinity, last: -Infinity, steps: 0 };

/** Remembers when each part of the screen changed, to tell what happened from what merely moves. */
export function trackActivity(size: Size) {
  const spells = new Map<number, Spell>();
  /** The places of small changes since the last moment, by their first cell. */
  const trail = new Map<number, Region>();
  const spellsOf = ({ cells }: Patch) => cells.map((cell) => spells.get(cell) ?? NEVER);
  const mostly = (patch: Patch, holds: (spell: Spell) => boolean) =>
    2 * spellsOf(patch).filter(holds).length >= patch.cells.length;
  const lastChange = (patch: Patch) => Math.max(...spellsOf(patch).map(({ last }) => last));
  const isAnimated = (patch: Patch, now: number) =>
    mostly(
      patch,
      ({ since, last, steps }) =>
        now - last < REST_SECONDS && steps >= ANIMATION.steps && last - since >= ANIMATION.seconds,
    );

  /** Whether one frame's changes alter the screen at a stroke, as a pointer, typing and a spinner don't. */
  function isAbrupt(step: readonly Patch[], now: number): boolean {
    const goesOn = (patch: Patch) =>
      areaOf(patch) <= LOCAL.share * areaOf(size) &&
      (isAnimated(patch, now) ||
        mostly(patch, ({ last, steps }) => steps > 0 && now - last <= LOCAL.seconds));
    return isSubstantial(withoutPointer(step, false).filter((patch) => !goesOn(patch)));
  }

  function enter(step: readonly Patch[], now: number): void {
    for (const patch of step.filter((each) => !isCaret(each))) {
      const isLocal = areaOf(patch) <= LOCAL.share * areaOf(size);
      if (isLocal) trail.set(patch.cells[0]!, around([patch]));
      for (const cell of patch.cells) {
        const { since, last, steps } = spells.get(cell) ?? NEVER;
        const continues = isLocal && now - last < REST_SECONDS;
        spells.set(cell, {
          since: continues ? since : now,
          last: now,
          steps: continues ? steps + 1 : Number(isLocal),
        });
      }
    }
  }

  /** Of what differs from the moment at `shownAt`, the part that is no pointer, caret or animation that it had too. */
  function newsIn(differences: readonly Patch[], shownAt: number, now: number): Patch[] {
    const wasMoving = (patch: Patch) =>
      (isSmall(patch) || isAnimated(patch, now)) &&
      now - lastChange(patch) < REST_SECONDS &&
      mostly(patch, ({ steps }) => steps >= 2) &&
      spellsOf(patch).some(
        ({ since, last, steps }) => steps >= 2 && since <= shownAt + LOCAL.seconds && last > shownAt,
      );
    // Only a pointer changes places and leaves them as they were.
    const travelled = [...trail.values()].some(
      (place) => !differences.some((patch) => intersection(grown(patch, CELL), place)),
    );
    // A pointer that was nudged leaves one patch, made in several steps.
    const isNudge = (patch: Patch) =>
      couldBePointer(patch) && spellsOf(patch).some(({ steps }) => steps > 1) && !isAnimated(patch, now);
    return withoutPointer(
      differences.filter((patch) => !wasMoving(patch)),
      travelled,
    ).filter((patch) => !isNudge(patch));
  }

  return {
    isAbrupt,
    enter,
    newsIn,
    lastChange,
    /** Whether a change is over, or has turned out never to be. */
    isSettled: (patch: Patch, now: number) =>
      now - lastChange(patch) >= REST_SECONDS || isAnimated(patch, now),
    forgetTrail: () => trail.clear(),
  };
}

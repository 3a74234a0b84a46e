import { createContext, useContext } from 'react';
import { applyPlan, type Outcome } from '../install/apply-plan.ts';
import type { Plan } from '../install/step.ts';

/** What outlives the screens, so that a plan under way is rolled back even after they have gone. */
export interface Session {
  /** Whether pictures can be drawn in colour. */
  readonly colour: boolean;
  readonly apply: (plan: Plan, onStep: (index: number) => void) => Promise<Outcome>;
  /** Stops the plan under way, and gives the outcome of the last one. */
  readonly end: () => Promise<Outcome | undefined>;
}

export function createSession(colour: boolean): Session {
  const controller = new AbortController();
  let last: Promise<Outcome> | undefined;
  return {
    colour,
    apply: (plan, onStep) => (last = applyPlan(plan, { signal: controller.signal, onStep })),
    async end() {
      controller.abort();
      return last;
    },
  };
}

export const SessionContext = createContext(createSession(false));

export const useSession = (): Session => useContext(SessionContext);

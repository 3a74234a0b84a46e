import { loadPolicy, textPixels } from '@imagegate/gateway/policy';
import type { PolicyChanges } from '../install/policy-step.ts';
import type { Choices } from './choices.ts';

export function currentChoices(): Choices {
  const { mode, textSize } = loadPolicy().policy;
  return { scope: 'user', mode, textSize: textPixels(textSize) };
}

/** Only what differs from `start` is stored, so that the rest follows later defaults. */
export const changedFrom = (start: Choices, { mode, textSize }: Choices): PolicyChanges => ({
  ...(mode !== start.mode && { mode }),
  ...(textSize !== start.textSize && { textSize }),
});

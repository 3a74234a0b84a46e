import type { Mode, WayIn } from '../policy/policy.ts';

/** The user chose to show these, so `auto` never takes their pixels away. */
const isFromUser = (way: WayIn): boolean => way === 'paste' || way === 'mention';

export const mayBeDelta = (way: WayIn): boolean => !isFromUser(way);

export const describesPastBudget = (mode: Mode, way: WayIn): boolean => mode === 'auto' && !isFromUser(way);

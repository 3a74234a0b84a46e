import type { Policy, TextPreset, Treatment } from './policy.ts';

export const POLICY_VERSION = 1;

export const TEXT_PRESETS: Readonly<Record<TextPreset, number>> = { economy: 8, balanced: 10, exact: 14 };

export const textPixels = (size: Treatment['textSize']): number =>
  typeof size === 'number' ? size : TEXT_PRESETS[size];

/** A model clicks on these tools' screenshots by coordinate, so a smaller picture would move every click. */
const COORDINATE_TOOLS = [
  'mcp__*computer?use*__*',
  'mcp__*claude?in?chrome*__*',
  'mcp__*__computer',
  'mcp__*__mobile_take_screenshot',
  'mcp__*__ui_view',
  'mcp__*windows?mcp*__*',
];

export const DEFAULT_POLICY: Policy = {
  mode: 'auto',
  textSize: 10,
  maxEdge: null,
  trim: true,
  imageTokens: 5000,
  deltas: true,
  delivery: 'inline',
  budget: { images: 60, megabytes: 12 },
  rules: COORDINATE_TOOLS.map((tool) => ({ tool, mode: 'off' })),
  describer: { backend: 'auto', model: 'haiku', command: 'claude', timeoutSeconds: 45 },
  store: { directory: null, megabytes: 1000, days: 30 },
  folders: [],
};

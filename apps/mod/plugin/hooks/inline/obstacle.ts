import type { Engine } from '../engine.ts';
import type { ModState } from '../state.ts';

/** The organisation's guard: it keeps the session's requests from every mod but its own, and says nothing. */
const GUARD = 'cc-plugin-sec-default';

const isOn = (value: string | undefined): boolean => /^(?:1|true|yes|on)$/i.test(value ?? '');

async function signsRequests($: Engine, { inline }: ModState): Promise<boolean> {
  const switches = await Promise.all([
    $.env.get('CLAUDE_CODE_USE_BEDROCK'),
    $.env.get('CLAUDE_CODE_USE_MANTLE'),
    $.env.get('CLAUDE_CODE_USE_ANTHROPIC_AWS'),
  ]);
  return inline.requests.signed || switches.some(isOn);
}

export async function isGuarded($: Engine, { inline: { requests } }: ModState): Promise<boolean> {
  const { value: plugins = [] } = await $.state.get({ plugin: 'engine', key: 'plugins' });
  return (requests.hidden || plugins.some(({ name }) => name === GUARD)) && !requests.seen;
}

/** Why this session's requests can't be rewritten, if they can't. */
export async function inlineObstacle($: Engine, state: ModState): Promise<string | undefined> {
  if (await signsRequests($, state)) return 'requests to this provider are signed';
  return (await isGuarded($, state)) ? "your organisation's guard keeps requests from mods" : undefined;
}

import { admit } from './admission/admit.ts';
import type { Gateway, GatewayOptions } from './contract.ts';
import { openGate } from './gate.ts';
import { loadPolicy } from './policy/load-policy.ts';
import { compare } from './requests/compare.ts';
import { gateMessages } from './requests/gate-messages.ts';
import { view } from './requests/view.ts';
import { zoom } from './requests/zoom.ts';
import { markServer } from './store/presence.ts';

/** Creating a gateway costs nothing: decoders and describers load when an image first needs them. */
export function createGateway(settings: GatewayOptions = {}): Gateway {
  const gate = () => openGate(settings);
  return {
    admit: (image, origin = { way: 'sdk' }, conversation = {}, options = {}) =>
      admit(gate(), { image, origin, conversation, options }),
    view: (image, options = {}) => view(gate(), image, options),
    describe: async (image, options = {}) =>
      (await import('./requests/describe.ts')).describe(gate(), image, options),
    zoom: (id, options = {}) => zoom(gate(), id, options),
    compare: (before, after, options = {}) => compare(gate(), before, after, options.model),
    gateMessages: (messages, options = {}) => gateMessages(gate(), messages, options),
    policy: () => loadPolicy(settings),
  };
}

/** For the MCP server: while this process lives, the notes of its session's other frontends offer its tools. */
export function announceServer(settings: GatewayOptions = {}): void {
  const { store, env } = openGate(settings);
  markServer(store, env);
}

import {
  createGatewayFor,
  resolveImagePath,
  workingFolder,
  type Gateway,
  type GatewayOptions,
  type ImageReference,
} from '@imagegate/gateway';
import { resolve } from 'node:path';
import { claudeCodeHost } from './host.ts';

/** Creating a gateway costs nothing: decoders and describers load when an image first needs them. */
export function createGateway(options: GatewayOptions = {}): Gateway {
  const gateway = createGatewayFor({
    ...options,
    host: claudeCodeHost(options.env ?? process.env),
    withViews: true,
  });
  // A program's paths pass no permission check, so this is where a name is found as it is typed.
  const found = <Image extends ImageReference>(image: Image): Image =>
    'path' in image && typeof image.path === 'string'
      ? { ...image, path: resolveImagePath(resolve(options.cwd ?? workingFolder(), image.path)) }
      : image;
  return {
    admit: (image, origin = { way: 'sdk' }, ...rest) =>
      gateway.admit(
        found(image),
        { ...origin, path: origin.path ?? ('path' in image ? image.path : undefined) },
        ...rest,
      ),
    view: (image, ...rest) => gateway.view(found(image), ...rest),
    describe: (image, ...rest) => gateway.describe(found(image), ...rest),
    zoom: (image, ...rest) => gateway.zoom(typeof image === 'string' ? image : found(image), ...rest),
    compare: (before, after, ...rest) => gateway.compare(found(before), found(after), ...rest),
    inspect: (image, ...rest) => gateway.inspect(found(image), ...rest),
    gateMessages: (...request) => gateway.gateMessages(...request),
    policy: () => gateway.policy(),
  };
}

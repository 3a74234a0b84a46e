import { ImageError, type Origin } from '@imagegate/gateway';
import { forecast, type ImageCost } from '@imagegate/gateway/offline';
import { treatmentOf, type Policy } from '@imagegate/gateway/policy';
import { keyOf } from '@imagegate/gateway/store';
import type { PastImage } from '@imagegate/transcript/rewrite';

export function originOf({ way, tool, path }: PastImage): Origin {
  if (way !== 'tool') return { way };
  if (tool?.startsWith('mcp__')) return { way: 'mcp', tool };
  return { way: tool === 'Bash' ? 'bash' : 'read', tool, path };
}

/** Prices images under `policy`, each distinct one once. One that doesn't decode has no price. */
export function imageCostsFor(policy: Policy, cwd: string) {
  const known = new Map<string, ImageCost | undefined>();
  // Someone who has turned the gate off is asking what turning it on would do.
  const active: Policy = { ...policy, mode: 'direct' };
  return async (image: PastImage, model: string | undefined): Promise<ImageCost | undefined> => {
    const origin = originOf(image);
    const treatment = treatmentOf(active, origin, cwd);
    const key = keyOf(image.data, treatment, model);
    if (known.has(key)) return known.get(key);
    const cost = await forecast(Buffer.from(image.data, 'base64'), origin.way, treatment, model).catch(
      (error: unknown) => {
        if (error instanceof ImageError) return undefined;
        throw error;
      },
    );
    known.set(key, cost);
    return cost;
  };
}

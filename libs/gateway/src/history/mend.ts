import { measure, openPicture, planViews, render, type Layout, type Picture } from '@imagegate/imaging';
import { countTokens, fitLayout, ImageError, viewLimits, wholeOf } from '@imagegate/imaging/light';
import type { ImageCopy, Substitute } from '@imagegate/transcript/rewrite';
import type { Treatment } from '../policy/policy.ts';
import { lookOf } from '../views/survey.ts';
import { findFault } from './find-fault.ts';

export interface MendOptions {
  /** What to do with every image, sound or not. */
  readonly all?: 'shrink' | 'drop' | undefined;
  readonly policy: Treatment;
  /** How many images the conversation holds. */
  readonly images: number;
}

export interface Mending {
  readonly action: 'relabel' | 're-encode' | 'shrink' | 'drop';
  readonly reason: string;
  readonly substitute: Substitute;
}

/** The API takes these on every model, and in any number. */
const LIMITS = viewLimits();

const dropped = (reason: string): Mending => ({
  action: 'drop',
  reason,
  substitute: {
    note: `[imagegate: an image was removed from this conversation (${reason}). Read or ask for it again if it matters.]`,
  },
});

/** There is no room for a note beside the image, so it is only scaled: never trimmed or sliced. */
async function shrunkLayout(picture: Picture, policy: Treatment): Promise<Layout | undefined> {
  const [only, ...others] = planViews(await measure(picture), lookOf({ ...policy, trim: false })).slices;
  return only && others.length === 0 && countTokens(only) < countTokens(picture) ? only : undefined;
}

async function redrawn(picture: Picture, layout: Layout): Promise<Substitute> {
  const { bytes, mediaType } = await render(picture, layout, { maxBytes: LIMITS.bytes });
  return { data: Buffer.from(bytes).toString('base64'), mediaType };
}

/** What to put in an image's place, or nothing where it can stay. */
export async function mend(
  image: ImageCopy,
  { all, policy, images }: MendOptions,
): Promise<Mending | undefined> {
  if (all === 'drop') return dropped('to save space');
  const bytes = Buffer.from(image.data.replace(/^data:[^,]*,/, ''), 'base64');
  if (bytes.length === 0) return dropped('empty');
  const picture = await openPicture(bytes).catch((error: unknown) => {
    if (error instanceof ImageError) return error;
    throw error;
  });
  if (picture instanceof ImageError)
    return dropped(picture.code === 'too-large' ? 'too large to open' : 'undecodable');

  const fault = findFault(image, picture, images);
  const smaller = all === 'shrink' ? await shrunkLayout(picture, policy) : undefined;
  if (smaller) {
    const reason = fault?.reason ?? `${picture.width}x${picture.height} → ${smaller.width}x${smaller.height}`;
    return { action: 'shrink', reason, substitute: await redrawn(picture, smaller) };
  }
  if (!fault) return undefined;
  const { kind, reason } = fault;
  return kind === 'pixels'
    ? { action: 're-encode', reason, substitute: await redrawn(picture, fitLayout(wholeOf(picture), LIMITS)) }
    : {
        action: 'relabel',
        reason,
        substitute: { data: bytes.toString('base64'), mediaType: `image/${picture.format}` },
      };
}

import type { Admission } from '../contract.ts';
import type { Base } from '../conversation/delta-bases.ts';
import type { Rendering } from '../pictures/render-pictures.ts';

/** A decision carried out: what goes in the image's place. For `untouched`, the picture is the original. */
export interface Presentation extends Rendering, Pick<Admission, 'outcome' | 'text' | 'summary'> {
  /** Whether the model then knows the whole image by sight. */
  readonly complete: boolean;
  readonly base?: Base;
  readonly describerTokens?: number;
  readonly warning?: string;
}

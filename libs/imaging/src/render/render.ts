import type { Layout } from '../geometry.ts';
import type { Encoded } from './encode.ts';

export interface Rendered extends Layout, Encoded {
  readonly tokens: number;
}

import type { Tool } from '../tool.ts';
import { ask } from './ask.ts';
import { compare } from './compare.ts';
import { inspect } from './inspect.ts';
import { view } from './view.ts';
import { zoom } from './zoom.ts';

export const TOOLS: readonly Tool[] = [zoom, ask, view, compare, inspect];

export type { Region, Size } from './geometry.ts';

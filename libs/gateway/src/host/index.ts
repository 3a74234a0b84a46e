export { gateFailedRead, gateFileRead, gateToolResult, type GatedResult } from './gate-tool-result.ts';
export { saveForModel } from './session-files.ts';
export type { ToolCall } from './tool-call.ts';
export { blocksFor, keepsOriginal } from './blocks.ts';
export { isCopyOf } from './same-picture.ts';
export { plain, quoted } from '../notes/wording.ts';

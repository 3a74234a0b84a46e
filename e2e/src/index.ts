export { blocksOf, imagesOf, resultsOf, textOf } from './requests.ts';
export { runClaude, type ClaudeOptions } from './run-claude.ts';
export { CLAUDE, CLI, createSandbox, REPOSITORY, type Sandbox } from './sandbox.ts';
export { bash, delegate, DESCRIPTION, HANG, read, TRANSCRIPT_DELAY_MS } from './script.ts';
export { mcpImage, scriptedMcp } from './scripted-mcp.ts';
export { standInClaude } from './stand-in-claude.ts';
export { hasTmux, openClaude, openTerminal } from './terminal.ts';

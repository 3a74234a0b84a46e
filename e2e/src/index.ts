export { blocksOf, imagesOf, resultsOf, textOf, type ApiRequest } from './requests.ts';
export { MAIN_MODEL, runClaude, type ClaudeOptions, type ClaudeRun } from './run-claude.ts';
export { CLAUDE, CLI, createSandbox, REPOSITORY, type Sandbox } from './sandbox.ts';
export { bash, delegate, DESCRIPTION, HANG, read, TRANSCRIPT_DELAY_MS } from './script.ts';
export { mcpImage, scriptedMcp } from './scripted-mcp.ts';
export { standInClaude } from './stand-in-claude.ts';
export { hasTmux, openClaude, openTerminal, type Terminal } from './terminal.ts';

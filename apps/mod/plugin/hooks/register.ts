import { registerCommand, runCommand } from './command.ts';
import type { On } from './engine.ts';
import { gateRequest } from './inline.ts';
import { describeMentions, gateMention } from './mentions.ts';
import { finishPastes, gateNotes, gatePrompt } from './pastes.ts';
import { watchDelivery, watchSubmission } from './submissions.ts';
import { gateToolRun, readRefusedFormat } from './tool-results.ts';
import { watchErrors, watchResponse } from './watch-rows.ts';

/** Claude Code skips a hook that throws, which lets the original through. */
export function register(on: On): void {
  on('session.start', registerCommand);
  on('command.run', { command: 'imagegate' }, runCommand);

  on('tool.call', { tool: 'Read' }, readRefusedFormat);
  on('tool.run', { tool: ['Read', 'Bash', /^mcp__/] }, gateToolRun);
  on('session.append', { door: 'tool-result' }, watchErrors);

  on('prompt.mention', gateMention);
  on('session.append', { door: 'hook-context' }, describeMentions);

  on('prompt.submit', watchSubmission);
  on('session.append', { door: 'prompt' }, gatePrompt);
  on('session.append', { door: 'note' }, gateNotes);
  on('session.append', { door: 'delivery' }, watchDelivery);
  on('session.append', { door: 'response' }, watchResponse);
  on('turn.start', finishPastes);
  on('http.fetch', gateRequest);
}

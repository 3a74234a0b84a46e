import manifest from '../plugin/.claude-plugin/plugin.json' with { type: 'json' };
import type { Job } from './job.ts';
import { gateMention } from './mentioned-images.ts';
import { deliveryOf, holdPaste, inlinePaste, savePaste } from './pasted-images.ts';
import type { Request } from './requests.ts';
import { runCommand } from './slash-command.ts';
import { gateFile, gateTool } from './tool-images.ts';

export async function perform(job: Job, request: Request): Promise<object> {
  switch (request.op) {
    case 'check':
      return { version: manifest.version, summary: (await job.gateway.view({ path: request.path })).summary };
    case 'tool':
      return gateTool(job, request);
    case 'file':
      return gateFile(job, request);
    case 'mention':
      return gateMention(job, request);
    case 'delivery':
      return deliveryOf(job);
    case 'inline':
      return inlinePaste(job, request);
    case 'hold':
      return holdPaste(job, request);
    case 'save':
      return savePaste(job, request);
    case 'command':
      return runCommand(job, request);
  }
}

import { messageOf, plain } from '@imagegate/gateway';
import type { InputOf, Job, OutputOf } from '../job.ts';
import { changeSetting } from './change-setting.ts';
import { forget } from './forget.ts';
import { show } from './show.ts';
import { statusOf } from './status.ts';
import { USAGE } from './usage.ts';

async function run(job: Job, { args, columns }: InputOf<'command'>): Promise<OutputOf<'command'>> {
  const words = args.toLowerCase().split(/\s+/).filter(Boolean);
  const [word = 'status', id] = words;
  if (word === 'status' && words.length <= 1) return statusOf(job);
  if (word === 'show' && words.length <= 2) return show(job, id, columns);
  if (word === 'forget' && words.length <= 2) return forget(job, id);
  return { text: (await changeSetting(job, words)) ?? USAGE };
}

/** An unknown id or a policy file that can't be written is an answer like any other. */
export const runCommand = (job: Job, input: InputOf<'command'>): Promise<OutputOf<'command'>> =>
  run(job, input).catch((error: unknown) => ({ text: plain(messageOf(error)) }));

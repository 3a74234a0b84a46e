import { messageOf, plain } from '@imagegate/gateway';
import { parseSetting, setSetting, variableOf } from '@imagegate/gateway/policy';
import type { Input, Job, Output } from './job.ts';
import { statusOf } from './status.ts';

const USAGE = `Usage:
  /imagegate                           the policy, the last results and this session's savings
  /imagegate on | off
  /imagegate auto | direct | proxy     views until the budget is spent, always views, or descriptions
  /imagegate max <256–2000> | none     a cap on a view's long edge
  /imagegate text <px> | economy | balanced | exact
  /imagegate trim on | off
  /imagegate mode inline | read | resend     how a paste's view is delivered
  /imagegate original                  let the next prompt's images through untouched`;

type Value = string | number | boolean | null;

const MODES = new Set(['off', 'auto', 'direct', 'proxy']);

const KEYS = new Map([
  ['max', 'maxEdge'],
  ['text', 'textSize'],
  ['trim', 'trim'],
  ['mode', 'delivery'],
]);

/** The setting that the words ask for, and its value as typed. */
function changeOf(job: Job, [word = '', ...rest]: readonly string[]): readonly [string, string] | undefined {
  const key = KEYS.get(word);
  if (rest.length > 0) return key ? [key, rest.join(' ')] : undefined;
  if (MODES.has(word)) return ['mode', word];
  const { mode } = job.gateway.policy().policy;
  return word === 'on' ? ['mode', mode === 'off' ? 'auto' : mode] : undefined;
}

async function store(job: Job, key: string, value: Value): Promise<string> {
  const path = await setSetting(key, value, { cwd: job.root });
  const source = job.gateway.policy().sources[key];
  const saved = `${key} is ${value ?? 'none'}, saved in ${plain(path)}`;
  if (source === 'project') return `${saved}\nThis project's .imagegate.json sets it too, and wins here.`;
  return source === 'environment' ? `${saved}\n${variableOf(key)} is set, and wins in this session.` : saved;
}

export async function runCommand(job: Job, { args }: Input<'command'>): Promise<Output<'command'>> {
  const words = args.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0 || words.join() === 'status') return statusOf(job);
  const change = changeOf(job, words);
  if (!change) return { text: USAGE };
  let value: Value;
  try {
    value = parseSetting(...change) as Value;
  } catch (error) {
    return { text: `${plain(messageOf(error))}\n${USAGE}` };
  }
  return { text: await store(job, change[0], value).catch((error: unknown) => plain(messageOf(error))) };
}

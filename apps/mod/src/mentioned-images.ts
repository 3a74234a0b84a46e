import { modeFor, type Input, type Job, type Output } from './job.ts';
import { AS_MENTION, isSavedView, saveViews } from './saved-views.ts';

export async function gateMention(job: Job, { path, defer }: Input<'mention'>): Promise<Output<'mention'>> {
  const origin = { way: 'mention', path, frontend: 'mod' } as const;
  if (isSavedView(path)) return { paths: [], text: '' };
  if (defer && modeFor(job, origin) === 'proxy') return { paths: [], text: '', deferred: true };
  const admission = await job.gateway.admit({ path }, origin, job.session, AS_MENTION);
  job.admissions.push(admission);
  return saveViews(job, admission);
}

import { expect, test } from 'vitest';
import { applyPlan } from './apply-plan.ts';

function planOf(...works) {
  const log = [];
  const steps = works.map((work, index) => ({
    title: `Step ${index}`,
    details: [],
    apply(transaction) {
      transaction.onRollback(() => log.push(`undo ${index}`));
      transaction.onCommit(() => log.push(`commit ${index}`));
      log.push(`do ${index}`);
      work?.(transaction);
    },
  }));
  return { log, plan: { steps, notes: [] } };
}

const refuse = () => {
  throw new Error('disk full');
};

test('what cannot be undone waits for the last step', async () => {
  const { log, plan } = planOf(undefined, undefined);
  expect((await applyPlan(plan)).status).toBe('applied');
  expect(log).toEqual(['do 0', 'do 1', 'commit 0', 'commit 1']);
});

test('a failure undoes its own step and those before, last first', async () => {
  const { log, plan } = planOf(undefined, refuse, undefined);
  expect(await applyPlan(plan)).toEqual({
    status: 'failed',
    message: 'Step 1 failed: disk full. Nothing was changed.',
  });
  expect(log).toEqual(['do 0', 'do 1', 'undo 1', 'undo 0']);
});

test('a failed undo is owned up to, and does not stop the others', async () => {
  const { log, plan } = planOf((transaction) => transaction.onRollback(refuse), refuse);
  expect((await applyPlan(plan)).message).toContain('Undoing it failed too');
  expect(log.at(-1)).toBe('undo 0');
});

test('Ctrl-C undoes the plan, and other listeners neither hear it nor get lost', async () => {
  const { log, plan } = planOf(() => process.emit('SIGINT'), undefined);
  const other = () => log.push('other');
  process.on('SIGINT', other);
  expect((await applyPlan(plan)).status).toBe('interrupted');
  expect(log).toEqual(['do 0', 'undo 0']);
  expect(process.listeners('SIGINT')).toContain(other);
  process.off('SIGINT', other);
});

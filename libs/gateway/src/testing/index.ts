import type { Describer, DescriberRequest } from '@imagegate/proxy';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createGateway } from '../gateway.ts';
import type { PolicyLayer } from '../policy/policy.ts';
import { readLedger } from '../store/ledger.ts';
import { openStore } from '../store/store.ts';

export const WORDS = 'A report page with a dark title bar, a sidebar of links and several lines of text.';

/** A gateway whose project, policy and store lie in a folder that goes when the test ends. */
export function workbench(policy: PolicyLayer = {}, answer: Describer = async () => ({ text: WORDS })) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'imagegate-test-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const cwd = join(root, 'project');
  mkdirSync(cwd);
  const env = {
    IMAGEGATE_POLICY_FILE: join(root, 'policy.json'),
    IMAGEGATE_STORE_DIRECTORY: join(root, 'data'),
  };
  const asked: DescriberRequest[] = [];
  const describer: Describer = (request) => (asked.push(request), answer(request));
  const gateway = createGateway({ cwd, env, policy, describer });
  const store = openStore(gateway.policy().policy);

  /** Returns the path. A relative one starts in the project. */
  function write(name: string, content: Uint8Array | string): string {
    const path = join(cwd, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }
  return { root, cwd, env, gateway, store, asked, write, ledger: () => readLedger(store) };
}

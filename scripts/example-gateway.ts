import { createGateway, type Gateway } from '@imagegate/claude-code/sdk';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const EXAMPLE = 'examples/screenshot.png';

/** The default policy and an empty store, whatever the user has set. */
export function exampleGateway(): Gateway {
  const home = mkdtempSync(join(tmpdir(), 'imagegate-'));
  process.on('exit', () => rmSync(home, { recursive: true }));
  return createGateway({
    env: { IMAGEGATE_POLICY_FILE: join(home, 'none.json'), IMAGEGATE_STORE_DIRECTORY: home },
  });
}

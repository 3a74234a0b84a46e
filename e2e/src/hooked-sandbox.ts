import { createSandbox, type Sandbox } from './sandbox.ts';

/** A sandbox in which the user has run `imagegate install hook`. */
export async function hookedSandbox(onFinished?: Parameters<typeof createSandbox>[0]): Promise<Sandbox> {
  const sandbox = await createSandbox(onFinished);
  const { code, stdout, stderr } = await sandbox.cli(['install', 'hook', '--yes']);
  if (code !== 0) throw new Error(`The hook did not install.\n${stdout}${stderr}`);
  return sandbox;
}

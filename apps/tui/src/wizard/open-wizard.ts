/** Ink and its colour library read the environment once, as they load. */
export async function openWizard(): Promise<void> {
  const { env } = process;
  const ink = {
    CI: env['CI'],
    CONTINUOUS_INTEGRATION: env['CONTINUOUS_INTEGRATION'],
    FORCE_COLOR: env['FORCE_COLOR'],
  };
  // Under CI, Ink draws only its last frame, even on a terminal; and its colours don't know NO_COLOR.
  Object.assign(
    env,
    { CI: 'false', CONTINUOUS_INTEGRATION: 'false' },
    env['NO_COLOR'] ? { FORCE_COLOR: '0' } : {},
  );
  const { runWizard } = await import('./run-wizard.tsx');
  for (const [name, value] of Object.entries(ink)) {
    if (value === undefined) delete env[name];
    else env[name] = value;
  }
  await runWizard();
}

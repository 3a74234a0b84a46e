/** Opens a file in the system's viewer. With no desktop there is none, so the caller also gives the path. */
export async function openFile(path: string): Promise<void> {
  const { default: open } = await import('open');
  (await open(path)).on('error', () => {});
}

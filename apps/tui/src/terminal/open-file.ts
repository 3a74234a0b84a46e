/** Opens a file in the system's viewer. Throws where there is no program to ask, as on a server. */
export async function openFile(path: string): Promise<void> {
  const { default: open } = await import('open');
  const { pid } = (await open(path)).on('error', () => {});
  if (pid === undefined) throw new Error(`There is no viewer here to open ${path}`);
}

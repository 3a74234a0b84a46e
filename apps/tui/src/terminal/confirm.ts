import { createInterface } from 'node:readline';

/** Enter alone gives `fallback`; Ctrl-C and Ctrl-D are a no. */
export function confirm(question: string, fallback: boolean): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  return new Promise((resolve) => {
    terminal.once('close', () => resolve(false));
    terminal.question(`${question} ${fallback ? '[Y/n]' : '[y/N]'} `, (answer) => {
      resolve(answer.trim() ? /^y(es)?$/i.test(answer.trim()) : fallback);
      terminal.close();
    });
  });
}

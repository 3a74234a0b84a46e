import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';

/** An escape sequence, one control key or space, or a run of text. */
// oxlint-disable-next-line no-control-regex
const KEY = /\u001b(?:\[[\d;]*[A-Za-z~]|O[A-Z]|[a-z])|[\p{Cc} ]|[^\p{Cc} ]+/gu;

/** React takes one turn of the event loop to render and one to run effects; a lone Esc waits one more in Ink. */
const TURNS_A_KEY = 5;

/**
 * Keys that arrive together, as they do over SSH, would all be handled by one render, so Down and Enter would open the
 * row before. This stands in for `terminal` and hands them on one at a time.
 */
export function pacedKeys(terminal: NodeJS.ReadStream): NodeJS.ReadStream {
  const keys = new PassThrough();
  let queue = Promise.resolve();
  function onData(text: string) {
    for (const [key] of text.matchAll(KEY))
      queue = queue.then(async () => {
        keys.write(key);
        for (let turn = 0; turn < TURNS_A_KEY; turn++) await setImmediate();
      });
  }
  function setRawMode(raw: boolean) {
    terminal.setRawMode(raw).off('data', onData);
    if (raw) terminal.setEncoding('utf8').on('data', onData).resume();
    else terminal.pause();
  }
  const [ref, unref] = [() => terminal.ref(), () => terminal.unref()];
  return Object.assign(keys, { isTTY: true, setRawMode, ref, unref }) as unknown as NodeJS.ReadStream;
}

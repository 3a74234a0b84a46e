import { expect, test } from 'vitest';
import { markup } from './markup.ts';

test('values stay text, in an element or an attribute, and markup nests', () => {
  const name = `"><b a='1'>&\x1b\u202e`;
  const text = '&#34;&#62;&#60;b a=&#39;1&#39;&#62;&#38;\ufffd\ufffd';
  expect(markup`<p title="${name}">${[markup`<i>${name}</i>`, 0, false, undefined]}</p>`.source).toBe(
    `<p title="${text}"><i>${text}</i>0</p>`,
  );
});

import { expect, test } from 'vitest';
import { photo } from '@imagegate/gateway/fixtures';
import { embeddedImages, standingAlone } from './embedded-images.ts';

const base64 = (await photo({ width: 200, height: 200 })).toString('base64');

test.each([
  ['a data URL in Markdown', `![shot](data:image/jpeg;base64,${base64}) done`],
  ['bare base64 in JSON', JSON.stringify({ image: base64, next: 'page' })],
  ['JSON with escaped slashes', `{"image":"${base64.replaceAll('/', '\\/')}"}`],
  ['lines wrapped as MIME does', `Here:\n${base64.replace(/.{76}/g, '$&\r\n')}\n\nThe end`],
])('%s is found whole', (_, text) => {
  expect(embeddedImages(text).map((found) => found.base64)).toEqual([base64]);
});

test('base64 that is no image is passed over', () => {
  expect(embeddedImages(`{"key":"${Buffer.alloc(3000, 'key').toString('base64')}"}`)).toEqual([]);
});

const url = `data:image/jpeg;base64,${base64}`;

test.each([
  ['all of the text', true, `${url}\n`],
  ['a JSON string', true, JSON.stringify(url)],
  ['a value deep in JSON', true, JSON.stringify({ pages: [{ shot: base64 }] }, null, 2)],
  [
    'a value that Python wrapped',
    true,
    JSON.stringify({ shot: `${base64.replace(/.{76}/g, '$&\n').trim()}\n` }),
  ],
  ["the value of a script in Playwright's result", true, `### Result\n"${url}"\n### Ran Playwright code\nx`],
  ['CSS', false, `a { background: url(${url}) }`],
  ['CSS with quotes', false, `a { background: url("${url}") }`],
  ['CSS in a JSON value', false, JSON.stringify({ content: `a { background: url("${url}") }` })],
  ['a JSON file in a JSON value', false, JSON.stringify({ content: JSON.stringify({ icon: url }) })],
  ['JavaScript', false, `const icons = [\n"${url}"\n];`],
  ['HTML', false, `<img src="${url}">`],
  ['Markdown', false, `![logo](${url})`],
])('in %s, an image stands alone: %s', (_, alone, text) => {
  const images = embeddedImages(text);
  expect(images).toHaveLength(1);
  expect(standingAlone(text, images)).toEqual(alone ? images : []);
});

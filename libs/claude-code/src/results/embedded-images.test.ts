import { expect, test } from 'vitest';
import { photo } from '@imagegate/gateway/fixtures';
import { embeddedImages } from './embedded-images.ts';

const base64 = (await photo({ width: 200, height: 200 })).toString('base64');

test.each([
  ['a data URL in Markdown', `![shot](data:image/jpeg;base64,${base64}) done`],
  ['bare base64 in JSON', JSON.stringify({ image: base64, next: 'page' })],
  ['JSON with escaped slashes', `{"image":"${base64.replaceAll('/', '\\/')}"}`],
  ['lines wrapped as MIME does', `Here:\n${base64.replace(/.{76}/g, '$&\r\n')}\n\nThe end`],
])('%s is found whole', (_, text) => {
  expect(embeddedImages(text).map((found) => found.base64)).toEqual([base64]);
});

test('a small icon stays text', () => {
  expect(embeddedImages(`<img src="data:image/jpeg;base64,${base64.slice(0, 400)}">`)).toEqual([]);
});

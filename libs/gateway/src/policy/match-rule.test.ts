import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { pathFits, toolFits } from './match-rule.ts';

const FOLDERS = { project: [resolve('/home/me/shop')], home: resolve('/home/me') };
const fits = (pattern, path) => pathFits(pattern, resolve(FOLDERS.project[0], path), FOLDERS);

test.each([
  ['designs/', 'designs/a/b.png', 'designs.png'],
  ['designs', 'web/designs/b.png', 'redesigns/b.png'],
  ['/designs/**', 'designs/b.png', 'web/designs/b.png'],
  ['./designs', 'designs/b.png', 'web/designs/b.png'],
  ['./', 'b.png', '../b.png'],
  [' designs/** ', 'designs/.hidden/b.png', '/elsewhere/designs/b.png'],
  ['designs\\**', 'designs/b.png', 'b.png'],
  ['**/designs/**', '/elsewhere/designs/b.png', 'b.png'],
  ['shop', 'shop/b.png', 'b.png'],
  ['app/(auth)/**', 'app/(auth)/b.png', 'app/auth/b.png'],
  ['app/[id]/**', 'app/[id]/b.png', 'app/id/b.png'],
  ['app/[id]/shot[0-9].png', 'app/[id]/shot7.png', 'app/[id]/shots.png'],
  ['app/[[...slug]]', 'app/[[...slug]]/b.png', 'app/slug/b.png'],
  ['shot[0-9].png', 'shot7.png', 'shots.png'],
  ['{{name}}/**', '{{name}}/b.png', 'name/b.png'],
  ['caf\u00e9/**', 'cafe\u0301/b.png', 'cafe/b.png'],
  ['cafe\u0301', 'CAF\u00c9/b.png', 'cafe/b.png'],
  ['#1/', '#1/b.png', '1/b.png'],
  ['!designs/**', 'src/b.png', 'designs/b.png'],
  ['*.PNG', '/elsewhere/b.png', 'b.jpg'],
  ['{designs,docs}/*.{png,jpg}', 'docs/b.jpg', 'docs/b.gif'],
  ['*.@(png|jpg)', 'b.jpg', 'b.gif'],
  ['*.jp?(e)g', 'b.jpg', 'b.jpag'],
  ['designs/!(old|draft)/**', 'designs/new/b.png', 'designs/old/b.png'],
  ['~/Desktop', '/home/me/Desktop/b.png', 'Desktop/b.png'],
  ['../shared/**', '../shared/b.png', 'shared/b.png'],
  [`${resolve('/tmp/shots')}/*.png`, '/tmp/shots/b.png', '/tmp/b.png'],
])('the path %j fits %s and not %s', (pattern, inside, outside) => {
  expect([fits(pattern, inside), fits(pattern, outside)]).toEqual([true, false]);
});

test.each([
  ['mcp__figma__*', 'mcp__Figma__export', 'mcp__figma2__export'],
  ['mcp__figma', 'mcp__figma__export', 'mcp__figma2__export'],
  ['mcp__figma__.*', 'mcp__figma__export', 'Read'],
  ['Read|Bash', 'Bash', 'mcp__bash__run'],
  ['mcp__{a,b}__*', 'mcp__b__shot', 'mcp__c__shot'],
  ['!mcp__*', 'Read', 'mcp__c__shot'],
])('the tool %j fits %s and not %s', (pattern, inside, outside) => {
  expect([toolFits(pattern, inside), toolFits(pattern, outside)]).toEqual([true, false]);
});

test.each(['*?'.repeat(20), '*a'.repeat(400), '*[a-z]'.repeat(100), '+(a|aa)'.repeat(5), '*(*(a))'])(
  'pattern %#, which would take a backtracking matcher years, gets an answer',
  (start) => {
    const name = 'a'.repeat(250);
    expect([fits(`${start}x`, name), toolFits(`${start}x`, name)]).toEqual([false, false]);
  },
);

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isGenerated, isStableId, stableAmong } from './stable.ts';

test.each([
  ':r1:',
  '«r2»',
  'ember42',
  'css-1x2y3z',
  'sc-bdVaJa',
  'jss12',
  'Button_root__a1B2c',
  'field-20481',
  'a1b2c3',
  '_xyz_',
])('"%s" is a generated name', (text) => {
  expect(isGenerated(text)).toBe(true);
});

test.each(['save-button', 'issueTitle', 'card__title', 'h2', 'utf8', 'select2-container', 'MuiButton-root'])(
  '"%s" is a written name',
  (text) => {
    expect(isGenerated(text)).toBe(false);
  },
);

test.each(['title', 'id_username', 'new-comment-form'])('the id "%s" is stable', (text) => {
  expect(isStableId(text)).toBe(true);
});

test.each(['row7', 'note-12', 'comment_3_body', ':r1:'])('the id "%s" belongs to one record or one render', (text) => {
  expect(isStableId(text)).toBe(false);
});

test.each([
  ['state', 'tab active is-open tab--selected ng-dirty', 'tab'],
  ['stripes', 'record odd evenrow', 'record'],
  ['styling', 'flex px-2 text-sm hover:underline w-1/2 toolbar', 'toolbar'],
  ['hashes', 'css-1x2y3z card card-title', 'card card-title'],
  ['the hash after a styled component', 'sc-bdVaJa kfmwqp price', 'price'],
])('stable classes leave out %s', (_kind, classes, kept) => {
  expect(stableAmong(classes.split(' '))).toEqual(kept.split(' '));
});

test('a class in camel case is a hash only beside a styled component', () => {
  expect(stableAmong(['dueDate'])).toEqual(['dueDate']);
  expect(stableAmong(['dueDate', 'sc-bdVaJa'])).toEqual([]);
});

test('an id that holds a UUID is never stable', () => {
  fc.assert(
    fc.property(fc.uuid(), (uuid) => !isStableId(`row-${uuid}`)),
    { seed: 1 },
  );
});

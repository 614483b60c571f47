import { expect, test } from 'vitest';
import { loosen, withKeyOf } from './moved-list.ts';

test.each([
  ['ul.notes > li.note', '.notes .note'],
  ['#inbox app-row.mail.wide', '#inbox .mail.wide'],
  ['table.users > tbody > tr', '.users > tbody > tr'],
  [':scope > :nth-child(2)', ':scope > :nth-child(2)'],
])('"%s" is loosened to "%s"', (selector, loose) => {
  expect(loosen(selector)).toBe(loose);
});

const listOf = (key, labels) => ({
  rows: 'tr',
  key,
  fields: Object.entries(labels).map(([name, label]) => ({ name, label, read: 'text' })),
});

test('the column that named the rows still does where another is now the key', () => {
  const found = listOf('name', { name: 'Name', e_mail: 'E-mail' });
  expect(withKeyOf(listOf('user', { user: 'E-mail' }), found)).toEqual(
    listOf('user', { name: 'Name', user: 'E-mail' }),
  );
});

test('where that column is gone, the new key takes its name, and no other field keeps it', () => {
  const found = listOf('subject', { subject: 'Subject', title: 'Job title' });
  expect(withKeyOf(listOf('title', { title: 'Title' }), found)).toEqual(listOf('title', { title: 'Subject' }));
});

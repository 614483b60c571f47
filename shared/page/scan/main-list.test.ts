import { expect, test } from 'vitest';
import { mainListOf } from './main-list.ts';

const TITLE = { name: 'title', read: 'text' };
const links = { list: { key: 'title', fields: [TITLE, { name: 'url', read: 'href' }] } };
const records = { list: { key: 'title', fields: [TITLE, { name: 'status', read: 'text' }] } };

test('records with details come before a list of bare links', () => {
  expect(mainListOf([links, records])).toBe(records);
});

test('among lists of bare links the first leads', () => {
  expect(mainListOf([links, { ...links }])).toBe(links);
});

import { expect, test } from 'vitest';
import { judgeEffect } from './effect.ts';

const data = { 'post 1': { title: 'Lentil soup' }, 'user 1': { name: 'Priya Nair' } };
const list = (entity) => ({
  risk: 'safe',
  intent: { effect: 'list', entity },
  steps: [{ do: 'read', list: { key: 'title' } }],
});
const write = (effect, entity) => ({ risk: 'cautious', intent: { effect, entity }, steps: [] });
const typed = { title: 'roteabcdef' };

test('a list is right only if its rows are stored records of its type', () => {
  const judged = (entity, ...titles) =>
    judgeEffect(list(entity), {}, { items: titles.map((title) => ({ title })) }, data, data);
  expect([
    judged('post', 'Lentil soup'),
    judged('user', 'Lentil soup'),
    judged('post', 'Lentil soup', 'Next page'),
    judged('post'),
  ]).toEqual(['done', 'unchecked', 'unchecked', 'unchecked']);
});

test('a read that changes data is a false success', () => {
  expect(judgeEffect(list('post'), {}, { items: [{ title: 'Lentil soup' }] }, data, { ...data, 'post 2': {} })).toBe(
    'false success',
  );
});

test('a write is right only if a record of its type took what was typed', () => {
  const added = { ...data, 'post 2': typed };
  expect(judgeEffect(write('create', 'post'), typed, {}, data, added)).toBe('done');
  expect(judgeEffect(write('create', 'user'), typed, {}, data, added)).toBe('unchecked');
  expect(judgeEffect(write('create', 'post'), typed, {}, data, { ...data, 'post 1': typed })).toBe('unchecked');
  expect(judgeEffect(write('update', 'post'), typed, {}, data, { ...data, 'post 1': { title: 'x' } })).toBe(
    'unchecked',
  );
  const attached = { ...data, 'file 1': { ...typed, post_id: 0, collection: 'posts' } };
  expect(judgeEffect(write('create', 'post'), typed, {}, data, attached)).toBe('unchecked');
  expect(judgeEffect(write('update', 'post'), typed, {}, data, data)).toBe('false success');
});

test('a name that a page puts together counts only if one record holds all its parts', () => {
  const people = { 'user 1': { first: 'Priya', last: 'Nair' }, 'user 2': { first: 'Tom', last: 'Becker' } };
  const judged = (title) => judgeEffect(list('user'), {}, { items: [{ title }] }, people, people);
  expect([judged('Priya Nair'), judged('Priya Becker')]).toEqual(['done', 'unchecked']);
});

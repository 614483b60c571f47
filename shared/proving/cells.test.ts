import { expect, test } from 'vitest';
import { rowFrom } from '../direct/mapping.ts';
import { mappingOf } from './cells.ts';

const mappingFor = (name: string, texts: string[]) =>
  mappingOf(
    texts.map((text, index) => ({ record: { pinned: index === 0 }, shown: { [name]: text } })),
    { fields: [{ name, read: 'text' }], origin: 'http://app.test', isWhole: true },
  );

test('a flag that differs between two records explains only the column of its name', () => {
  expect(mappingFor('pinned', ['Yes', 'No']).cells.pinned).toMatchObject([{ path: ['pinned'] }]);
  expect(() => mappingFor('author', ['Ana', 'Tom'])).toThrow('no answer holds');
});

test.each([
  ['status', ['Guest', 'Registered']],
  ['orders', ['3', '12']],
  ['published', ['Yes', 'No']],
])('a date explains no %s column that the page works out by itself', (name, texts) => {
  const samples = texts.map((text, index) => ({
    record: { title: `Note ${index}`, publishedAt: `2026-03-2${index}T09:00:00Z` },
    shown: { title: `Note ${index}`, [name]: text },
  }));
  const fields = ['title', name].map((each) => ({ name: each, read: 'text' }));
  expect(() => mappingOf(samples, { fields, origin: 'http://app.test', isWhole: false })).toThrow(`shows as ${name}`);
});

test.each([
  ['note', () => 'a minute ago', true],
  ['note', (index) => `opened just now by User ${index}`, true],
  ['date', () => 'gerade eben', true],
  ['note', () => 'Internal', false],
])('a time that all rows happen to share is not taken for the fixed text of a %s', (name, textOf, isTime) => {
  const samples = [0, 1].map((index) => ({
    record: { author: `User ${index}`, stamp: `2026-03-20T09:00:0${index}Z`, due: '2026-04-01' },
    shown: { author: `User ${index}`, [name]: textOf(index) },
  }));
  const fields = ['author', name].map((each) => ({ name: each, read: 'text' }));
  const map = () => mappingOf(samples, { fields, origin: 'http://app.test', isWhole: false });
  if (isTime) expect(map).toThrow(`shows as ${name}`);
  else expect(map().cells[name]).toEqual(['Internal']);
});

const showing = (...names: string[]) => ({
  fields: names.map((name) => ({ name, read: 'text' })),
  origin: 'http://app.test',
  isWhole: true,
});

test('an age is the date of a record that has no other', () => {
  const samples = [0, 1].map((index) => ({
    record: { subject: `Mail ${index}`, stamp: `2026-03-20T09:00:0${index}Z` },
    shown: { subject: `Mail ${index}`, date: 'a minute ago' },
  }));
  expect(mappingOf(samples, showing('subject', 'date')).cells.date).toEqual([{ path: ['stamp'] }]);
});

test('markup is read as its text, unless it holds more than paragraphs and inline text', () => {
  const samples = ['tea', 'milk'].map((word) => ({
    record: { html: `<p>Our <b>${word}</b></p><p>Hot &amp; fresh</p>` },
    shown: { body: `Our ${word}\nHot & fresh` },
  }));
  const read = (html) => rowFrom({ html }, mappingOf(samples, showing('body')), showing('body'));
  expect(read('<p>1 &lt; 2<br>&amp;lt;</p>')).toEqual({ body: '1 < 2\n&lt;' });
  expect(() => read('<p>Shown<span hidden>not</span></p>')).toThrow('was not seen');
});

test('a text that may be escaped is left to the page, where no sample showed how that reads it', () => {
  const samples = ['Tea', 'Milk'].map((name) => ({ record: { name }, shown: { name } }));
  const read = (name) => rowFrom({ name }, mappingOf(samples, showing('name')), showing('name'));
  expect(read('Q&A')).toEqual({ name: 'Q&A' });
  expect(() => read('Q&amp;A')).toThrow('was not seen');
});

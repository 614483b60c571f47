import { expect, test } from 'vitest';
import { operationsIn } from './operations.ts';
import { isRepeat, merged } from './repeats.ts';

const APP = 'http://app.test';
const refs = new Map();

function act(kind, label, { path = '/notes', value, href, row, writes = [] } = {}) {
  if (!refs.has(label)) refs.set(label, refs.size + 1);
  const target = { description: label, locators: [{ css: '*' }] };
  const seen = {
    ref: refs.get(label),
    target,
    control: { label, href: href && `${APP}${href}`, shown: true },
    ...(kind === 'fill' && { field: { name: label, label, kind: 'text', type: 'text', placeholder: '', hint: '' } }),
    ...(row && { row: { key: row, isRecord: true, target } }),
  };
  return { step: { do: kind, target, value }, url: `${APP}${path}`, seen, at: 0, writes };
}

const click = (label, more) => act('click', label, more);
const fill = (label, more) => act('fill', label, { value: 'Some text', ...more });
const sent = (path, more) => [
  { method: 'POST', url: `${APP}${path}`, body: '', navigation: false, state: 'answered', status: 200, at: 0, ...more },
];
const labels = (acts) => acts.map(({ seen }) => seen.target.description);

function cut(acts, isOver = true) {
  const numbered = acts.map((each, index) => ({ ...each, id: index + 1 }));
  return operationsIn(numbered, isOver).operations.map(({ ways }) => labels(ways[0]));
}

test('each change is an operation, which begins where the person arrived or picked its record', () => {
  expect(
    cut([
      click('Reports', { path: '/', href: '/reports' }),
      click('Notes', { path: '/reports', href: '/notes' }),
      click('New'),
      fill('Title'),
      click('Save', { writes: sent('/api/notes') }),
      click('More', { row: 'Milk' }),
      click('More', { row: 'Eggs' }),
      click('Archive', { row: 'Eggs', writes: sent('/api/notes/2/archive') }),
      click('Reports', { href: '/reports' }),
    ]),
  ).toEqual([
    ['New', 'Title', 'Save'],
    ['More', 'Archive'],
  ]);
});

test('a write that notes a visit, comes long after or was refused ends no operation', () => {
  expect(cut([click('Details', { writes: sent('/api/recents') })])).toEqual([]);
  expect(cut([click('Details', { writes: sent('/api/notes', { at: 60_000 }) })])).toEqual([]);
  expect(
    cut([
      fill('Title'),
      click('Save', { writes: sent('/api/notes', { status: 422 }) }),
      fill('Body'),
      click('Save', { writes: sent('/api/notes') }),
    ]),
  ).toEqual([['Title', 'Body', 'Save']]);
});

test('a field that saves itself is an operation only once nothing follows in its form', () => {
  const typing = fill('Title', { writes: sent('/api/notes/1') });
  expect(cut([typing], false)).toEqual([]);
  expect(cut([typing])).toEqual([['Title']]);
  expect(cut([typing, click('Publish', { writes: sent('/api/notes/1/publish') })])).toEqual([['Title', 'Publish']]);
});

test('the same write on another record is a repeat, and another write is not', () => {
  const closing = (id, label = 'Close', verb = 'close') => [
    click(label, { path: `/notes/${id}`, writes: sent(`/api/notes/${id}/${verb}`) }),
  ];
  expect(isRepeat(closing(1), closing(2))).toBe(true);
  expect(isRepeat(closing(1), closing(2, 'Close', 'lock'))).toBe(false);
  expect(isRepeat(closing(1), closing(2, 'Reopen'))).toBe(false);
});

test('forms that different buttons bring up are no repeats, though one button sends them', () => {
  const sending = (opener) => [click(opener), fill('Body'), click('Send', { writes: sent('/api/mail') })];
  expect(isRepeat(sending('Reply'), sending('Reply'))).toBe(true);
  expect(isRepeat(sending('Reply'), sending('Forward'))).toBe(false);
});

test('work begins at the address of a link, without the key that the app then made for it', () => {
  const path = '/?do=compose&draft=9f3';
  const acts = [
    click('Compose', { href: '/?do=compose' }),
    fill('Body', { path }),
    click('Send', { path, writes: sent('/') }),
  ];
  expect(operationsIn(acts, true).operations[0].ways[0][0].url).toBe(`${APP}/?do=compose`);
});

test('repeats give every field that any of them filled in, before the button', () => {
  const save = click('Save', { writes: sent('/api/notes') });
  expect(
    labels(
      merged([
        [fill('Title'), fill('Due'), save],
        [fill('Title'), fill('Body'), save],
      ]),
    ),
  ).toEqual(['Title', 'Body', 'Due', 'Save']);
});

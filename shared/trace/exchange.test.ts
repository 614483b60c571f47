import { expect, test } from 'vitest';
import { LIMITS } from '../result/limits.ts';
import { answeredExchange, exchangeOf } from './exchange.ts';
import { Secrets } from './secrets.ts';
import { bounded } from './trace.ts';

const LONG = `a1${'Zx9'.repeat(100)}`;
const RECORD_ID = '5f0c1e2a9b7d4c3e8a6f1b2c';
const secrets = new Secrets();
secrets.note([
  { where: 'cookie', name: 'app', value: 'crumb/123456', isSecret: true },
  { where: 'cookie', name: 'last_opened', value: RECORD_ID },
  { where: 'cookie', name: 'theme', value: 'midnight' },
  { where: 'meta tag', name: 'csrf-token', value: LONG },
  { where: 'storage', name: 'state', value: JSON.stringify({ user: 'priya.nair', accessToken: 'opaque-value' }) },
]);
const typing = { steps: [{ step: { do: 'fill', value: { param: 'title' } } }], values: { title: 'Plant beans' } };
const post = (body, url = 'https://app.test/notes') => ({ method: 'POST', url, body: JSON.stringify(body) });

test('a secret is replaced by where it came from, whatever it is sent as', () => {
  const body = {
    a: LONG,
    b: 'Bearer opaque-value',
    password: 'hunter2',
    card: { cvc: 123 },
    theme: 'midnight',
    by: 'priya.nair',
  };
  expect(exchangeOf(post(body, 'https://app.test/n?s=crumb%2F123456&_wpnonce=9f3a'), typing, secrets)).toMatchObject({
    url: 'https://app.test/n?s=<cookie app>&_wpnonce=<secret>',
    sent: {
      a: '<meta tag csrf-token>',
      b: 'Bearer <storage state>',
      password: '<secret>',
      'card.cvc': '<secret>',
      theme: 'midnight',
      by: 'priya.nair',
    },
  });
});

test("a record's id that a cookie also holds stays in a page's link, and a token does not", () => {
  expect(secrets.hide({ url: `/notes/${RECORD_ID}?token=abc`, session: 'Keynote' })).toEqual({
    url: `/notes/${RECORD_ID}?token=<secret>`,
    session: 'Keynote',
  });
});

test("an address that a page keeps is no token, so the app's requests stay whole", () => {
  const own = new Secrets();
  own.note(
    ['https://app2.test:8080/', '/team/storefront/issues/12', `/reset/${RECORD_ID}`].map((value) => ({
      where: 'hidden input',
      name: 'back',
      value,
    })),
  );
  const url = 'https://app2.test:8080/team/storefront/issues/12/comments';
  expect(own.hide({ url, next: `/reset/${RECORD_ID}` }, true)).toEqual({ url, next: '<hidden input back>' });
});

test('it says where a typed value went, also far down a long form', () => {
  const filler = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`f${index}`, index]));
  const { typed, sent } = exchangeOf(post({ ...filler, note: { name: '<p>Plant beans</p>' } }), typing, secrets);
  expect(typed).toEqual([{ param: 'title', path: 'note.name' }]);
  expect([sent['note.name'], sent.f299]).toEqual(['<p>Plant beans</p>', undefined]);
});

test('after a password field, only what was typed openly is kept', async () => {
  const request = {
    ...post({ t: 'Plant beans', p: 'hunter2' }, 'https://app.test/n?x=hunter2'),
    responseBody: async () => '{"p":"hunter2"}',
  };
  const exchange = await answeredExchange(request, { ...typing, hasSecret: true }, secrets, []);
  expect(exchange.sent).toEqual({ x: '<string>', t: 'Plant beans', p: '<string>' });
  expect(JSON.stringify(exchange)).not.toContain('hunter2');
});

test('an answer keeps the records that the page shows, cut short, and of others only a shape', async () => {
  const notes = Array.from({ length: 500 }, (_, id) => ({
    id,
    title: id === 300 ? 'Mend the gate' : 'Other',
    body: 'x'.repeat(999),
    token: 'abc',
  }));
  const answerWith = async (shown) =>
    (
      await answeredExchange(
        { ...post({}), responseBody: async () => JSON.stringify({ notes }) },
        typing,
        secrets,
        shown,
      )
    ).answer;
  expect(await answerWith(['Mend the gate'])).toEqual({
    notes: [{ id: 300, title: 'Mend the gate', body: expect.stringMatching(/^x{100,120}…$/), token: '<secret>' }],
  });
  expect(await answerWith(['Nothing'])).toEqual({ notes: [{}] });
});

test('traces are kept from the first on, as far as they fit', () => {
  const half = { text: 'x'.repeat(LIMITS.traceCharacters / 2) };
  expect(bounded([half, half, { text: '' }])).toEqual([half, { text: '' }]);
});

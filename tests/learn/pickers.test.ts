import { afterEach, expect, test } from 'vitest';
import { calendarButton, drawerField } from '../engine/widget-pages.ts';
import { serveSite } from '../support/site.ts';
import { LEARNING_MS, setUpLearner, tickedNames } from './harness.ts';

const learner = setUpLearner();
let site: Awaited<ReturnType<typeof serveSite>>;
afterEach(() => site.close());

test('a record in a drawer and a date behind a button are learned and filled', { timeout: LEARNING_MS }, async () => {
  let chosen = '';
  site = await serveSite({
    '/visits/new': (_request, response) =>
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(`<!doctype html><h1>New visit</h1>
        <form method=post action=/visits><label>Title <input name=title></label>${drawerField(chosen)}
        <p>${calendarButton()}<button>Save</button></form>`),
    'POST /visits': (_request, response) => response.writeHead(303, { location: '/visits/new' }).end(),
  });
  const learned = await learner.learn({ url: site.url('/visits/new') });
  expect([tickedNames(learned), site.writes()]).toEqual([['create_visit'], []]);
  const create = (args) => learner.call(learned, 'create_visit', { title: 'Tea', ...args });

  expect(await create({ owner: 'Ada Park', due_date: '2030-04-09' })).toMatchObject({ success: true });
  // The button is known by its label, whatever it shows.
  chosen = 'Cy Moss';
  expect(await create({ owner: 'Di Roy' })).toMatchObject({ success: true });
  expect(await create({ owner: 'p4@example.org' })).toMatchObject({ success: true });
  expect(await create({ owner: 'Di' })).toMatchObject({ category: 'invalid_input' });
  expect(await create({ owner: 'Bo Lind' })).toMatchObject({
    category: 'ambiguous_target',
    hint: 'Give one of "p1@example.org", "p4@example.org".',
  });
  expect(site.writes().map(({ body }) => body)).toEqual([
    'title=Tea&owner=0&due=4%2F9%2F2030',
    'title=Tea&owner=3&due=',
    'title=Tea&owner=4&due=',
  ]);
});

test('fields that a pencil unlocks are learned, and only those given are unlocked', {
  timeout: LEARNING_MS,
}, async () => {
  const locked = (label, value) => `<div><label for=${label}>${label}</label><div>
    <input id=${label} name=${label} value=${value} readonly
    ><button type=button title="Edit field" onclick="previousSibling.readOnly = false">✎</button></div></div>`;
  site = await serveSite({
    '/clients/7': `<!doctype html><meta charset=utf-8><h1>Ada</h1>
      <form method=post>${locked('name', 'Ada')}${locked('city', 'Oslo')}<button>Save</button></form>`,
    'POST /clients/7': (_request, response) => response.writeHead(303, { location: '/clients/7' }).end(),
  });
  const learned = await learner.learn({ url: site.url('/clients/7') });
  expect(await learner.call(learned, 'update_client', { id: '7', city: 'Bern' })).toMatchObject({ success: true });
  expect(site.writes().map(({ body }) => body)).toEqual(['name=Ada&city=Bern']);
});

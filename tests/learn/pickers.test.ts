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

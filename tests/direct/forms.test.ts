import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { debuggerRig, puppeteerRig } from '../drivers/rigs.ts';
import { until } from '../support/extension.ts';
import { FORM_TOOLS, serveFormApp } from './form-app.ts';
import { PROVING_MS, setUpRoutes } from './harness.ts';
import { someTickets } from './tickets.ts';

const ODD = `Ünal's <b>"tap"</b> & 50% + more`;

describe('a server-rendered app', () => {
  const prove = setUpRoutes(puppeteerRig);
  let [site, state, proven, call, authority] = [];
  beforeAll(async () => {
    ({ site, state } = await serveFormApp());
    proven = await prove(site, FORM_TOOLS);
    ({ call, authority } = proven);
    proven.writes = site.writes();
  }, PROVING_MS);
  beforeEach(() => {
    Object.assign(state, { tickets: someTickets(45), faults: {}, user: 'ada', flash: '' });
    site.requests.length = 0;
    authority.marks.clear();
  });

  test('every tool gets a route, with no write sent and no token kept', () => {
    expect(proven.missed).toEqual({});
    expect(proven.routes).toHaveLength(FORM_TOOLS.length);
    expect(proven.writes).toEqual([]);
    expect(JSON.stringify(proven.routes)).not.toMatch(/[\da-f]{8}-[\da-f]{4}/);
  });

  test.each([
    ['list_tickets', {}],
    ['list_tickets', { limit: 7, offset: 17 }],
    ['search_tickets', { query: 'window 1' }],
    ['search_tickets', { query: ODD }],
    ['get_ticket', { id: '131' }],
  ])('%s %j gives what the page gives, and loads no script or image', async (name, args) => {
    const { via, url: _url, ...direct } = await call(name, args);
    expect(via).toBe('direct');
    expect(site.requests.filter(({ path }) => /\.(js|png)$/.test(path))).toEqual([]);
    expect(await call(name, args, true)).toEqual({ ...direct, via: 'page', url: expect.any(String) });
  });

  test('where no tool lists the records, a search finds two to try a route on', async () => {
    const tools = FORM_TOOLS.filter(({ name }) => /^(search_tickets|get_ticket)$/.test(name));
    const { routes } = await prove((await serveFormApp()).site, tools);
    expect(routes.map(({ id }) => id)).toContain('get_ticket');
  });

  test('a record that does not exist is a failure', async () => {
    expect(await call('get_ticket', { id: '7' })).toMatchObject({ success: false, reason: 'not_found' });
  });

  test('a login page in place of the list is no empty list', async () => {
    state.faults.showsLogin = true;
    expect(await call('list_tickets')).toMatchObject({ success: false, category: 'auth_required' });
  });

  test('a create stores what the page would', async () => {
    const args = { title: ODD, body: 'one\ntwo', status: 'In progress' };
    expect(await call('create_ticket', args)).toMatchObject({ success: true, via: 'direct', message: 'Ticket saved' });
    expect(await call('create_ticket', args, true)).toMatchObject({
      success: true,
      via: 'page',
      message: 'Ticket saved',
    });
    const [direct, byPage] = state.tickets.slice(45).map(({ id: _id, ...stored }) => stored);
    expect(direct).toMatchObject({ title: ODD, status: 'in_progress' });
    expect(direct).toEqual(byPage);
  });

  test('an update changes only what is given, on a record that it was not proven with', async () => {
    expect(await call('update_ticket', { id: '122', body: 'Mended' })).toMatchObject({ success: true, via: 'direct' });
    expect(state.tickets).toEqual(
      someTickets(45).map((each) => (each.id === 122 ? { ...each, body: 'Mended' } : each)),
    );
  });

  test('a row is found on a later page, and a name that two rows have deletes neither', async () => {
    expect(await call('delete_ticket', { title: 'Broken window 23' })).toMatchObject({ success: true, via: 'direct' });
    expect(state.tickets).toEqual(someTickets(45).toSpliced(22, 1));
    state.tickets[42].title = state.tickets[1].title;
    expect(await call('delete_ticket', { title: state.tickets[1].title })).toMatchObject({
      category: 'ambiguous_target',
    });
    expect(site.writes()).toHaveLength(1);
  });

  test('a deletion that leaves its row is no success', async () => {
    state.faults.keepsAll = true;
    expect(await call('delete_ticket', { title: 'Broken kettle 3' })).toMatchObject({
      category: 'outcome_unknown',
      via: 'direct',
    });
  });

  test("a form that comes back is a refusal in the app's words, and is sent once", async () => {
    const result = await call('create_ticket', { title: 'taken' });
    expect(result).toMatchObject({
      success: false,
      reason: 'rejected',
      via: 'direct',
      error: expect.stringContaining('That title is taken'),
    });
    expect(site.writes()).toHaveLength(1);
  });

  test('a server error after the write is unknown, and neither the page nor a second call repeats it', async () => {
    state.faults.failsAfter = true;
    expect(await call('create_ticket', { title: 'Once' })).toMatchObject({ category: 'outcome_unknown' });
    expect(await call('create_ticket', { title: 'Once' })).toMatchObject({ category: 'outcome_unknown' });
    expect(site.writes()).toHaveLength(1);
  });

  test('a write that is sent to the login page is no success', async () => {
    state.faults.isSignedOut = true;
    expect(await call('create_ticket', { title: 'Late' })).toMatchObject({ success: false, category: 'auth_required' });
  });

  test('another account is noticed before anything is sent', async () => {
    authority.known = [{ greeting: 'ada' }];
    state.user = 'bob';
    expect(await call('create_ticket', { title: 'Not mine' })).toMatchObject({
      reason: 'account_changed',
      via: 'direct',
    });
    expect(site.writes()).toEqual([]);
  });

  test('a form that has changed sends the call through the page, once', async () => {
    state.faults.titleName = 'subject';
    const result = await call('update_ticket', { id: '104', body: 'Moved' });
    expect(result).toMatchObject({ success: true, via: 'page' });
    expect(site.writes()).toHaveLength(1);
    await until(
      'the rehearsal that follows',
      () => site.requests.filter(({ path }) => path === '/tickets/101').length > 0,
    );
  });
});

describe('a multipart form, through the extension', () => {
  const prove = setUpRoutes(debuggerRig);

  test('is sent as the browser sends it', { timeout: PROVING_MS }, async () => {
    const { site, state } = await serveFormApp('multipart/form-data');
    const { call } = await prove(
      site,
      FORM_TOOLS.filter(({ id }) => id === 'create_ticket'),
    );
    expect(await call('create_ticket', { title: ODD, body: 'one\ntwo' })).toMatchObject({
      success: true,
      via: 'direct',
    });
    expect(state.tickets.slice(45)).toMatchObject([{ title: ODD, body: 'one\r\ntwo', status: 'open' }]);
    expect(site.writes()[0].body).toContain('name="photo"');
  });
});

describe('an app whose name leads to a private address', () => {
  const prove = setUpRoutes(puppeteerRig);

  test('is reached directly, and its first page runs nothing on the way', { timeout: PROVING_MS }, async () => {
    const { site } = await serveFormApp();
    const named = { ...site, url: () => site.url().replace('127.0.0.1', 'plain.test') };
    const { call } = await prove(named, FORM_TOOLS.slice(0, 1));
    site.requests.length = 0;
    expect(await call('list_tickets', { limit: 1 })).toMatchObject({ via: 'direct', total: 20 });
    expect(site.requests.map(({ method, path }) => `${method} ${path}`)).toEqual(['GET /', 'GET /', 'GET /app.css']);
  });
});

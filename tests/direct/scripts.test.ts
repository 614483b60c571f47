import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { until } from '../support/extension.ts';
import { serveSite } from '../support/site.ts';
import { PROVING_MS, setUpRoutes, tool, WINDOW } from './harness.ts';
import { PROTOCOLS, scriptTools, serveScriptApp } from './script-app.ts';
import { PAGE_SIZE, someTickets, ticketList } from './tickets.ts';

const ODD = `Ünal's <b>"tap"</b> & 50% \\ more`;
const prove = setUpRoutes();
const only = (protocol: string, id: string) => scriptTools(protocol).filter((recipe) => recipe.id === id);

describe.each(PROTOCOLS)('a single-page app on %s', (protocol) => {
  let [site, state, proven, call, authority] = [];
  beforeAll(async () => {
    ({ site, state } = await serveScriptApp(protocol));
    proven = await prove(site, scriptTools(protocol));
    ({ call, authority } = proven);
    proven.tickets = structuredClone(state.tickets);
  }, PROVING_MS);
  beforeEach(() => {
    Object.assign(state, { tickets: someTickets(45), faults: {}, user: 'ada' });
    site.requests.length = 0;
    authority.marks.clear();
  });

  test('every tool gets a route, with nothing changed and no token or record kept', () => {
    expect(proven.missed).toEqual({});
    expect(proven.routes).toHaveLength(6);
    expect(proven.tickets).toEqual(someTickets(45));
    expect(JSON.stringify(proven.routes)).not.toMatch(/0123456789|Broken|Reported/);
  });

  test('reads give the page’s rows, with exact amounts, and load no page', async () => {
    const { items, ...rest } = await call('list_tickets', { offset: 18, limit: 30 });
    expect(rest).toMatchObject({ via: 'direct', total: 45 });
    expect(items.map(({ title }) => title)).toEqual(state.tickets.slice(18).map(({ title }) => title));
    expect(items[1]).toEqual({
      title: 'Broken window 20',
      status: 'In progress',
      cost: '$1912.50',
      url: site.url('/tickets/158'),
    });
    expect(await call('list_tickets', { limit: 3 })).toMatchObject({
      via: 'direct',
      total: 20,
      total_is_minimum: true,
      next_offset: 3,
    });
    expect(await call('search_tickets', { query: ODD })).toMatchObject({ via: 'direct', items: [], total: 0 });
    expect(await call('get_ticket', { id: '131' })).toMatchObject({
      via: 'direct',
      item: { title: 'Broken window 11', body: 'Reported by desk 11' },
    });
    expect(site.requests.filter(({ path }) => !/^\/(api|rpc|graphql)/.test(path))).toEqual([]);
  });

  test('a create stores what the page would, and gives the id either way', async () => {
    const args = { title: ODD, body: 'one\ntwo' };
    expect(await call('create_ticket', args)).toMatchObject({ success: true, via: 'direct', id: '1045' });
    expect(await call('create_ticket', args, true)).toMatchObject({ success: true, via: 'page', id: '1046' });
    expect(state.tickets[45]).toEqual({ ...state.tickets[46], id: 1045, title: ODD });
  });

  test('an update gives another record its own values back', async () => {
    expect(await call('update_ticket', { id: '125', title: 'Mended' })).toMatchObject({ success: true, via: 'direct' });
    expect(state.tickets).toEqual(
      someTickets(45).map((each) => (each.id === 125 ? { ...each, title: 'Mended' } : each)),
    );
  });

  test('a name on a later page becomes its id, and a deletion is checked', async () => {
    expect(await call('delete_ticket', { title: 'Broken window 44' })).toMatchObject({ success: true, via: 'direct' });
    expect(state.tickets).toEqual(someTickets(45).toSpliced(43, 1));
    state.faults.keepsAll = true;
    expect(await call('delete_ticket', { title: 'Broken window 2' })).toMatchObject({ category: 'outcome_unknown' });
  });

  test('another account is noticed before anything is sent', async () => {
    authority.known = [{ greeting: 'ada' }];
    state.user = 'bob';
    expect(await call('create_ticket', { title: 'Not mine' })).toMatchObject({
      reason: 'account_changed',
      via: 'direct',
    });
    expect(state.tickets).toHaveLength(45);
  });

  if (protocol !== 'rest') return;

  test('a token is read anew for each call', async () => {
    state.token = 'second-token-0123456789';
    await proven.page.evaluate(
      (token) => localStorage.setItem('login', JSON.stringify({ access_token: token })),
      state.token,
    );
    // Storage reaches the other tabs' processes a moment later.
    for (const tab of (await proven.page.browser().pages()).filter((each) => each.url().startsWith(site.origin)))
      await until('the new token', async () => (await tab.evaluate('localStorage.login')).includes(state.token));
    expect(await call('create_ticket', { title: 'Fresh' })).toMatchObject({ success: true, via: 'direct' });
  });

  test('a read is sent again after Retry-After, unless that is too long', async () => {
    state.faults = { busyFor: 1, retryAfter: 1 };
    expect(await call('get_ticket', { id: '101' })).toMatchObject({ success: true, via: 'direct' });
    state.faults = { busyFor: 1, retryAfter: 3600 };
    expect(await call('get_ticket', { id: '101' })).toMatchObject({ reason: 'rate_limited', via: 'direct' });
    expect(site.requests).toHaveLength(3);
  });

  test('a refusal inside a good answer is no success, and is not sent again', async () => {
    state.faults.answer = { ok: false, message: 'Title is taken' };
    expect(await call('create_ticket', { title: 'Twin' })).toMatchObject({ success: false, reason: 'rejected' });
    expect(site.writes()).toHaveLength(1);
  });

  test('a write that is redirected to the login page is no success', async () => {
    site.routes['/login'] = '<form><input name=user><input type=password><button>Sign in</button></form>';
    site.routes['POST /api/tickets'] = (_request, response) => response.writeHead(303, { location: '/login' }).end();
    const result = await call('create_ticket', { title: 'Late' });
    delete site.routes['POST /api/tickets'];
    expect(result).toMatchObject({ success: false, category: 'auth_required' });
  });

  test('a value of a kind that was not proven goes through the page', async () => {
    expect(await call('create_ticket', { title: ' padded' })).toMatchObject({ via: 'page' });
  });

  test('a request that the app now refuses goes through the page, and its route is offered anew', {
    timeout: PROVING_MS,
  }, async () => {
    state.faults = { titleKey: 'subject', isStrict: true };
    expect(await call('create_ticket', { title: 'Kept' })).toMatchObject({ success: true, via: 'page' });
    expect(await call('list_tickets', { limit: 1 })).toMatchObject({
      via: 'page',
      items: [{ title: 'Broken printer 1' }],
    });
    await until('two routes', () => authority.offered.length === 2, PROVING_MS);
    for (const route of authority.offered) expect(JSON.stringify(route)).toContain('subject');
    expect(state.tickets.slice(45)).toMatchObject([{ title: 'Kept' }]);
  });
});

test('a token that the app keeps only in memory is heard in a call through the page', {
  timeout: PROVING_MS,
}, async () => {
  const { site, state } = await serveScriptApp('rest');
  Object.assign(state, { keepsInMemory: true, token: 'lent-token-9876543210' });
  const { call, routes, missed } = await prove(site, [
    ...only('rest', 'list_tickets'),
    ...only('rest', 'create_ticket'),
  ]);
  expect(missed).toEqual({});
  expect(JSON.stringify(routes)).not.toContain('9876543210');
  expect(await call('list_tickets', { limit: 1 })).toMatchObject({ success: true, via: 'page' });
  expect(await call('create_ticket', { title: 'First' })).toMatchObject({ success: true, via: 'direct' });
  state.token = 'next-token-9876543210';
  expect(await call('create_ticket', { title: 'Second' })).toMatchObject({ success: true, via: 'page' });
  expect(await call('list_tickets', { offset: 45 })).toMatchObject({
    via: 'direct',
    items: [{ title: 'First' }, { title: 'Second' }],
  });
});

test('a list that pages by a cursor is read to its end', { timeout: PROVING_MS }, async () => {
  const tickets = someTickets(70);
  const site = await serveSite({
    '/api/tickets'({ query }) {
      const from = tickets.findIndex(({ id }) => btoa(`c${id}`) === query.get('after')) + 1;
      const items = tickets.slice(from, from + PAGE_SIZE);
      return { items, next: from + PAGE_SIZE < tickets.length ? btoa(`c${items.at(-1).id}`) : null };
    },
    '/': `<table><thead><tr><th>Title</thead><tbody></table><button>Load more</button><script>
      const more = document.querySelector('button');
      async function load(after) {
        const { items, next } = await (await fetch('/api/tickets' + (after ? '?after=' + encodeURIComponent(after) : ''))).json();
        for (const { id, title } of items) document.querySelector('tbody').insertRow().innerHTML = '<td><a href=/tickets/' + id + '>' + title;
        Object.assign(more, { hidden: !next, onclick: () => load(next) });
      }
      load();
    </script>`,
  });
  const { call } = await prove(site, [
    tool('list_tickets', '/', { properties: WINDOW, steps: [{ do: 'read', list: ticketList() }] }),
  ]);
  const { items, ...rest } = await call('list_tickets', { offset: 55 });
  expect(rest).toEqual({ success: true, total: 70, url: site.url(), via: 'direct' });
  expect(items.map(({ title }) => title)).toEqual(tickets.slice(55).map(({ title }) => title));
});

describe('what two runs cannot tell', { timeout: PROVING_MS }, () => {
  test('a page that rewrites a text has a route only for texts that it leaves alone', async () => {
    const { site, state } = await serveScriptApp('rest', { rewrite: '.toLowerCase()' });
    const { call } = await prove(site, only('rest', 'create_ticket'));
    expect(await call('create_ticket', { title: 'Loud' })).toMatchObject({ success: true, via: 'page' });
    expect(state.tickets[45].title).toBe('loud');
  });

  test('a page that adds to a text what no source holds has no route', async () => {
    const { site } = await serveScriptApp('rest', { rewrite: ' + Math.random()' });
    expect((await prove(site, only('rest', 'create_ticket'))).missed).toEqual({
      create_ticket: 'nothing explains its body.title',
    });
  });

  test('a value after which the page sends a second write goes through the page', async () => {
    const afterwards = `if (title.value !== ticket.title) setTimeout(api, 50, 'create', { title: 'Renamed' });`;
    const { site, state } = await serveScriptApp('rest', { afterwards });
    const { call } = await prove(site, [...only('rest', 'list_tickets'), ...only('rest', 'update_ticket')]);
    expect(await call('update_ticket', { id: '113', body: 'Dry now' })).toMatchObject({ success: true, via: 'direct' });
    expect(await call('update_ticket', { id: '113', title: 'Mended' })).toMatchObject({ success: true, via: 'page' });
    await until('the second write', () => state.tickets[45]?.title === 'Renamed');
  });

  test('a slug that the page makes from a title is made for plain words alone', async () => {
    const { site, state } = await serveScriptApp('rest', {
      extra: `slug: title.value.toLowerCase().replace(/\\W+/g, '-')`,
    });
    const { call } = await prove(site, only('rest', 'create_ticket'));
    expect(await call('create_ticket', { title: 'Leak in Room 4' })).toMatchObject({ via: 'direct' });
    expect(await call('create_ticket', { title: 'Leak, again' })).toMatchObject({ via: 'page' });
    expect(state.tickets.slice(45).map(({ slug }) => slug)).toEqual(['leak-in-room-4', 'leak-again']);
  });

  test('a value that both records shared never reaches a third', async () => {
    const { site, state } = await serveScriptApp('rest');
    for (const ticket of state.tickets) Object.assign(ticket, { status: 'open', tags: [] });
    const { call } = await prove(site, [...only('rest', 'list_tickets'), ...only('rest', 'update_ticket')]);
    expect(await call('update_ticket', { id: '113', title: 'Alike' })).toMatchObject({ via: 'direct' });
    Object.assign(state.tickets[5], { status: 'in_progress' });
    Object.assign(state.tickets[6], { tags: ['urgent'] });
    for (const { id } of state.tickets.slice(5, 7))
      expect(await call('update_ticket', { id, title: 'Other' })).toMatchObject({ success: true });
    expect(state.tickets.slice(5, 7)).toMatchObject([
      { title: 'Other', status: 'in_progress' },
      { title: 'Other', tags: ['urgent'] },
    ]);
  });

  test('an answer that lacks what was sent is unknown, and later calls go through the page', async () => {
    const { site, state } = await serveScriptApp('rest');
    const { call } = await prove(site, only('rest', 'create_ticket'));
    state.faults.titleKey = 'subject';
    expect(await call('create_ticket', { title: 'Lost' })).toMatchObject({
      category: 'outcome_unknown',
      via: 'direct',
    });
    expect(await call('create_ticket', { title: 'Kept' })).toMatchObject({ success: true, via: 'page' });
    expect(state.tickets.slice(45).map(({ title }) => title)).toEqual(['', 'Kept']);
  });

  test('a list that was short when it was proven is not called complete once it has pages', async () => {
    const { site, state } = await serveScriptApp('rest');
    state.tickets = someTickets(4);
    const { call } = await prove(site, only('rest', 'list_tickets'));
    expect(await call('list_tickets')).toMatchObject({ via: 'direct', total: 4 });
    state.tickets = someTickets(45);
    expect(await call('list_tickets')).toMatchObject({ total: 45 });
  });
});

import { expect, test } from 'vitest';
import { escaped, serveSite } from '../support/site.ts';
import { enter, PROVING_MS, press, setUpRoutes, text, tool, WINDOW } from './harness.ts';
import { someTickets, ticketList } from './tickets.ts';

const prove = setUpRoutes();

test('rows that come as calls in a script are read with no script run', { timeout: PROVING_MS }, async () => {
  const tickets = someTickets(3);
  const calls = () =>
    tickets.map(({ id, title }) => `ui.add(${id},${JSON.stringify(`<span class="name">${escaped(title)}</span>`)});`);
  const site = await serveSite({
    '/rows': () => ({ run: calls().join('\n') }),
    '/': `<table><thead><tr><th>Title</thead><tbody></table><script>
      const ui = { add: (id, html) => document.querySelector('tbody').insertRow().innerHTML = '<td><a href=/tickets/' + id + '>' + html };
      fetch('/rows?' + Date.now()).then((answer) => answer.json()).then(({ run }) => eval(run));
    </script>`,
  });
  const { call, missed } = await prove(site, [
    tool('list_tickets', '/', { properties: WINDOW, steps: [{ do: 'read', list: ticketList() }] }),
  ]);
  expect(missed).toEqual({});
  tickets.push({ id: 7, title: 'Q&A (<b>)' });
  const result = await call('list_tickets');
  expect(result.items.at(-1)).toEqual({ title: 'Q&A (<b>)', url: site.url('/tickets/7') });
  expect(result).toEqual({ ...(await call('list_tickets', {}, true)), via: 'direct' });
});

test.each([
  ['a count', { total: 12 }, false],
  ['no count', {}, false],
  ['a new URL and new values at each read', {}, true],
])(
  'a first page with %s is not taken for the list where the second failed in the proof',
  {
    timeout: PROVING_MS,
  },
  async (_kind, envelope, isLive) => {
    const tickets = someTickets(12).map(({ id, title }, index) => ({ id, title: index % 11 === 0 ? 'Twin' : title }));
    let isDown = true;
    const site = await serveSite({
      '/api/tickets'({ query }, response) {
        const start = (Number(query.get('page')) - 1) * 7;
        if (start > 0 && isDown) return void response.writeHead(503).end();
        const rows = tickets.slice(start, start + 7).map((row) => (isLive ? { ...row, readAt: Date.now() } : row));
        return { ...envelope, rows };
      },
      '/api/delete': { ok: true },
      '/': `<table><thead><tr><th>Title<th></thead><tbody></table><nav></nav><script>
      const drop = (id) => fetch('/api/delete', { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ id }) });
      const show = (page) => fetch('/api/tickets?page=' + page${isLive ? " + '&_=' + Date.now()" : ''}).then((answer) => answer.json()).then(({ rows }) => {
        document.querySelector('tbody').innerHTML = rows.map(({ id, title }) =>
          '<tr><td><a href=/tickets/' + id + '>' + title + '</a><td><button onclick=drop(' + id + ')>Delete</button>').join('');
        document.querySelector('nav').innerHTML = page === 1 ? '<button onclick=show(2)>Next</button>' : '';
      });
      show(1);
    </script>`,
    });
    const { call } = await prove(site, [
      tool('list_tickets', '/', { properties: WINDOW, steps: [{ do: 'read', list: ticketList() }] }),
      tool('delete_ticket', '/', {
        properties: { title: text },
        required: ['title'],
        steps: [press('button', 'Delete', { row: { list: ticketList(), key: { param: 'title' } } })],
        outcome: [{ check: 'request', method: 'POST', path: '/api/delete' }],
      }),
    ]);
    isDown = false;
    expect(await call('list_tickets')).toMatchObject({ total: 12 });
    expect(await call('delete_ticket', { title: 'Twin' })).toMatchObject({ category: 'ambiguous_target' });
    expect(site.writes()).toEqual([]);
  },
);

test('a switch goes direct only while its page offers that way, and must then have turned', {
  timeout: PROVING_MS,
}, async () => {
  const starred = new Set<string>();
  let isStuck = false;
  const site = await serveSite({
    '/': `<table><thead><tr><th>Title</thead><tbody>${[1, 2].map((id) => `<tr><td><a href=/tickets/${id}>Ticket ${id}</a>`).join('')}</table>`,
    '*'({ method, path }) {
      const [, , id] = path.split('/');
      if (method === 'POST' && !isStuck && !starred.delete(id)) starred.add(id);
      const flip = `fetch('/tickets/${id}/flip', { method: 'POST' }).then(() => location.reload())`;
      if (method === 'POST') return { ok: true };
      return `<input type=hidden name=id value=${id}><button onclick="${flip}">${starred.has(id) ? 'Unstar' : 'Star'}</button>`;
    },
  });
  const button = (name: string) => ({ description: name, locators: [{ by: 'role', role: 'button', name }] });
  const { call, missed } = await prove(site, [
    tool('list_tickets', '/', { properties: WINDOW, steps: [{ do: 'read', list: ticketList() }] }),
    tool('toggle_star', '/tickets/{id}', {
      properties: { id: text, on: { type: 'boolean', default: true } },
      required: ['id'],
      steps: [
        { do: 'set_checked', target: button('Star'), whenOn: button('Unstar'), value: { param: 'on' }, commits: true },
      ],
      outcome: [{ check: 'request', method: '*', path: '/tickets/*/*', record: 'id' }],
      sample: { id: '1' },
    }),
  ]);
  expect(missed).toEqual({});
  expect(await call('toggle_star', { id: '5' })).toMatchObject({ success: true, via: 'direct' });
  expect(await call('toggle_star', { id: '5' })).toMatchObject({ changed: false, via: 'page' });
  expect([...starred]).toEqual(['5']);
  expect(await call('toggle_star', { id: '5', on: false })).toMatchObject({ success: true, via: 'page' });
  isStuck = true;
  expect(await call('toggle_star', { id: '6' })).toMatchObject({ category: 'outcome_unknown', via: 'direct' });
  expect([...starred]).toEqual([]);
});

test('a write that the page sends by itself a while after it opens is no part of the tool', {
  timeout: PROVING_MS,
}, async () => {
  const site = await serveSite({
    '/api/tickets': ({ body }) => ({ id: 7, ...JSON.parse(body) }),
    '/api/panels': {},
    '/': `<input name=title aria-label=Title><button>Save</button><script>
      const put = (url, data) => fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(data) });
      const keepPanels = () => put('/api/panels', { left: 200 });
      setTimeout(keepPanels, 700);
      document.querySelector('button').onclick = () => [put('/api/tickets', { title: document.querySelector('input').value }), keepPanels()];
    </script>`,
  });
  const { call } = await prove(site, [
    tool('create_ticket', '/', {
      properties: { title: text },
      required: ['title'],
      steps: [enter('fill', 'input', 'title'), press('button', 'Save')],
      outcome: [{ check: 'request', method: 'POST', path: '/api/tickets', carries: ['title'] }],
    }),
  ]);
  site.requests.length = 0;
  expect(await call('create_ticket', { title: 'Mend it' })).toMatchObject({ success: true, via: 'direct', id: '7' });
  expect(site.writes().filter(({ path }) => path === '/api/tickets')).toMatchObject([{ body: '{"title":"Mend it"}' }]);
});

import { escaped, serveSite } from '../support/site.ts';
import { css, enter, press, text, tool, WINDOW } from './harness.ts';
import { PAGE_SIZE, someTickets, ticketList } from './tickets.ts';

const LOGIN =
  '<p>No account yet</p><form method=post><input name=user><input type=password name=pass><button>Sign in</button></form>';
const STATUSES = { open: 'Open', in_progress: 'In progress' };

/** A server-rendered app whose CSRF tokens each work once. `faults` may be set while it runs. */
export async function serveFormApp(enctype = 'application/x-www-form-urlencoded') {
  const state = { tickets: someTickets(45), user: 'ada', flash: '', faults: {} as Record<string, unknown> };
  const tokens = new Set<string>();
  const token = () => {
    const made = crypto.randomUUID();
    tokens.add(made);
    return `<input type=hidden name=csrf value=${made}>`;
  };
  const page = (main: string) => {
    const { flash } = state;
    state.flash = '';
    return `<!doctype html><link rel=stylesheet href=/app.css><script src=/app.js></script><img src=/logo.png>
      <p style="background: url(/paper.png)">Desk</p><svg onload="fetch('/ran.js')"></svg><input autofocus type=search onfocus="fetch('/ran.js')">
      <header>Signed in as ${state.user}</header><main>${flash}<p class="error gone">Something failed</p>${main}</main>`;
  };
  const form = (action: string, ticket = { title: '', body: '', status: 'open', cents: 0 }) => {
    const options = Object.entries(STATUSES).map(
      ([value, label]) => `<option value=${value} ${value === ticket.status ? 'selected' : ''}>${label}`,
    );
    return `<form method=post action=${action} enctype=${enctype}>${token()}<input type=hidden name=cents value=${ticket.cents}>
      <input name=${state.faults.titleName ?? 'title'} aria-label=Title value="${escaped(ticket.title)}" required><textarea name=body aria-label=Body>${escaped(ticket.body)}</textarea>
      <select name=status aria-label=Status>${options.join('')}</select><input type=file name=photo><button name=save value=1>Save</button></form>`;
  };
  const row = ({ id, title, status }) =>
    `<tr><td><a href=/tickets/${id}>${escaped(title)}</a><span class=gone>Quick edit</span><td>${STATUSES[status]}
      <td><form method=post action=/tickets/${id}/delete>${token()}<button>Delete</button></form>`;

  function list(query: URLSearchParams) {
    const found = state.tickets.filter(({ title }) => title.includes(query.get('q') ?? ''));
    const number = Number(query.get('page') ?? 1);
    const rows = found.slice((number - 1) * PAGE_SIZE, number * PAGE_SIZE).map(row);
    const next = new URLSearchParams({ ...Object.fromEntries(query), page: String(number + 1) });
    const pager = number * PAGE_SIZE < found.length ? `<a rel=next href="?${next}">Next</a>` : '';
    return rows.length > 0
      ? `<table><thead><tr><th>Title<th>Status<th></thead><tbody>${rows.join('')}</table>${pager}`
      : '<p>No results';
  }

  const site = await serveSite({
    '/app.css': '.gone { display: none }',
    '/app.js': '',
    '/login': LOGIN,
    '/': ({ query }) => (state.faults.showsLogin ? LOGIN : page(list(query))),
    '/new': () => page(form('/tickets')),
    async '*'({ method, path, headers, body }, response) {
      const [, id, action] = /^\/tickets\/?(\d*)\/?(\w*)$/.exec(path) ?? [];
      const ticket = state.tickets.find((each) => each.id === Number(id));
      if (id === undefined || (id && !ticket)) return response.writeHead(404).end('Not found');
      if (method === 'GET') return page(`<h1>${escaped(ticket.title)}</h1>${form(path, ticket)}`);
      const sent = await new Response(body, { headers }).formData();
      if (state.faults.isSignedOut) return response.writeHead(303, { location: '/login' }).end();
      if (!tokens.delete(String(sent.get('csrf')))) return response.writeHead(403).end('Bad token');
      const [title, written, status] = [state.faults.titleName ?? 'title', 'body', 'status'].map((name) =>
        String(sent.get(name)),
      );
      const values = { title, body: written, status, cents: Number(sent.get('cents')) };
      if (title === 'taken') return page(`<p class=error role=alert>That title is taken</p>${form(path, values)}`);
      if (action === 'delete') state.tickets = state.tickets.filter((each) => each !== ticket || state.faults.keepsAll);
      else if (ticket) Object.assign(ticket, values);
      else state.tickets.push({ id: 1000 + state.tickets.length, ...values, tags: [] });
      if (state.faults.failsAfter) return response.writeHead(500).end();
      if (!action) state.flash = '<p role=status class=success>Ticket saved</p>';
      return response.writeHead(303, { location: '/' }).end();
    },
  });
  return { site, state };
}

const list = ticketList('Status');
const fields = { title: text, body: text, status: { ...text, enum: Object.values(STATUSES) } };
const filling = [
  enter('fill', 'input', 'title'),
  enter('fill', 'textarea', 'body'),
  enter('select', 'select', 'status'),
  press('button[name=save]', 'Save'),
];
const row = { list, key: { param: 'title' } };

export const FORM_TOOLS = [
  tool('list_tickets', '/', { properties: WINDOW, steps: [{ do: 'read', list }] }),
  tool('search_tickets', '/?q={query}', {
    properties: { query: text, ...WINDOW },
    required: ['query'],
    steps: [{ do: 'read', list }],
    sample: { query: 'kettle' },
  }),
  tool('get_ticket', '/tickets/{id}', {
    properties: { id: text },
    required: ['id'],
    steps: [
      {
        do: 'read',
        target: css('main'),
        fields: [
          { name: 'title', selector: 'h1' },
          { name: 'body', selector: 'textarea', read: 'value' },
        ],
      },
    ],
    sample: { id: '101' },
  }),
  tool('create_ticket', '/new', {
    properties: fields,
    required: ['title'],
    steps: filling,
    outcome: [{ check: 'request', method: 'POST', path: '/tickets', carries: ['title'] }],
  }),
  tool('update_ticket', '/tickets/{id}', {
    properties: { id: text, ...fields },
    required: ['id'],
    steps: filling,
    outcome: [{ check: 'request', method: 'POST', path: '/tickets/*', record: 'id' }],
    sample: { id: '101' },
  }),
  tool('delete_ticket', '/', {
    properties: { title: text },
    required: ['title'],
    steps: [press('button', 'Delete', { row })],
    outcome: [
      { check: 'request', method: 'POST', path: '/tickets/*/delete' },
      { check: 'row', ...row, gone: true },
    ],
  }),
];

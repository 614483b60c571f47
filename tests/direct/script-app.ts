import { serveSite } from '../support/site.ts';
import { enter, press, text, tool, WINDOW } from './harness.ts';
import { PAGE_SIZE, someTickets, ticketList } from './tickets.ts';

/** The method, URL and body of a call in each kind of API. Their source is put into the page. */
const CLIENTS = {
  rest: (name, { id, ...input }) =>
    ({
      me: ['GET', '/api/me'],
      list: ['GET', `/api/tickets?${new URLSearchParams(input)}`],
      get: ['GET', `/api/tickets/${id}`],
      create: ['POST', '/api/tickets', input],
      update: ['PUT', `/api/tickets/${id}`, { id, ...input }],
      delete: ['DELETE', `/api/tickets/${id}`],
    })[name],
  graphql: (name, input) => {
    const kind = /me|list|get/.test(name) ? 'query' : 'mutation';
    return [
      'POST',
      '/graphql',
      {
        query: `${kind}($input: Input) { ${name === 'me' ? name : `${name}Ticket`}(input: $input) { id } }`,
        variables: { input },
      },
    ];
  },
  rpc: (name, params) => [
    'POST',
    '/rpc',
    {
      jsonrpc: '2.0',
      id: Math.ceil(Math.random() * 1000),
      method: name === 'me' ? 'user.get' : `ticket.${name}`,
      params,
    },
  ],
};
export const PROTOCOLS = Object.keys(CLIENTS);

/** Pieces of script that change how the page saves. */
interface Quirks {
  /** Follows the title's expression, such as `.toLowerCase()`. */
  rewrite?: string;
  /** Further properties of the saved record. */
  extra?: string;
  /** Runs once the save is answered. */
  afterwards?: string;
}

const PAGE = (
  protocol: string,
  titleKey: string,
  { rewrite = '', extra = '', afterwards = '' }: Quirks,
  lent?: string,
) => `<!doctype html><header></header><main></main><script type=module>
  const lent = ${lent ? `atob('${btoa(lent)}')` : 'undefined'};
  localStorage.login ??= JSON.stringify({ access_token: 'first-token-0123456789' });
  document.cookie = 'XSRF-TOKEN=a%2Bb-0123456789; path=/';
  async function api(name, input = {}) {
    const [method, url, body] = (${CLIENTS[protocol]})(name, input);
    const headers = { 'content-type': 'application/json', authorization: 'Bearer ' + (lent ?? JSON.parse(localStorage.login).access_token), 'x-xsrf-token': 'a+b-0123456789' };
    const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
    const answer = await response.json();
    return answer.result ?? (answer.data ? Object.values(answer.data)[0] : answer);
  }
  const [main, query] = [document.querySelector('main'), new URLSearchParams(location.search)];
  const id = Number(location.pathname.split('/')[2]);
  document.querySelector('header').textContent = 'Signed in as ' + (await api('me')).name;
  async function list(page) {
    const { items, total } = await api('list', { page, per_page: ${PAGE_SIZE}, ...(query.has('q') && { q: query.get('q') }) });
    main.innerHTML = items.length ? '<table><thead><tr><th>Title<th>Status<th>Cost<th></thead><tbody></table>' : '<p>No results';
    for (const ticket of items) {
      const row = main.querySelector('tbody').insertRow();
      const cost = '$' + (ticket.cents / 100).toLocaleString('en', { minimumFractionDigits: 2 });
      row.innerHTML = '<td><a href=/tickets/' + ticket.id + '></a><td>' + { open: 'Open', in_progress: 'In progress' }[ticket.status] + '<td>' + cost + '<td><button>Delete</button>';
      row.querySelector('a').textContent = ticket.${titleKey};
      row.querySelector('button').onclick = () => api('delete', { id: ticket.id }).then(() => row.remove());
    }
    if (page * ${PAGE_SIZE} < total) main.append(Object.assign(document.createElement('button'), { textContent: 'Next', onclick: () => list(page + 1) }));
  }
  if (location.pathname === '/') await list(1);
  else {
    const ticket = id ? await api('get', { id }) : { ${titleKey}: '', body: '', status: 'open', cents: 0, tags: [] };
    main.innerHTML = '<input name=title aria-label=Title><textarea name=body aria-label=Body></textarea><button>Save</button>';
    const [title, body, save] = main.children;
    [title.value, body.value] = [ticket.${titleKey}, ticket.body];
    save.onclick = () => api(id ? 'update' : 'create', { ...ticket, ${titleKey}: title.value${rewrite}, body: body.value, at: new Date().toISOString(), ${extra} }).then(() => { ${afterwards} });
  }
</script>`;

/** A single-page app that keeps a token in storage, and saves a record whole. `faults` may be set while it runs. */
export async function serveScriptApp(protocol: string, quirks: Quirks = {}) {
  const state = {
    tickets: someTickets(45),
    user: 'ada',
    token: 'first-token-0123456789',
    keepsInMemory: false,
    faults: {} as Record<string, unknown>,
  };
  const titleKey = () => String(state.faults.titleKey ?? 'title');
  const shown = ({ title, ...ticket }) => ({ ...ticket, [titleKey()]: title });

  function perform(name: string, { id, page = 1, q = '', at: _at, [titleKey()]: title = '', title: _old, ...values }) {
    const ticket = state.tickets.find((each) => each.id === Number(id));
    const found = state.tickets.filter((each) => each.title.includes(q));
    if (name === 'me') return { id: 9, name: state.user };
    if (name === 'list')
      return { items: found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map(shown), total: found.length };
    if (name === 'get') return ticket && shown(ticket);
    if (state.faults.answer) return state.faults.answer;
    if (!title && state.faults.isStrict) return undefined;
    if (name === 'create')
      return shown(state.tickets[state.tickets.push({ id: 1000 + state.tickets.length, title, ...values }) - 1]);
    if (name === 'update') return shown(Object.assign(ticket, { title, ...values }));
    state.tickets = state.tickets.filter((each) => each !== ticket || state.faults.keepsAll);
    return {};
  }

  function answer({ method, path, query, body }) {
    const sent = body ? JSON.parse(body) : {};
    if (path === '/rpc')
      return {
        jsonrpc: '2.0',
        id: sent.id,
        result: perform(sent.method === 'user.get' ? 'me' : sent.method.slice(7), sent.params) ?? null,
      };
    if (path === '/graphql') {
      const [, field] = /\{ (\w+)/.exec(sent.query);
      return { data: { [field]: perform(field.replace('Ticket', ''), sent.variables.input) ?? null } };
    }
    const [, , kind, id] = path.split('/');
    const name =
      kind === 'me' ? kind : { GET: id ? 'get' : 'list', POST: 'create', PUT: 'update', DELETE: 'delete' }[method];
    return perform(name, { ...Object.fromEntries(query), ...sent, ...(id && { id }) });
  }

  const site = await serveSite({
    '*'(request, response) {
      const { path, headers, method } = request;
      if (!/^\/(api|rpc|graphql)/.test(path))
        return PAGE(protocol, titleKey(), quirks, state.keepsInMemory ? state.token : undefined);
      if (headers.authorization !== `Bearer ${state.token}` || headers['x-xsrf-token'] !== 'a+b-0123456789')
        return response.writeHead(401).end('{}');
      if (state.faults.busyFor-- > 0)
        return response.writeHead(429, { 'retry-after': state.faults.retryAfter }).end('{}');
      return answer(request) ?? response.writeHead(method === 'GET' ? 404 : 422).end('{"error":"Not possible"}');
    },
  });
  return { site, state };
}

const list = ticketList('Status', 'Cost');
const filling = [enter('fill', 'input', 'title'), enter('fill', 'textarea', 'body'), press('button', 'Save')];
const row = { list, key: { param: 'title' } };

export function scriptTools(protocol: string) {
  const request = (name: string, method: string, path: string, more = {}) =>
    protocol === 'rest'
      ? { check: 'request', method, path, ...more }
      : {
          check: 'request',
          method: 'POST',
          path: `/${protocol}`,
          operation: protocol === 'rpc' ? `ticket.${name}` : `${name}Ticket`,
          ...more,
        };
  const fields = [
    { name: 'title', selector: 'input', read: 'value' },
    { name: 'body', selector: 'textarea', read: 'value' },
  ];
  return [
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
      steps: [{ do: 'read', fields }],
      sample: { id: '101' },
    }),
    tool('create_ticket', '/new', {
      properties: { title: text, body: text },
      required: ['title'],
      steps: filling,
      outcome: [request('create', 'POST', '/api/tickets', { carries: ['title'] })],
    }),
    tool('update_ticket', '/tickets/{id}', {
      properties: { id: text, title: text, body: text },
      required: ['id'],
      steps: filling,
      outcome: [request('update', 'PUT', '/api/tickets/*', { record: 'id' })],
      sample: { id: '101' },
    }),
    tool('delete_ticket', '/', {
      properties: { title: text },
      required: ['title'],
      steps: [press('button', 'Delete', { row })],
      outcome: [request('delete', 'DELETE', '/api/tickets/*'), { check: 'row', ...row, gone: true }],
    }),
  ];
}

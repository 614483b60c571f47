import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Learned } from '../../shared/protocol/learning.ts';
import { type Site, type SiteRequest, serveSite } from '../support/site.ts';
import { draftNamed, LEARNING_MS, setUpLearner } from './harness.ts';

const { learn, call } = setUpLearner();
const data = {
  tickets: [
    { id: 1, subject: 'Printer jams', customer: 1, done: false },
    { id: 2, subject: 'Invoice missing', customer: 2, done: false },
    { id: 3, subject: 'Avatar upload fails', customer: 1, done: false },
  ],
  customers: [
    { id: 1, name: 'Harbour Books' },
    { id: 2, name: 'Maple Dental' },
  ],
};
const seeded = structuredClone(data);
let site: Site;
let learned: Learned;

/** It starts late, reads by POST, remembers its search, hides a row's actions in a menu, and deletes only once its Undo has run out. */
const APP = `<!doctype html><title>Helpdesk</title><main></main><div id="layer"></div><script>
  const main = document.querySelector('main');
  const send = (method, path, body) => fetch('/api/' + path, { method, body: JSON.stringify(body) }).then((answer) => answer.json());
  let all;
  async function rows() {
    all = await send('POST', 'search', { query: localStorage.query ?? '' });
    document.querySelector('tbody').innerHTML = all.tickets.map(({ id, subject, customer, done }) =>
      '<tr><td><b>' + subject + '</b><td><a href="#/customers/' + customer + '">' + all.customers.find((each) => each.id === customer).name +
      '</a><td><input type=checkbox aria-label=Done ' + (done ? 'checked' : '') + ' onchange="send(\\'PATCH\\', \\'tickets/' + id + '\\', { done: this.checked })">' +
      '<td><button aria-haspopup=menu aria-label="More actions" onclick="menu(' + id + ')">⋯</button>').join('');
  }
  let timer;
  function seek(query) {
    localStorage.query = query;
    fetch('/ping');
    clearTimeout(timer);
    timer = setTimeout(rows, 400);
  }
  function menu(id) {
    layer.innerHTML = '<div role=menu><button role=menuitem onclick="discard(' + id + ')">Delete</button></div>';
  }
  function discard(id) {
    layer.innerHTML = '<p role=status>Ticket deleted <button>Undo</button>';
    setTimeout(() => send('DELETE', 'tickets/' + id).then(() => rows()).then(() => (layer.innerHTML = '')), 2500);
  }
  function compose() {
    layer.innerHTML = '<dialog><h2>New ticket</h2><label>Subject <input id=subject></label><button onclick="this.parentNode.close()">Cancel</button>' +
      '<button onclick="send(\\'POST\\', \\'tickets\\', { subject: subject.value }).then(() => rows()); this.parentNode.close()">Create</button></dialog>';
    layer.firstChild.showModal();
  }
  async function draw() {
    const [, id] = /customers.(\\d+)/.exec(location.hash) ?? [];
    if (id) {
      const { name } = (await send('POST', 'search', { query: '' })).customers.find((each) => each.id == id);
      main.innerHTML = '<h1>' + name + '</h1><button onclick="send(\\'DELETE\\', \\'customers/' + id + '\\')">Delete</button>';
      return;
    }
    main.innerHTML = '<h1>Tickets</h1><button onclick="compose()">New ticket</button><input type=search aria-label=Search oninput="seek(this.value)">' +
      '<table width=100%><thead><tr><th>Subject<th>Customer<th>Done<th></thead><tbody></table>';
    document.querySelector('input').value = localStorage.query ?? '';
    rows();
  }
  onhashchange = draw;
  addEventListener('keydown', ({ key }) => key === 'Escape' && (layer.innerHTML = ''));
  setTimeout(draw, 300);
</script>`;

function write({ method, path, body }: SiteRequest): object {
  const [, , kind, id] = path.split('/');
  const records: { id: number }[] = data[kind as keyof typeof data] ?? [];
  const index = records.findIndex((each) => String(each.id) === id);
  if (method === 'POST') records.push({ id: 9, customer: 1, done: false, ...JSON.parse(body) });
  if (method === 'PATCH') Object.assign(records[index] ?? {}, JSON.parse(body));
  if (method === 'DELETE') records.splice(index, 1);
  return {};
}

function search({ body }: SiteRequest): object {
  const query = JSON.parse(body).query.toLowerCase();
  return { ...data, tickets: data.tickets.filter(({ subject }) => subject.toLowerCase().includes(query)) };
}

beforeAll(async () => {
  site = await serveSite({ '/': APP, '/ping': {}, 'POST /api/search': search, '*': write });
  learned = await learn({ url: site.url('/#/tickets') });
}, LEARNING_MS);
afterAll(() => site.close());

test('learning lets reads by POST through and changes nothing', () => {
  expect(new Set(site.writes().map(({ path }) => path))).toEqual(new Set(['/api/search']));
  expect(data).toEqual(seeded);
});

test("a row's link to another kind of record gives tools that are named for that kind", () => {
  expect(draftNamed(learned, 'delete_customer').recipe.view.url).toBe('/#/customers/{id}');
  expect(draftNamed(learned, 'delete_ticket').recipe.parameters.required).toEqual(['subject']);
});

test('it creates through a dialog, sets a toggle, deletes behind a menu, searches as one types, and then lists all again', async () => {
  await call(learned, 'create_ticket', { subject: 'Scanner is slow' });
  await call(learned, 'complete_ticket', { subject: 'Invoice missing' });
  expect(await call(learned, 'complete_ticket', { subject: 'Invoice missing' })).toMatchObject({ changed: false });
  expect(await call(learned, 'delete_ticket', { subject: 'Avatar upload fails' })).toMatchObject({ success: true });
  expect(data.tickets.map(({ subject, done }) => [subject, done])).toEqual([
    ['Printer jams', false],
    ['Invoice missing', true],
    ['Scanner is slow', false],
  ]);
  expect(await call(learned, 'search_tickets', { query: 'scanner' })).toMatchObject({
    total: 1,
    items: [{ subject: 'Scanner is slow' }],
  });
  expect(await call(learned, 'list_tickets')).toMatchObject({ total: 3 });
});

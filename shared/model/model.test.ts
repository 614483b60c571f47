import { expect, test } from 'vitest';
import {
  click,
  doing,
  fetched,
  fill,
  inRow,
  list,
  modelFrom,
  namesFrom,
  ORIGIN,
  view,
} from '../../tests/support/traces.ts';
import { filtersIn } from './filters.ts';

const NAMES = ['請求書の確認', '議事録', '見積もり'];
const rows = list(NAMES.map((text, index) => ({ text, column: `2026-03-0${index + 1}` })));
const records = NAMES.map((subject, index) => ({ id: index + 7, subject, due: `2026-03-0${index + 1}` }));
const effectsOf = ({ operations }) => operations.map(({ effect }) => effect).sort();

test.each([
  ['a key of a JSON answer', fetched('/api/x', { total: 3, tickets: records })],
  ['the address of a bare array', fetched('/api/v2/tickets?page=1', { data: records })],
  [
    'a GraphQL field',
    fetched('/graphql', { data: { tickets: { items: records } } }, { query: '{ tickets { items { id } } }' }),
  ],
  [
    'a GraphQL type',
    fetched(
      '/graphql',
      { data: { search: records.map((each) => ({ ...each, __typename: 'Ticket' })) } },
      { query: '{ search { id } }' },
    ),
  ],
  ['a procedure', fetched('/rpc', { result: records }, { jsonrpc: '2.0', method: 'tickets.list' })],
])('rows in any language are named, and get their id and fields, by %s', (_by, exchange) => {
  const decoy = fetched('/api/users', [{ id: 1, name: 'Priya' }]);
  expect(modelFrom(view('/', { language: 'ja', lists: [rows], opened: [decoy, exchange] })).types).toMatchObject([
    {
      name: 'ticket',
      plural: 'tickets',
      id: 'id',
      key: 'subject',
      fields: { subject: 'subject', due: 'due' },
      views: ['/'],
    },
  ]);
});

test("a row's action takes the row by the name that its list gives that column", () => {
  const page = view('/', { language: 'ja', lists: [rows], opened: [fetched('/api/tickets', records)] });
  const [{ operations }] = modelFrom(page, doing('/', [inRow(rows, click('削除', ['DELETE /api/tickets/7']))])).types;
  expect(operations.find(({ effect }) => effect === 'delete').plan.required).toEqual(['subject']);
});

test('a name that the page puts together from two values joins too, and the traffic outweighs the heading', () => {
  const people = list([{ name: 'Tom Becker' }, { name: 'Maria Silva' }]);
  const edges = [
    ['Maria', 'Silva'],
    ['Tom', 'Becker'],
  ].map(([first, last], id) => ({ node: { id, first, last } }));
  const opened = [fetched('/graphql', { data: { customers: { edges } } }, { query: '{ customers { id } }' })];
  expect(modelFrom(view('/people', { heading: 'Address book', lists: [people], opened })).types).toMatchObject([
    { name: 'customer', id: 'node.id' },
  ]);
});

test('an array that holds few of the rows, or one record that holds them all, names nothing', () => {
  const opened = [fetched('/api/alerts', records.slice(0, 1)), fetched('/api/boards', [{ id: 1, names: NAMES }])];
  expect(modelFrom(view('/tasks', { lists: [rows], opened })).types).toMatchObject([{ name: 'task', id: undefined }]);
});

test('two types whose records have the same names stay two', () => {
  const listing = (path) => view(path, { lists: [rows], opened: [fetched(`/api${path}`, records)] });
  expect(namesFrom(listing('/products'), listing('/variants'))).toEqual(['list_products', 'list_variants']);
});

test('a folder that the navigation chooses by the query stays in its view, since the app may remember another', () => {
  const navigation = ['INBOX', 'Drafts'].map((box) => `${ORIGIN}/?task=mail&box=${box}`);
  expect(modelFrom(view('/?task=mail&box=INBOX', { navigation, lists: [rows] })).types).toMatchObject([
    { name: 'mail', views: ['/?task=mail&box=INBOX'] },
  ]);
});

const orders = list(
  [1, 2, 3].map((id) => ({ code: `Order ${'ABC'[id - 1]}`, total: `${id}0.00`, url: `/orders/${id}` })),
);
const served = [
  view('/orders', { lists: [orders] }),
  view('/orders/1', { record: 'Order A', fields: [{ name: 'total', read: 'text' }] }),
];

test('a server-rendered list and the page of its row are one type, whose gaps close as traces show them', () => {
  const [type, ...others] = modelFrom(...served).types;
  expect([type, others]).toMatchObject([
    {
      name: 'order',
      id: 'id',
      key: 'code',
      views: ['/orders', '/orders/{id}'],
      gaps: ['search', 'create', 'update', 'delete'],
    },
    [],
  ]);
  const creating = doing('/orders', [
    fill('Code', 'roteaaaaaa'),
    click('Add order', ['POST /orders', 'ref=roteaaaaaa']),
  ]);
  const deleting = doing('/orders', [inRow(orders, click('Delete', ['POST /orders/1/delete']))]);
  expect(modelFrom(...served, creating, deleting).types).toMatchObject([
    { gaps: ['search', 'update'], fields: { code: 'ref' } },
  ]);
});

test.each(['recorded', 'taught'])('a %s trace closes a gap as an explored one does', (source) => {
  const shown = doing('/orders', [fill('Code', 'X-1'), click('Add order', ['POST /orders', 'ref=X-1'])], { source });
  expect(effectsOf(modelFrom(...served, shown).types[0])).toEqual(['create', 'get', 'list']);
});

test.each([
  ['DELETE /api/orders/1', '', 'delete'],
  ['POST /graphql', { query: 'mutation { deleteOrder(id: 1) }' }, 'delete'],
  ['POST /api/orders/1/approve', '', 'approve'],
])('a button in unknown words is known by %s %j', (line, body, verb) => {
  const [type] = modelFrom(served[0], doing('/orders', [inRow(orders, click('Zorp', [line, body]))])).types;
  expect(type.operations.find(({ changes }) => changes.length > 0)).toMatchObject({ verb, type: 'order' });
});

test("a record's page is named by what it fetched by its id, not by what else has that id", () => {
  const opened = [
    fetched('/api/me', { viewer: { id: 4 } }),
    fetched('/api/x', { data: { invoice: { id: 4 } } }, { query: '{ invoice(id: 4) { id } }' }),
  ];
  expect(
    modelFrom(view('/'), view('/app/4', { fields: [{ name: 'text', read: 'text' }], opened })).types,
  ).toMatchObject([{ name: 'invoice' }]);
});

test('what the app writes on loading, or after a mere look, is no operation', () => {
  const saving = ['PUT /layout', { panes: 2 }];
  const pointing = doing('/orders', [
    { ...inRow(orders, click('', saving)), step: { do: 'right_click', target: { locators: [] } }, control: undefined },
  ]);
  const pressing = doing('/orders', [inRow(orders, click('Approve', saving))]);
  expect(effectsOf(modelFrom(served[0], pressing).types[0])).toEqual(['act', 'list']);
  expect(effectsOf(modelFrom(served[0], pressing, pointing).types[0])).toEqual(['list']);
  expect(effectsOf(modelFrom({ ...served[0], opened: pressing.steps[0].exchanges }, pressing).types[0])).toEqual([
    'list',
  ]);
});

test.each([
  ['mark', ['list', 'toggle']],
  ['preview', ['list']],
])("a verb's held GET is its write unless it names a read: %s", (action, effects) => {
  const pressing = doing('/orders', [inRow(orders, click('Flag', [`GET /?id=3&action=${action}`]))]);
  pressing.steps[0].exchanges[0].kind = 'presumed';
  expect(effectsOf(modelFrom(served[0], pressing).types[0])).toEqual(effects);
});

test.each([
  ['/api/jobs?1790000009999', ['list']],
  ['/api/jobs?drop=4&1790000009999', ['delete', 'list']],
])("a poll that falls on a click is not that click's write: %s", (address, effects) => {
  const page = { ...served[0], opened: [fetched('/api/jobs?1790000000000', [])] };
  const pressing = doing('/orders', [inRow(orders, click('Delete', [`GET ${address}`]))]);
  pressing.steps[0].exchanges[0].kind = 'presumed';
  expect(effectsOf(modelFrom(page, pressing).types[0])).toEqual(effects);
});

test('rows are joined to the array that holds each once, not to one of their parts', () => {
  const parts = [...records, ...records].map(({ subject, due }, id) => ({ id, subject, due }));
  const opened = [
    fetched('/api/fields', parts),
    fetched(
      '/api/tickets',
      records.map(({ subject }) => ({ subject })),
    ),
  ];
  expect(namesFrom(view('/', { lists: [rows], opened }))).toEqual(['list_tickets']);
});

test("what a form makes is named by its own request, not by its page's list", () => {
  const page = view('/tickets', { heading: 'Tickets', lists: [rows], opened: [fetched('/api/tickets', records)] });
  const saving = [fill('Name', 'roteabcdef'), click('Save', ['POST /api/presets', { name: 'roteabcdef' }])];
  expect(namesFrom(page, doing('/tickets', saving))).toEqual(['create_preset', 'list_tickets']);
});

test.each([
  ['/api/presets', ['list_tickets']],
  ['/api/tickets/archive', ['archive', 'list_tickets']],
])('a click that only posts to %s gives %j', (path, names) => {
  const page = view('/tickets', { heading: 'Tickets', lists: [rows], opened: [fetched('/api/tickets', records)] });
  const found = namesFrom(page, doing('/tickets', [click('Archive', [`POST ${path}`, { collection: 'tickets' }])]));
  expect(found).toEqual(names);
});

test('a form whose button does two things is named for both', () => {
  const sending = click('Approve and Reply', ['POST /ajax', 'text=roteabcdef']);
  const replying = doing('/orders', [inRow(orders, click('Reply')), fill('Text', 'roteabcdef'), sending]);
  expect(namesFrom(served[0], replying)).toEqual(['approve_and_reply_to_order', 'list_orders']);
});

test("a menu's item with no verb and no record gives no tool", () => {
  const item = (label) => doing('/', [click('Columns'), click(label, ['POST /api/layout', { label }])]);
  expect(namesFrom(view('/'), item('Left align'), item('Archive old tickets'))).toEqual([
    expect.stringMatching(/^archive/),
  ]);
});

test('a page that serves several kinds is about the one that its query and its list name', () => {
  const address = (id) => `/term.php?taxonomy=category&tag_id=${id}`;
  const terms = list(['News', 'Recipes'].map((name, id) => ({ name, url: address(id + 1) })));
  const saving = [
    fill('Name', 'roteabcdef', { filled: true }),
    fill('Slug', 'roteghijkl'),
    click('Update', ['POST /terms.php', 'name=roteabcdef&slug=roteghijkl']),
  ];
  const traces = [
    view('/terms.php?taxonomy=category', { heading: 'Categories', creators: ['Add category'], lists: [terms] }),
    doing(address(1), saving, { record: 'News' }),
  ];
  expect(namesFrom(...traces)).toContain('update_category');
});

const german = (path, heading, hint) =>
  view(path, {
    language: 'de',
    heading,
    title: heading,
    creators: [`${heading} erstellen`],
    lists: [{ ...list(NAMES.map((text) => ({ text: text + path, datum: text }))), hint }],
  });

test("a heading in another language is translated by its list's markup, and a field is named by its own", () => {
  const steps = [
    fill('Nachname', 'roteaaaaaa', { name: 'surname' }),
    fill('Monat', 'rotebbbbbb', { name: 'mm' }),
    click('Kontakt anlegen', ['POST /a', 'surname=roteaaaaaa&mm=rotebbbbbb']),
  ];
  const traces = [german('/a', 'Kontakte', 'contact'), doing('/a', steps)];
  expect(namesFrom(...traces)).toEqual(['create_contact', 'list_contacts']);
  expect(Object.keys(modelFrom(...traces).types[0].fields)).toEqual(expect.arrayContaining(['surname', 'monat']));
});

test('markup that lists of different things share translates neither', () => {
  expect(namesFrom(german('/a', 'Termine', 'post'), german('/b', 'Seiten', 'post'))).toEqual([
    'list_seiten',
    'list_termine',
  ]);
});

test('a record whose name starts like a button names no type', () => {
  const news = list(['New coffee roaster', 'Summer party'].map((title) => ({ title, due: title })));
  expect(namesFrom(view('/a', { heading: 'Posts', creators: ['New coffee roaster'], lists: [news] }))).toEqual([
    'list_posts',
  ]);
});

test("a form is named by the kind that its request sends, before its page's markup", () => {
  const saving = click('Save', ['POST /a', { post_type: 'post', title: 'roteaaaaaa' }]);
  const recent = view('/a', { lists: [{ ...rows, hint: 'comment' }] });
  expect(namesFrom(recent, doing('/a', [fill('Title', 'roteaaaaaa'), saving]))).toContain('create_post');
});

test('a button that looks for new records makes none', () => {
  const names = namesFrom(view('/mail'), doing('/mail', [click('Check for new messages', ['POST /mail/poll'])]));
  expect(names).toEqual(['check_for_new_messages']);
});

test('a plain Save whose request speaks of a draft makes a draft', () => {
  const saving = click('Speichern', ['POST /a.php', 'action=quickdraft-save&post_type=post&title=roteaaaaaa']);
  expect(namesFrom(view('/a'), doing('/a', [fill('Title', 'roteaaaaaa'), saving]))).toEqual(['create_draft']);
});

test('"Add note" on a record is named for that record, and a suggestion that repeats the text is no button', () => {
  const page = view('/orders/7', { record: 'A-7' });
  const typing = (label) => [fill('Note', 'roteaaaaaa'), click(label, ['POST /api/x', { note: 'roteaaaaaa' }])];
  const names = (label) => namesFrom(page, doing('/orders/7', typing(label), { record: 'A-7' }));
  expect([names('Add note'), names('Add "roteaaaaaa"')]).toEqual([['add_order_note'], []]);
});

test('the links to the pages above are not what a search found', () => {
  const searching = (urls) => {
    const found = list(urls.map((url, index) => ({ title: `Shop ${index}`, url })));
    const typed = { ...fill('Search', 'shop'), value: undefined, after: { lists: [found] } };
    const step = { ...typed.step, value: { param: 'query' } };
    const path = '/team/shop/boards';
    return namesFrom(view(path), { ...doing(path, [{ ...typed, step }]), values: { query: 'shop' } });
  };
  expect(searching(['/team/shop/boards/1', '/team/shop/boards/2'])).toEqual(['search_boards']);
  expect(searching(['/team', '/team/shop'])).toEqual([]);
});

test('a form that Forward opens is named for that, not for its Send', () => {
  const sending = click('Send', ['POST /ajax', 'to=roteabcdef']);
  const forwarding = doing('/orders', [inRow(orders, click('Forward')), fill('To', 'roteabcdef'), sending]);
  expect(namesFrom(served[0], forwarding)).toEqual(['forward_order', 'list_orders']);
});

test("a feed of events is no list of its page's records", () => {
  const events = (selector) =>
    list(
      ['Ada opened #1', 'Ito closed #2'].map((text) => ({ text, due: 'Today' })),
      selector,
    );
  const drafted = (selector) =>
    namesFrom(view('/'), view('/home', { weight: 0.7, heading: 'Orders', lists: [events(selector)] }));
  expect([drafted('#activity-feed > div'), drafted('#main > div')]).toEqual([[], ['list_orders']]);
});

test('tiles that each make something are no list, and a question about no record is no tool', () => {
  const tiles = list([{ title: 'Sheet' }, { title: 'Slides' }], 'div.tile');
  const making = doing('/orders', [inRow(tiles, click('Blank', ['POST /api/files', { kind: 'blank' }]))]);
  const agreeing = doing('/orders', [
    click('Gadgets'),
    { ...click('Yes', ['PUT /api/gadgets', { on: true }]), asked: 'Are you sure?' },
  ]);
  const page = view('/orders', { heading: 'Orders', lists: [orders, tiles] });
  expect(namesFrom(page, making, agreeing)).toEqual(['list_orders']);
});

test("the links in the text of a page that can be edited are no list of a wiki's pages", () => {
  const links = list(
    ['harbour', 'garden'].map((title) => ({ title, url: `/wiki.php?id=${title}` })),
    'main li',
  );
  const drafted = (filters) => namesFrom(view('/wiki.php', { heading: 'Pages', lists: [links], filters }));
  const edit = { label: 'Edit this page', href: `${ORIGIN}/wiki.php?id=start&do=edit` };
  expect([drafted([]), drafted([edit])]).toEqual([['list_pages'], []]);
});

test("a choice in a search's form that sets a new value is no filter, in any language", () => {
  const options = ['editor', 'author'].map((value) => ({ value, text: value }));
  const fields = ['role', 'new_role'].map((name) => ({
    ...fill('権限', '', { name }).field,
    kind: 'choice',
    type: 'select',
    options,
  }));
  const { step, field } = fill('検索', '');
  const searching = {
    step: { ...step, value: { param: 'query' } },
    field,
    form: { fields },
    after: { movedTo: `${ORIGIN}/?s=a` },
  };
  expect(filtersIn({ language: 'ja' }, { steps: [searching] }).map(({ name }) => name)).toEqual(['role']);
});

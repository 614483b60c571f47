import { expect, onTestFinished, test, vi } from 'vitest';
import { calendarField, GROUPED_FIELD, maskedField } from '../engine/widget-pages.ts';
import { type Routes, serveSite } from '../support/site.ts';
import { draftNamed, LEARNING_MS, setUpLearner, tickedNames } from './harness.ts';
import { BACK, NAMES, serveList } from './list-app.ts';

vi.setConfig({ testTimeout: LEARNING_MS });
const learner = setUpLearner();

async function serve(routes: Routes) {
  const site = await serveSite(routes);
  onTestFinished(() => site.close());
  const written = () => site.writes().map(({ path, body }) => `${path} ${body}`);
  return { site, written };
}

test('a toolbar that wakes when a row is selected, with the record and a form in a frame', async () => {
  const row = (name, id) =>
    `<tr data-id=${id}><td><span class=sender>Ada</span><div class=subject>${name}</div><td>2026-03-1${id}`;
  const { site, written } = await serve({
    '/letters': `<!doctype html><title>Post</title><style>tr { cursor: pointer }</style><main><h1>Letters</h1>
      <ul role=toolbar><li role=menuitem><a href=#new role=button id=add>New letter</a>
        <li role=menuitem><a href=#archive role=button id=archive class=disabled>Archive</a></ul>
      <table width=100%><tbody>${NAMES.map(row).join('')}</table><iframe id=pane style="width: 90vw; height: 60vh"></iframe></main>
      <script>
        let picked;
        document.querySelector('tbody').onclick = ({ target }) => {
          const { id } = target.closest('tr').dataset;
          archive.className = '';
          pane.onload = () => setTimeout(() => (picked = id), 60);
          pane.src = '/letters/' + id;
        };
        archive.onclick = () => (picked && fetch('/letters/' + picked + '/archive', { method: 'POST' }), false);
        add.onclick = () => ((pane.src = '/letters/new'), false);
      </script>`,
    ...Object.fromEntries(NAMES.map((_name, id) => [`/letters/${id}`, `<p>Parcel number ${id}`])),
    '/letters/new':
      '<form method=post action=/letters/save><label>Subject <input name=subject></label><button>Save</button></form>',
    'POST /letters/save': (_request, response) => response.writeHead(303, { location: '/letters/0' }).end(),
    '*': () => ({}),
  });
  const learned = await learner.learn({ url: site.url('/letters') });
  expect([tickedNames(learned), written()]).toEqual([
    ['archive_letter', 'create_letter', 'get_letter', 'list_letters'],
    [],
  ]);
  expect(await learner.call(learned, 'get_letter', { subject: NAMES[1] })).toMatchObject({
    item: { text: 'Parcel number 1' },
  });
  await learner.call(learned, 'archive_letter', { subject: NAMES[2] });
  await learner.call(learned, 'create_letter', { subject: 'Hello' });
  expect(written()).toEqual(['/letters/2/archive ', '/letters/save subject=Hello']);
});

test("a row's link with a token is rehearsed and not sent, and an inline form has its own button", async () => {
  const { url, changes } = await serveList({
    cell: (id) => `<a href="/moderate?item=${id}&do=approve&_nonce=a1b2c3d4">Approve</a>
      <a href="/moderate?item=${id}&do=pay&_nonce=a1b2c3d4">Pay</a> <button type=button onclick="openReply(${id})">Reply</button>`,
    top: `<form action=/bulk><button>Apply</button><div id=box hidden><textarea name=text aria-label=Text></textarea>
      <button type=button id=send>Reply</button><button type=button>Cancel</button></div></form>
      <script>function openReply(id) {
        box.hidden = false;
        send.onclick = () => fetch('/tasks/' + id + '/replies', { method: 'POST', body: JSON.stringify({ text: box.firstChild.value }) });
      }</script>`,
  });
  const learned = await learner.learn({ url });
  expect([changes, draftNamed(learned, 'approve_task').ticked]).toEqual([[], false]);
  expect(learned.log.skipped.map(({ label }) => label)).toContain('Pay');
  await learner.call(learned, 'approve_task', { title: NAMES[1] });
  await learner.call(learned, 'reply_to_task', { title: NAMES[2], text: 'Thanks' });
  expect(changes).toEqual(['GET /moderate?item=2&do=approve&_nonce=a1b2c3d4', 'POST /tasks/3/replies?']);
});

test.each(['disabled', ''])('inputs with no form or name are saved by a bare tick in the bar (%s)', async (state) => {
  const field = (label, input) =>
    `<div><div class=field-label><button>${label}</button></div><div><div><div>${input}</div></div></div></div>`;
  let loads = 0;
  const icon = (name, more = '') =>
    `<div><button class=icon ${more} data-tooltip=QWlfFrjbSKzfoESG_${name}${loads}><i data-icon=${name}>&nbsp;&nbsp;</i></button></div>`;
  const { site, written } = await serve({
    '/articles/new': () => {
      loads += 1;
      return `<!doctype html><title>Desk</title><header>${icon('star')}${icon('bolt')}${icon('check', state)}</header>
      <main><h1>New article</h1><div>${field('Title', '<input>')}${field('Summary', '<input>')}
        ${field('Status', '<input readonly style="cursor: pointer">')}</div></main>
      <div hidden><div class=item>Draft</div><div class=item>Ready</div></div>
      <script>
        const store = document.querySelectorAll('.icon')[2];
        const menu = document.querySelector('[hidden]');
        const [title, summary, stage] = document.querySelectorAll('input');
        let isOpen = false;
        oninput = () => (store.disabled = false);
        stage.onclick = () => (menu.hidden = !(isOpen = !isOpen));
        onkeydown = ({ key }) => key === 'Escape' && (menu.hidden = true);
        menu.onclick = ({ target }) => ((stage.value = target.textContent), (menu.hidden = !(isOpen = false)));
        store.onclick = () => fetch('/items/articles', { method: 'POST', body: JSON.stringify({ title: title.value, summary: summary.value, status: stage.value }) });
      </script>`;
    },
    'POST /items/articles': () => ({}),
  });
  const learned = await learner.learn({ url: site.url('/articles/new') });
  expect([tickedNames(learned), written()]).toEqual([['create_article'], []]);
  await learner.call(learned, 'create_article', { title: 'Roses', summary: 'Prune', status: 'Draft' });
  expect(written()).toEqual(['/items/articles {"title":"Roses","summary":"Prune","status":"Draft"}']);
});

test('a long form is one, with its table of fields and an optional password, and is saved by the button that wakes', async () => {
  const input = (name, more = '') => `<label>${name} <input name=${name.toLowerCase()} ${more}></label>`;
  const { site, written } = await serve({
    '/vendors/new': `<!doctype html><title>Shop</title><main><h1>New vendor</h1><div><button id=make disabled>Create</button></div>
      <section><form onsubmit="return false">${input('Name')}${input('Town')}${input('Password', 'type=password')}
        <button>Add logo</button><button>Add contact</button>
        <table width=100%><thead><tr><th>Code<th>Region<th>Unit</thead><tbody><tr><td><input name=code><td><input name=region><td>Each</table></form></section></main>
      <script>
        const [form] = document.forms;
        oninput = () => (make.disabled = !form.code.value);
        make.onclick = () => fetch('/vendors', { method: 'POST', body: new URLSearchParams(new FormData(form)) });
      </script>`,
    'POST /vendors': () => ({}),
  });
  const learned = await learner.learn({ url: site.url('/vendors/new') });
  await learner.call(learned, 'create_vendor', { name: 'Ito', code: 'V7' });
  expect(written()).toEqual(['/vendors name=Ito&town=&password=&code=V7&region=']);
});

test("from a dashboard, every section is opened first, and its own lists are not the app's tools", async () => {
  const table = (names) =>
    `<table width=100%><thead><tr><th>Title<th>Due</thead><tbody>${names.map((name, day) => `<tr><td>${name}<td>2026-03-1${day}`).join('')}</table>`;
  const sections = ['orders', 'invoices', 'customers'];
  const nav = `<nav><ul>${sections.map((name) => `<li><a href=/${name}>${name.toUpperCase()}</a><ul><li><a href=/${name}/new>Add new</a></ul>`).join('')}</ul></nav>`;
  const page = (heading, body) => `<!doctype html><title>Shop</title>${nav}<main><h1>${heading}</h1>${body}</main>`;
  const widget = (name) =>
    `<section id=${name}><h2>Latest ${name}</h2>${table([`Old ${name}`, `Late ${name}`])}</section>`;
  const { site } = await serve({
    '/': page('Dashboard', ['tips', 'visits', 'notices'].map(widget).join('')),
    ...Object.fromEntries(
      sections.map((name) => [`/${name}`, page(name, table(NAMES.map((each) => `${each} ${name}`)))]),
    ),
    '*': page('New', BACK),
  });
  const learned = await learner.learn({ url: site.url() });
  expect(tickedNames(learned)).toEqual(['list_customers', 'list_invoices', 'list_orders']);
  // Three tabs take their jobs in order, and one of them may be done with a second before another is with its first.
  const first = learned.log.views.slice(1, 3).map(({ template }) => template);
  expect(first.filter((template) => sections.includes(template.slice(1)))).not.toEqual([]);
});

test("a site of named pages is searched without a page's name, and gives the results and not the hint above them", async () => {
  const texts = { start: 'See the rest', harbour: 'Boats and harbour fees', garden: 'Beans near the harbour' };
  const link = (name) => `<a href="/wiki.php?id=${name}">${name}</a>`;
  const hit = ([name, text]) =>
    `<div class=hit><dt>${link(name)}<dd class=date>${name.length} days ago<dd class=snippet>${text}</div>`;
  const { site } = await serve({
    '/wiki.php': ({ query }) => {
      const [id, sought] = [query.get('id') ?? 'start', query.get('q')?.toLowerCase()];
      const hits = Object.entries(texts).filter(([, text]) => text.toLowerCase().includes(sought));
      const body = sought
        ? `<p>You can create ${link(sought)}.</p><dl class=results>${hits.map(hit).join('')}</dl>`
        : `<h1>All about ${id}</h1><p>${texts[id]}</p>${id === 'start' ? `<ul><li>${link('harbour')}<li>${link('garden')}</ul>` : ''}`;
      return `<!doctype html><title>Notes</title><header><form><input type=hidden name=do value=search><input type=hidden name=id value=${id}>
        <input type=search name=q></form></header><main>${body}</main>`;
    },
  });
  const learned = await learner.learn({ url: site.url('/wiki.php') });
  expect(await learner.call(learned, 'get_page', { id: 'garden' })).toMatchObject({
    item: { text: expect.stringContaining('Beans') },
  });
  expect(await learner.call(learned, 'search_pages', { query: 'fees' })).toMatchObject({
    items: [{ title: 'harbour' }],
  });
});

test("a row's box for bulk actions and a drop zone beside a form are no tools, and a page for a new record is seldom opened", async () => {
  const row = (name, id) =>
    `<tr><td><input type=checkbox name=ids[] value=${id} aria-label="Select ${name}"><td>${name}<td>2026-03-1${id}`;
  const panel = (name) =>
    `<button onclick="this.after(Object.assign(document.createElement('p'), { textContent: 'Set' }))">${name}</button>`;
  const { site } = await serve({
    '/notes': `<!doctype html><title>Desk</title><main><h1>Notes</h1><a href=/notes/new>New note</a>
      <form method=post action=/notes/bulk><select name=action><option>Bulk actions<option>Delete</select><button>Apply</button>
      <table width=100%><thead><tr><th><th>Title<th>Due</thead><tbody>${NAMES.map(row).join('')}</table></form></main>`,
    '/notes/new': `<!doctype html><title>Desk</title><main><h1>New note</h1>
      <form method=post action=/notes><label>Text <textarea name=text></textarea></label><button>Save</button></form>
      ${['Visibility', 'Layout', 'Colours', 'Template'].map(panel).join('')}</main>
      <input type=file style="visibility: hidden" onchange="fetch('/attachments', { method: 'POST', body: this.files[0] })">`,
  });
  const learned = await learner.learn({ url: site.url('/notes') });
  expect(learned.drafts.map(({ recipe }) => recipe.name).sort()).toEqual(['create_note', 'delete_note', 'list_notes']);
  // Once to look, once to fill it in and once to replay that.
  expect(site.requests.filter(({ path }) => path === '/notes/new').length).toBeLessThanOrEqual(3);
});

test('a calendar, a mask, grouped options and a field of tokens are learned and filled', async () => {
  const { site } = await serve({
    '/visits/new': `<!doctype html><meta charset=utf-8><h1>New visit</h1><form method=post action=/visits>
      <label>Title <input name=title></label>${calendarField()}${maskedField('input')}${GROUPED_FIELD}
      <label>Tags <input name=tags id=tag-tokens></label><button>Save</button></form>`,
    'POST /visits': (_request, response) => response.writeHead(303, { location: '/visits/new' }).end(),
  });
  const learned = await learner.learn({ url: site.url('/visits/new') });
  expect([tickedNames(learned), site.writes()]).toEqual([['create_visit'], []]);
  const args = { title: 'Tea', due_date: '2030-04-09', mobile: '2025550199', category: 'Food: Other', tags: 'new' };
  expect(await learner.call(learned, 'create_visit', args)).toMatchObject({ success: true });
  expect(site.writes().map(({ body }) => Object.fromEntries(new URLSearchParams(body)))).toEqual([
    { title: 'Tea', due: '4/9/2030', mobile: '+1 (202) 555-0199', category: 'food', tags: 'new' },
  ]);
});

test('a report that its query chooses, whose rows open by their number, with a page that asks and a form that only previews', async () => {
  const row = (name, id) =>
    `<tr><td><a href=/tickets/${id + 11}>#${id + 11}</a><td>${name}<td><a href=/tickets/${id + 11}/archive/>Archive</a>`;
  const asking = '<form method=post><button>Yes</button></form>';
  const { site, written } = await serve({
    '/tickets': ({ query }) =>
      query.get('rn') === '1'
        ? `<!doctype html><title>Desk</title><main><h1>Tickets</h1><a href=/tickets/new>New ticket</a>
          <table width=100%><thead><tr><th>#<th>Title<th></thead><tbody>${NAMES.map(row).join('')}</table></main>`
        : `<p>No such report.${BACK}`,
    ...Object.fromEntries(
      NAMES.flatMap((name, id) => [
        [`/tickets/${id + 11}`, `<h1>${name}</h1><p>Reported on day ${id}.${BACK}`],
        [`GET /tickets/${id + 11}/archive/`, asking],
      ]),
    ),
    '/tickets/new': '<form method=post><label>Title <input name=title></label><button>Preview</button></form>',
    '*': (_request, response) => response.writeHead(303, { location: '/tickets?rn=1' }).end(),
  });
  const learned = await learner.learn({ url: site.url('/tickets?rn=1') });
  expect(learned.drafts.map(({ recipe }) => recipe.name).sort()).toEqual([
    'archive_ticket',
    'get_ticket',
    'list_tickets',
  ]);
  expect(site.requests.filter(({ path }) => path.includes('archive'))).toEqual([]);
  expect((await learner.call(learned, 'list_tickets')).items[1]).toMatchObject({ number: '#12', title: NAMES[1] });
  expect(JSON.stringify(await learner.call(learned, 'get_ticket', { id: '13' }))).toContain('Reported on day 2.');
  expect(await learner.call(learned, 'archive_ticket', { id: '12' })).toMatchObject({ success: true });
  expect(written()).toEqual(['/tickets/12/archive/ ']);
});

test('results that need their query, in two striped lines for each record, below a button that posts for a form', async () => {
  const record = (name, id) => {
    const line = `<tr class=${id % 2 ? 'oddline' : 'evenline'}>`;
    return `<tbody>${line}<td><a href=/Ticket/Display.html?id=${id + 1}>${name}</a><td>open${line}<td>Ada<td>May</tbody>`;
  };
  const { site, written } = await serve({
    '/Search/Results.html': ({ query }) =>
      query.get('Query') === 'Queue=Desk'
        ? `<!doctype html><title>Desk</title><main><form method=post action=/Ticket/Create.html><button>Create new ticket</button></form>
          <table width=100%><thead><tr><th>Subject<th>Status<tr><th>From<th>Created</thead>${NAMES.map(record).join('')}</table></main>`
        : `<p>Nothing was found.${BACK}`,
    '/Ticket/Display.html': ({ query }) => `<h1>${NAMES[query.get('id') - 1]}</h1><p>On the way.${BACK}`,
  });
  const learned = await learner.learn({ url: site.url('/Search/Results.html?Query=Queue%3DDesk') });
  expect([learned.drafts.map(({ recipe }) => recipe.name).sort(), written()]).toEqual([
    ['get_ticket', 'list_tickets'],
    [],
  ]);
  expect((await learner.call(learned, 'list_tickets')).items).toMatchObject(
    NAMES.map((subject) => ({ subject, status: 'open' })),
  );
});

test("an editor's Publish is drafted beside Save draft, and a new account's form with no password made up", async () => {
  const { site, written } = await serve({
    '/essays/new': `<!doctype html><title>Desk</title><nav><a href=/members/new>New member</a></nav><main><h1>New essay</h1>
      <form method=post action=/essays><label>Title <input name=title></label>
      <button name=state value=draft>Save draft</button> <button name=state value=live>Publish</button></form></main>`,
    '/members/new': `<!doctype html><title>Desk</title><main><h1>New member</h1><form method=post action=/members>
      <label>Username <input name=username></label><label>Password <input type=password name=pw required></label><button>Save</button></form></main>`,
    '*': ({ method }, response) =>
      method === 'POST' ? response.writeHead(303, { location: '/done' }).end() : `<p>Saved${BACK}`,
  });
  const learned = await learner.learn({ url: site.url('/essays/new') });
  expect([written(), tickedNames(learned)]).toEqual([[], ['create_draft_essay']]);
  await learner.call(learned, 'create_and_publish_essay', { title: 'Tides' });
  await learner.call(learned, 'create_member', { username: 'ito', password: 'long-phrase' });
  expect(written()).toEqual(['/essays title=Tides&state=live', '/members username=ito&pw=long-phrase']);
});

test('where Reply also approves a waiting row, the plain reply is found on another', async () => {
  const { url, changes } = await serveList({
    cell: (id) => `<button onclick="answer(${id})">Reply</button>`,
    top: `<div id=box></div><script>
      function answer(id) {
        box.innerHTML = '<form><label>Text <textarea name=text></textarea></label><button>' + (id !== 2 ? 'Approve and Reply' : 'Reply') + '</button></form>';
        box.onsubmit = (event) => {
          event.preventDefault();
          fetch('/tasks/' + id + '/replies', { method: 'POST', body: new URLSearchParams({ text: event.target.text.value, approve: id !== 2 }) });
        };
      }</script>`,
  });
  const learned = await learner.learn({ url });
  expect(changes).toEqual([]);
  await learner.call(learned, 'reply_to_task', { title: NAMES[1], text: 'Thanks' });
  expect(changes).toEqual(['POST /tasks/2/replies?']);
});

test.each([
  ['a heading', '<h2>Your most recent edits</h2>'],
  ["a section's name", '<section aria-labelledby=name><div><h2 id=name>Your most recent edits</h2></div><div>'],
])('a list of the latest records, by %s, does not pass for all of them', async (_by, top) => {
  const { url } = await serveList({ top });
  const learned = await learner.learn({ url });
  expect(draftNamed(learned, 'list_recent_tasks').recipe.description).toContain('only the latest');
  expect(draftNamed(learned, 'get_task').recipe.view.lookup).toBeUndefined();
});

test("a record's tool also takes its name, where a list has them all", async () => {
  const learned = await learner.learn({ url: (await serveList()).url });
  expect(await learner.call(learned, 'get_task', { id: NAMES[2] })).toMatchObject({ item: { title: NAMES[2] } });
});

test.each(['unpublished', 'hot'])('a search whose only result was "%s" finds the other records too', async (state) => {
  const row = (name) =>
    `<tr class="${name === NAMES[0] || name === NAMES[1] ? state : ''}"><td>${name}<td>Essay<td>Ada`;
  const found = (query) => [...NAMES, 'Copper desk'].filter((name) => name.toLowerCase().includes(query.toLowerCase()));
  const { url } = await serveList({
    top: '<form action=/find><input type=search name=q aria-label=Search></form>',
    routes: {
      '/find': ({ query }) => `<!doctype html><title>Work</title><main><h1>Search</h1><div id=results><table width=100%>
        <thead><tr><th>Title<th>Kind<td>Author<tbody>${found(query.get('q')).map(row).join('')}</table></div>${BACK}</main>`,
    },
  });
  const learned = await learner.learn({ url });
  const { items } = await learner.call(learned, 'search_tasks', { query: 'desk' });
  expect(items.map(({ title }) => title)).toEqual(['Walnut desk', 'Copper desk']);
});

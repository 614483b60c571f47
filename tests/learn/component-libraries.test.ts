import { expect, onTestFinished, test, vi } from 'vitest';
import { type Routes, serveSite } from '../support/site.ts';
import { draftNamed, LEARNING_MS, setUpLearner } from './harness.ts';
import { NAMES } from './list-app.ts';

vi.setConfig({ testTimeout: LEARNING_MS });
const { learn, call } = setUpLearner();

const DASHBOARDS = NAMES.map((name, index) => ({ id: index + 1, name, is_paused: false }));

/** An app with a router, whose list of dashboards `row` and `top` add to. */
async function serveApp({ row = '', top = '', script = '' }, routes: Routes = {}) {
  const site = await serveSite({
    '/dashboard/list': `<!doctype html><main></main><script src=/app.js></script>`,
    '/app.js': `history.replaceState({ key: 'a' }, '');
      const send = (method, path, body) => fetch('/api/dashboard/' + path, { method, body: JSON.stringify(body) }).then(() => draw());
      async function draw(query = '') {
        const { result } = await (await fetch('/api/dashboard/?q=' + query)).json();
        document.querySelector('tbody').innerHTML = result.map(({ id, name, is_paused }) => \`<tr><td>\${name}<td>2026-03-1\${id}<td>${row}\`).join('');
      }
      document.querySelector('main').innerHTML = \`${top}<table width=100%><thead><tr><th>Name<th>Changed<th></thead><tbody></tbody></table>\`;
      ${script}
      draw();`,
    'GET /api/dashboard/': ({ query }) => ({
      result: DASHBOARDS.filter(({ name }) => name.includes(query.get('q') ?? '')),
    }),
    ...routes,
    '*': {},
  });
  onTestFinished(() => site.close());
  const sent = () => site.writes().map(({ method, path, body }) => `${method} ${path} ${body}`.trim());
  return { site, url: site.url('/dashboard/list'), sent };
}

test("a New that leaves the app's router is not sent, and a filter's field searches", async () => {
  const { site, url } = await serveApp({
    top: `<a href=/dashboard/new>New dashboard</a> <button onclick="location.assign('/dashboard/new')">+ Dashboard</button>
      <label>Name <input placeholder="Type a value"></label>`,
    script: `document.querySelector('input').onkeydown = ({ key, target }) => {
      if (key !== 'Enter') return;
      history.replaceState(history.state, '', '?filters=(name:' + target.value + ')');
      draw(target.value);
    };`,
  });
  const learned = await learn({ url });
  expect(site.requests.map(({ path }) => path)).not.toContain('/dashboard/new');
  expect(learned.log.held.map(({ request }) => request)).toContain(`GET ${site.url('/dashboard/new')}`);
  expect(await call(learned, 'search_dashboards', { query: 'Walnut' })).toMatchObject({ items: [{ name: NAMES[1] }] });
});

test('a wordless switch is named by the flag that it sends, and a confirming word is typed', async () => {
  const { url, sent } = await serveApp({
    row: `<input type=checkbox class=kit-switch \${is_paused ? '' : 'checked'} onchange="send('PATCH', \${id}, { is_paused: !this.checked })">
      <button onclick="ask(\${id})">Delete</button>`,
    top: `<dialog><label>Type "DELETE" to confirm <input oninput="sure.disabled = value !== 'DELETE'"></label>
      <button onclick="parentNode.close()">Cancel</button> <button id=sure disabled>Delete</button></dialog>`,
    script: `function ask(id) { sure.onclick = () => send('DELETE', id); sure.parentNode.showModal(); }`,
  });
  const learned = await learn({ url });
  expect(sent()).toEqual([]);
  await call(learned, 'activate_dashboard', { name: NAMES[1], active: false });
  await call(learned, 'delete_dashboard', { name: NAMES[2] });
  expect(sent()).toEqual(['PATCH /api/dashboard/2 {"is_paused":true}', 'DELETE /api/dashboard/3']);
  expect(draftNamed(learned, 'delete_dashboard').recipe.risk).toBe('dangerous');
});

const cell = (role, text) =>
  `<div role=presentation style="display:inline-block;width:30%"><div role=${role}>${text}</div></div>`;
const rail = `<div style="position:fixed;inset:0 auto 0 0;width:90px"><a href=/posts>Posts</a> <a href=/posts#a>Home</a> <a href=/posts#b>Top</a>
  <button aria-haspopup=menu onclick="menu.hidden = false">More</button></div>`;
const grid = (
  heading,
  rows,
) => `<!doctype html>${rail}<main style="margin-left:100px"><h1>${heading}</h1><div role=grid>
  <div role=row>${cell('columnheader', 'Name')}${cell('columnheader', 'Author')}</div><div role=rowgroup>${rows.join('')}</div></div></main>
  <div id=menu role=menu hidden style="position:fixed;bottom:0;right:0"><a role=menuitem href=/gadgets>Gadgets</a></div>`;
const gridRow = (name, address) =>
  `<div role=row ${address ? `data-href=${address}` : ''}>${cell('gridcell', name)}${cell('gridcell', `Ada ${name.length}`)}</div>`;

const POST = `<!doctype html><main><h1>Harbour lights</h1>
  <div role=tablist><button role=tab>Text</button> <button role=tab onclick="shown.textContent = 'Signed off by Grace'">Reviews</button></div>
  <p id=shown>On the quay.</p>
  <form onsubmit="return false"><label>Title <input name=title value="Harbour lights"></label>
    <label><input type=checkbox name=featured onchange="save.disabled = true"> Featured</label>
    <button id=save type=button onclick="store()">Save</button></form></main>
  <script>
    async function store() {
      const body = JSON.stringify({ title: document.forms[0].title.value });
      await fetch(location.pathname, { method: 'POST', body });
      await fetch('/api' + location.pathname, { method: 'PATCH', body });
    }
  </script>`;

test("a grid of wrapped cells leads to its records, their tabs and their forms, and a sidebar's menu to other lists", async () => {
  const site = await serveSite({
    '/posts': grid(
      'Posts',
      NAMES.map((name, index) => gridRow(name, `/posts/${index + 1}`)),
    ),
    '/gadgets': grid(
      'Gadgets',
      ['Egg timer', 'Door bell'].map((name) => gridRow(name)),
    ),
    '*': ({ method }) => (method === 'GET' ? POST : {}),
  });
  onTestFinished(() => site.close());
  const learned = await learn({ url: site.url('/posts') });
  expect(site.writes()).toEqual([]);
  expect(await call(learned, 'list_posts', { limit: 1 })).toMatchObject({
    items: [{ id: '1', name: NAMES[0], author: 'Ada 14' }],
  });
  expect(await call(learned, 'list_gadgets')).toMatchObject({ total: 2 });
  expect(JSON.stringify(await call(learned, 'get_post_reviews', { id: '1' }))).toContain('Signed off by Grace');
  // Its box breaks the form, so it is learned without that. What is posted to the page itself only checks it.
  expect(draftNamed(learned, 'rename_post').recipe.outcome).toMatchObject([{ method: 'PATCH', path: '/api/posts/*' }]);
});

test('a form with Publish and Save draft gives a tool for each, and neither passes for publishing a stored record', async () => {
  const site = await serveSite({
    'GET /posts/new': `<!doctype html><main><h1>New post</h1><form method=post action=/posts><label>Title <input name=title></label>
      <button type=button onclick="fetch('/api/posts', { method: 'POST', body: new FormData(form) })">Save draft</button>
      <button class=primary>Publish</button></form></main>`,
  });
  onTestFinished(() => site.close());
  const { drafts } = await learn({ url: site.url('/posts/new') });
  expect(drafts.map(({ recipe }) => `${recipe.name} ${recipe.risk}`)).toEqual([
    'create_draft_post cautious',
    'create_and_publish_post dangerous',
  ]);
});

test('a message is answered in a form whose Save stands outside it, moved by a nested menu and found among the unread', async () => {
  const site = await serveSite({
    '/mails': `<!doctype html><main><h1>Mails</h1><button onclick="draw('?action=search&state=new')">Show unread mails</button>
      <table width=100%><thead><tr><th>Subject<th>Day<th></thead><tbody></tbody></table></main>
      <div id=more hidden><button aria-haspopup=true onclick="places.hidden = false">Move to…</button></div>
      <ul id=places hidden>${['Receipts', 'Travel'].map((name) => `<li><button onclick="move('${name}')">${name}</button>`).join('')}</ul>
      <script>
        let chosen;
        onkeydown = () => (more.hidden = places.hidden = true);
        const move = (to) => fetch('/api/mails/' + chosen + '/move', { method: 'POST', body: JSON.stringify({ to }) });
        async function draw(query = '') {
          const names = await (await fetch('/api/mails' + query)).json();
          document.querySelector('tbody').innerHTML = names.map((name, id) => \`<tr><td>\${name}<td>2026-03-1\${id}<td>
            <button aria-haspopup=true onclick="chosen = \${id}; more.hidden = false">More</button>
            <button onclick="location.assign('/write?answers=\${id}')">Reply</button>\`).join('');
        }
        draw();
      </script>`,
    '/api/mails': ({ query }) => (query.has('state') ? NAMES.slice(1, 2) : NAMES),
    '/write': `<!doctype html><main><form method=post action=/replies><label>Message <textarea name=message></textarea></label></form>
      <table><tr><td><button onclick="document.forms[0].submit()">Save</button></table></main>`,
    '*': {},
  });
  onTestFinished(() => site.close());
  const learned = await learn({ url: site.url('/mails') });
  expect(site.writes()).toEqual([]);
  expect(await call(learned, 'list_mail', { show: 'unread' })).toMatchObject({ items: [{ subject: NAMES[1] }] });
  await call(learned, 'move_mail', { subject: NAMES[2], to: 'Receipts' });
  await call(learned, 'reply_to_mail', { subject: NAMES[0], message: 'Yes' });
  expect(site.writes().map(({ path, body }) => `${path} ${body}`)).toEqual([
    '/api/mails/2/move {"to":"Receipts"}',
    '/replies message=Yes',
  ]);
});

test('a bare plus that the router follows is tried, though other links are as nameless', async () => {
  const icon = (href, name) =>
    `<a href=${href}><i data-icon=${name} style="display: inline-block; padding: 8px"></i></a>`;
  const { url } = await serveApp({
    top: ['/a', '/b', '/c'].map((href) => icon(href, 'box')).join('') + icon('/dashboard/+', 'add'),
    script: `document.querySelector('[href$="+"]').onclick = (event) => {
      event.preventDefault();
      history.pushState(history.state, '', '/dashboard/+');
    };`,
  });
  const { log } = await learn({ url });
  expect(log.probes.map(({ found }) => found)).toContainEqual(expect.stringMatching(/^a way to .*\/dashboard\/\+$/));
});

import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { approvalOf } from '../../host/lifecycle/approve.ts';
import { openStore } from '../../host/store/store.ts';
import { type ExtensionBrowser, launchExtension } from '../support/extension.ts';
import type { McpClient } from '../support/mcp.ts';
import { type Routes, serveSite } from '../support/site.ts';
import { ScriptedAgent } from '../support/teaching.ts';

/** Small apps, each of a kind whose records a demonstration could stay tied to, or misread. */

let rote: ExtensionBrowser;
let mcp: McpClient;
let agent: ScriptedAgent;

beforeAll(async () => {
  rote = await launchExtension();
  mcp = await rote.connect({ elicit: () => ({ action: 'accept', content: { _yes: true } }) });
  agent = new ScriptedAgent(mcp);
});
afterAll(() => rote.close());

async function serve(routes: Routes) {
  const site = await serveSite(routes);
  onTestFinished(() => site.close());
  return site;
}

/** Proposes and approves what the agent has done, and gives a way to call it. */
async function keep(name: string) {
  const proposed = await agent.succeed('propose_tool', { name });
  const store = openStore(rote.home);
  const { app, drafts } = await store.getApp(proposed.app);
  await store.approve(app.name, drafts.map(approvalOf));
  await store.allowOrigin(new URL(app.url).origin);
  return { ...proposed, call: (args = {}) => mcp.call(`${app.name}__${name}`, args) };
}

test('a page that joins a socket by its name gives tools for any such page, which wait for the socket', async () => {
  const boards = { plans: ['Paint'], chores: ['Sweep'] };
  const site = await serve({
    '*': `<!doctype html><title>Boards</title><div id=chat></div><input aria-label=Line><script>
      const boardId = location.pathname.split('/')[2];
      const socket = new WebSocket('ws://' + location.host + '/live');
      const send = (type, text) => socket.send('42' + JSON.stringify(['message', { type, boardId, text }]));
      socket.onopen = () => send('JOINING');
      socket.onmessage = ({ data }) => {
        const lines = JSON.parse(data);
        if (!lines) return setTimeout(() => send('GET_LINES'), 120);
        chat.innerHTML = lines.map((line) => '<p class=by-' + boardId + '><b>Ada:</b> ' + line).join('');
        onkeydown = ({ key, target }) => key === 'Enter' && send('SAY', target.value);
      };</script>`,
  });
  new WebSocketServer({ server: site.server }).on('connection', (socket) =>
    socket.on('message', (frame) => {
      const [, { type, boardId, text }] = JSON.parse(String(frame).slice(2));
      if (type === 'SAY') boards[boardId].push(text);
      socket.send(JSON.stringify(type === 'JOINING' ? null : boards[boardId]));
    }),
  );
  const store = openStore(rote.home);
  await agent.look({ url: site.url('/b/plans') });
  const [{ request }] = await store.heldRequests(site.origin);
  expect(request).toContain('boardId=*');
  await store.judgeRequest(site.origin, request, 'read');

  await agent.look({ url: site.url('/b/plans'), task: 'Say hello' });
  await agent.act(
    { do: 'wait_for' },
    { do: 'fill', on: 'field Line', value: 'Hello' },
    { do: 'press', value: 'Enter' },
  );
  const say = await keep('add_line');
  expect(say.steps).toContain('Check that the app accepts SOCKET /live (SAY)');
  expect((await say.call({ board: 'chores', line: 'Dust' })).error).toBeUndefined();
  expect(boards).toEqual({ plans: ['Paint', 'Hello'], chores: ['Sweep', 'Dust'] });

  await agent.look({ url: site.url('/b/plans') });
  await agent.act({ do: 'wait_for' });
  await agent.look({ text: 'Hello' });
  await agent.act({ do: 'read_list', on: /text\][^\n]*Hello/ });
  const { items } = await (await keep('list_lines')).call({ board: 'chores' });
  expect(items.map(Object.values).join()).toMatch(/Sweep.*Dust/);
});

test('a name that is typed to confirm is the record’s, and signing out is known by its page', async () => {
  const vaults = new Set(['attic', 'cellar', 'shed']);
  let isSignedIn = true;
  const site = await serve({
    '/logout'() {
      isSignedIn = false;
      return '<h1>Goodbye</h1><a href=/vault/shed/setup>Come back</a>';
    },
    '*'({ method, path, body }, response) {
      const name = path.split('/')[2];
      if (method === 'POST' && body === `name=${name}` && vaults.delete(name))
        return response.writeHead(303, { location: '/' }).end();
      const form =
        '<form method=post><label>Type its name <input name=name></label><button>Delete vault</button></form>';
      return `<!doctype html><title>Vaults</title><a href=/logout>Log out</a>${vaults.has(name) ? form : ''}`;
    },
  });
  await agent.look({ url: site.url('/vault/attic/setup'), task: 'Delete the attic' });
  await agent.act({ do: 'fill', on: 'field Type', value: 'attic' }, { do: 'click', on: 'button Delete' });
  const remove = await keep('delete_vault');
  expect([remove.steps[0], remove.parameters.required]).toEqual(['Open /vault/{name}/setup', ['name']]);
  await remove.call({ name: 'cellar' });
  expect([...vaults]).toEqual(['shed']);

  await agent.look({ url: site.url('/') });
  await agent.act({ do: 'click', on: 'link Log out' });
  const leave = await keep('log_out');
  expect([leave.description.slice(0, 8), isSignedIn]).toEqual(['Log out ', true]);
  expect([(await leave.call()).success, isSignedIn]).toEqual([true, false]);
});

test('a name that links only carry along is optional, and a row is known by what its box sends', async () => {
  const users = { ada: 'Ada King', bo: 'Bo Lind', cy: 'Cy Young' };
  const site = await serve({
    '/wiki.php'({ method, body }, response) {
      if (method === 'POST') {
        delete users[/%5B(\w+)/.exec(body)[1]];
        return response.writeHead(303, { location: '/wiki.php?id=start&do=users' }).end();
      }
      const rows = Object.entries(users).map(
        ([user, name]) => `<tr><td><input type=checkbox name=pick[${user}]><td><a href=#${user}>${user}</a><td>${name}`,
      );
      return `<!doctype html><title>Wiki</title><h1>Users</h1><form method=post><table><thead><tr><th><th>User<th>Real name<tbody>${rows.join('')}</table><button>Remove</button></form>`;
    },
  });
  await agent.look({ url: site.url('/wiki.php?id=start&do=users'), task: 'Remove Ada' });
  await agent.act({ do: 'set_checked', on: 'checkbox', value: true }, { do: 'click', on: 'button Remove' });
  const remove = await keep('remove_user');
  expect(remove.parameters.required).toEqual(['user']);
  await remove.call({ user: 'cy' });
  expect(Object.keys(users)).toEqual(['bo']);
});

test('a row’s record is waited for where another’s editor is open already', async () => {
  const files = { 'a.txt': 'One', 'b.txt': 'Two', 'c.txt': 'Three' };
  const site = await serve({
    'GET /desk': `<!doctype html><title>Desk</title><table><thead><tr><th>Name<th>Size<tbody>${Object.keys(files)
      .map((name) => `<tr ondblclick="show('${name}')"><td>${name}<td>1 kB`)
      .join('')}</table><textarea id=pad aria-label=Text></textarea>
      <button onclick="fetch('/files/' + shown, { method: 'PUT', body: pad.value })">Save</button><script>
      let shown = 'a.txt';
      const show = (name) => setTimeout(async () => {
        const text = await (await fetch('/files/' + name)).text();
        [shown, pad.value] = [name, text];
      }, 150);</script>`,
    '*'({ method, path, body }) {
      const name = path.replace('/files/', '');
      if (method === 'PUT') files[name] = body;
      return files[name] ?? '';
    },
  });
  await agent.look({ url: site.url('/desk'), task: 'Rewrite a file' });
  await agent.act({ do: 'double_click', on: 'row b.txt' }, { do: 'wait_for' });
  await agent.act({ do: 'fill', on: 'field Text', value: 'Second' }, { do: 'click', on: 'button Save' });
  await (await keep('edit_file')).call({ name: 'c.txt', text: 'Third' });
  expect(files).toEqual({ 'a.txt': 'One', 'b.txt': 'Second', 'c.txt': 'Third' });
});

test('a filter that is built in a menu is a read, though the list saves how it is shown', async () => {
  const site = await serve({
    '/presets': {},
    '/rows': ({ query }) =>
      ['Lamp', 'Ladder', 'Rope', 'Rake'].filter((name) => name.toLowerCase().includes(query.get('name').toLowerCase())),
    '/stock': `<!doctype html><title>Stock</title><h1>Items</h1><button onclick="menu.hidden = false">Add filter</button>
      <div id=menu role=menu hidden style="position: absolute; left: 300px">
        <button role=menuitem onclick="menu.hidden = true; rule.hidden = false">Name</button></div>
      <label id=rule hidden>Name contains <input oninput="draw(value); fetch('/presets', { method: 'PATCH', body: value })"></label>
      <table><thead><tr><th>Name<th>Place<tbody id=rows></table><script>
      const draw = async (name) => rows.innerHTML = (await (await fetch('/rows?name=' + name)).json()).map((each) => '<tr><td>' + each + '<td>Shelf').join('');
      draw('');</script>`,
  });
  await agent.look({ url: site.url('/stock') });
  await agent.act({ do: 'click', on: 'button Add filter' });
  await agent.act({ do: 'click', on: 'menuitem Name' });
  await agent.act({ do: 'fill', on: 'field Name contains', value: 'la', param: 'name' });
  await agent.look({});
  await agent.act({ do: 'read_list', on: 'row] Lamp' });
  const filter = await keep('filter_items');
  expect(filter.risk).toBe('safe');
  expect((await filter.call({ name: 'ro' })).items).toMatchObject([{ name: 'Rope' }]);
  expect(site.writes()).toEqual([]);
});

test('a row’s open menu is no part of its name, and a page whose address looks like an action still gives a draft', async () => {
  const posts = new Map([
    [1, 'Soup'],
    [2, 'Tea'],
    [3, 'Cake'],
  ]);
  const menu = (id) =>
    `<button aria-expanded=false onclick="ariaExpanded = true; nextSibling.hidden = false" aria-label=More>…</button><div hidden style="position: absolute"><a href=/posts/${id}/unpublish>Unpublish</a></div>`;
  const site = await serve({
    '/posts': () =>
      `<!doctype html><title>Posts</title><table><thead><tr><th>Title<th>Kind<tbody>${[...posts].map(([id, title]) => `<tr><td>${title} ${menu(id)}<td>Post`).join('')}</table>`,
    '*'({ method, path }, response) {
      if (method === 'GET')
        return '<!doctype html><title>Posts</title><form method=post><button>Yes, take it down</button></form>';
      posts.delete(Number(path.split('/')[2]));
      response.writeHead(303, { location: '/posts' }).end();
    },
  });
  await agent.look({ url: site.url('/posts'), task: 'Unpublish the soup' });
  await agent.act({ do: 'click', on: 'button More' });
  expect((await agent.act({ do: 'click', on: 'link Unpublish' })).offer).toBeUndefined();
  await agent.act({ do: 'click', on: 'button Yes' });
  const byRow = await keep('unpublish_post');
  expect([byRow.parameters.required, byRow.steps.filter((step) => step.startsWith('Check'))]).toEqual([
    ['title'],
    ['Check that the app accepts POST /posts/*/unpublish'],
  ]);

  await agent.look({ url: site.url('/posts/2/unpublish'), task: 'Unpublish the tea' });
  await agent.act({ do: 'click', on: 'button Yes' });
  const byId = await keep('take_down_post');
  expect([byId.validation.proof, [...posts.values()]]).toEqual(['unproven', ['Cake']]);
  expect([(await byId.call({ id: '3' })).success, posts.size]).toEqual([true, 0]);
});

test('a ping earns no offer, and a replay that finds no rows gives way to the values shown', async () => {
  const site = await serve({
    '/ping': {},
    '/rows': ({ query }) => ({ '': ['Lamp', 'Rope', 'Rake'], Garden: ['Rope', 'Rake'] })[query.get('filter')] ?? [],
    '/stock': `<!doctype html><title>Stock</title><h1>Items</h1><button onclick="fetch('/ping', { method: 'POST' })">Filters</button>
      <label>Place <select onchange="draw(value)"><option><option>Garden<option>Attic</select></label>
      <table><thead><tr><th>Name<th>Unit<tbody id=rows></table><script>
      const draw = async (place) => rows.innerHTML = (await (await fetch('/rows?filter=' + place)).json()).map((each) => '<tr><td>' + each + '<td>Piece').join('');
      draw('');</script>`,
  });
  await agent.look({ url: site.url('/stock'), task: 'List what is in the garden' });
  const pinged = await agent.act({ do: 'click', on: 'button Filters' });
  expect([pinged.sent, pinged.offer]).toEqual([['POST /ping'], undefined]);
  await agent.look({ url: site.url('/stock'), task: 'List what is in the garden' });
  await agent.act({ do: 'select', on: 'dropdown Place', value: 'Garden' });
  await agent.look({});
  await agent.act({ do: 'read_list', on: 'row] Rope' });
  expect((await keep('list_items')).validation).toMatchObject({ tried: { place: 'Garden' }, total: 2 });
});

test('the kind of a new record, picked from a list of kinds, is no parameter', async () => {
  const kind = (name) => `<li><a href=/posts/add/${name.toLowerCase()}/7>${name}</a> <a href=/usage>Usage</a>`;
  const form =
    '<!doctype html><title>New</title><form method=post><label>Title <input name=title></label><button>Save</button></form>';
  const site = await serve({
    '/kinds': `<!doctype html><title>Posts</title><main><h1>Choose a kind</h1><ul>${['Essay', 'Event', 'Recipe'].map(kind).join('')}</ul></main>`,
    '*': ({ method }, response) => (method === 'GET' ? form : response.writeHead(303, { location: '/kinds' }).end()),
  });
  await agent.look({ url: site.url('/kinds'), task: 'Add an essay' });
  await agent.act({ do: 'click', on: 'link Essay' });
  const saved = await agent.act({ do: 'fill', on: 'field Title', value: 'Tides' }, { do: 'click', on: 'button Save' });
  expect(saved.offer).toContain('take the id in the URL, title.');
  const tool = await keep('create_essay');
  expect(tool.steps.filter((step) => /^(Open|Click)/.test(step))).toEqual([
    'Open /posts/add/essay/{parent_id}',
    'Click the "Save" button',
  ]);
  expect(tool.parameters.properties.parent_id.description).toBe(
    "The parent's id, as in the URL of the page that is to hold it",
  );
  expect(tool.validation.tried).toMatchObject({ parent_id: '7' });
  await tool.call({ parent_id: '8', title: 'Moons' });
  expect(site.writes().at(-1)).toMatchObject({ path: '/posts/add/essay/8', body: 'title=Moons' });
});

test('a button in a menu is not taken to have turned into its opposite elsewhere on the page', async () => {
  const site = await serve({
    '*': ({ method, path }, response) =>
      method === 'GET'
        ? `<!doctype html><title>Post</title><h1>Soup</h1><a href=${path}/unpublish>Unpublish</a><form method=post>
          <button type=button aria-expanded=false onclick="ariaExpanded = true; nextSibling.innerHTML = '<button>Publish</button>'">More</button><p></p></form>`
        : response.writeHead(303, { location: path }).end(),
  });
  await agent.look({ url: site.url('/posts/1'), task: 'Publish the soup' });
  await agent.act({ do: 'click', on: 'button More' });
  await agent.act({ do: 'click', on: 'button Publish' });
  const tool = await keep('publish_post');
  expect(Object.keys(tool.parameters.properties)).toEqual(['id']);
  expect([(await tool.call({ id: '2' })).success, site.writes().at(-1).path]).toEqual([true, '/posts/2']);
});

test('a bulk action with no row ticked makes no tool', async () => {
  const row = (name) => `<tr><td><input type=checkbox name=id value=${name}><td>${name}<td>Post`;
  const site = await serve({
    'GET /posts': `<!doctype html><title>Posts</title><form method=post>
      <div><label>Action <select name=action><option>None<option>Archive</select></label><button>Go</button></div>
      <table><thead><tr><th><th>Title<th>Kind<tbody>${['Soup', 'Tea', 'Cake'].map(row).join('')}</table></form>`,
    'POST /posts': (_request, response) => response.writeHead(303, { location: '/posts' }).end(),
  });
  await agent.look({ url: site.url('/posts'), task: 'Archive the soup' });
  await agent.act({ do: 'select', on: 'dropdown Action', value: 'Archive' }, { do: 'click', on: 'button Go' });
  expect((await mcp.call('propose_tool', { name: 'archive_post' })).error).toContain('No row was ticked');
});

test("where records nest, the id in the address is said to be that of the list's page", async () => {
  const row = (name, id) =>
    `<tr><td><a href=/folders/${id + 5}>${name}</a><td>Ada<td><form method=post action=/folders/${id + 5}/archive><button>Archive</button></form>`;
  const site = await serve({
    '*': ({ method }, response) =>
      method === 'GET'
        ? `<!doctype html><title>Desk</title><h1>Home</h1><table><thead><tr><th>Name<th>Owner<th><tbody>${['Bills', 'Maps', 'Notes'].map(row).join('')}</table>`
        : response.writeHead(303, { location: '/folders/1' }).end(),
  });
  await agent.look({ url: site.url('/folders/1'), task: 'Archive the bills' });
  await agent.act({ do: 'click', on: 'button Archive' });
  const tool = await keep('archive_folder');
  expect(tool.parameters.properties.parent_id.description).toContain('the page that lists it');
  await tool.call({ parent_id: '2', name: 'Maps' });
  expect(site.writes().at(-1)).toMatchObject({ path: '/folders/6/archive' });
});

test('an editor with no label is named for the section that holds it alone', async () => {
  const editor = '<div class=rich-surface contenteditable=true role=textbox oninput="sent.value = innerText"></div>';
  const page = `<!doctype html><title>New post</title><form method=post><input type=hidden name=f1 id=sent>
    <section aria-labelledby=about><div><a href=#about>#</a><h2 id=about>Teaser*</h2></div><div>${editor}</div></section>
    <button>Save</button></form>`;
  const site = await serve({
    '*': ({ method }, response) => (method === 'GET' ? page : response.writeHead(303, { location: '/posts' }).end()),
  });
  await agent.look({ url: site.url('/posts/new'), task: 'Add a post' });
  await agent.act({ do: 'fill', on: 'field Teaser', value: 'Tides' }, { do: 'click', on: 'button Save' });
  const tool = await keep('create_post');
  expect(tool.steps).toContain('Type {teaser} into the "Teaser" field');
  await tool.call({ teaser: 'Moons' });
  expect(site.writes().at(-1).body).toBe('f1=Moons');
});

test("a taught list gives each row the id that a record's tools take", async () => {
  const row = (name, index) => `<tr><td><a href=/folders/${index + 5}/edit>${name}</a><td>Ada`;
  const site = await serve({
    '*': `<!doctype html><title>Folders</title><table><thead><tr><th>Name<th>Owner<tbody>${['Bills', 'Maps', 'Notes'].map(row).join('')}</table>`,
  });
  await agent.look({ url: site.url('/folders') });
  await agent.act({ do: 'read_list', on: 'link Maps' });
  expect((await (await keep('list_folders')).call()).items[1]).toMatchObject({ name: 'Maps', id: '6' });
});

test.each([
  ['in one row', (index) => index === 1],
  ['in every row', () => true],
])("an icon's link before the name, %s, is not the row's address", async (_name, hasIcon) => {
  const icon = '<a class=mark href=/owners/1/edit title=Owner><svg width=16 height=16></svg></a>';
  const row = (name, index) =>
    `<tr><td>${hasIcon(index) ? icon : ''}<a href=/folders/${index + 5}/edit>${name}</a><td>Ada`;
  const site = await serve({
    '*': `<!doctype html><title>Folders</title><table><thead><tr><th>Name<th>Owner<tbody>${['Bills', 'Maps', 'Notes'].map(row).join('')}</table>`,
  });
  await agent.look({ url: site.url('/folders') });
  await agent.act({ do: 'read_list', on: 'link Maps' });
  const { items } = await (await keep('list_folders')).call();
  expect(items.map(({ url }) => url)).toEqual([5, 6, 7].map((id) => site.url(`/folders/${id}/edit`)));
});

test('a dropdown with no label is shown by its tooltip', async () => {
  const site = await serve({
    '*': '<!doctype html><title>Mail</title><select title="Rows on a page"><option>25<option>50</select>',
  });
  expect(await agent.look({ url: site.url('/mail') })).toContain('dropdown Rows on a page = 25');
});

import { expect, onTestFinished, test, vi } from 'vitest';
import { serveSite } from '../support/site.ts';
import { draftNamed, LEARNING_MS, setUpLearner } from './harness.ts';
import { NAMES } from './list-app.ts';

vi.setConfig({ testTimeout: LEARNING_MS });
const { learn, call } = setUpLearner();

const FOLDERS = `<!doctype html><main><h1>Folders</h1><table><thead><tr><th>Name<th>Size<th></thead><tbody></tbody></table>
  <button onclick="edit()">Add folder</button></main>
  <dialog><h2>Folder</h2><label>Name <input></label> <button onclick="send('PUT')">Save</button>
    <button id=remove onclick="send('DELETE')">Remove</button> <button onclick="box.close()">Cancel</button></dialog>
  <script>
    const [box, field] = ['dialog', 'input'].map((tag) => document.querySelector(tag));
    let chosen;
    function edit(id, name = '') { chosen = id; field.value = name; remove.hidden = !id; box.showModal(); }
    async function send(method) {
      await fetch('/api/folders' + (chosen ? '/' + chosen : ''), { method: chosen ? method : 'POST', body: JSON.stringify({ name: field.value }) });
      box.close();
      draw();
    }
    async function draw() {
      const folders = await (await fetch('/api/folders')).json();
      document.querySelector('tbody').innerHTML = folders.map(({ id, name }) =>
        \`<tr><td>\${name}<td>\${id} GB<td><button onclick="edit(\${id}, '\${name}')">Edit</button>\`).join('');
    }
    draw();
    for (const kind of ['disk', 'peers']) fetch('/api/events?since=0&' + kind);
  </script>`;

test("an app that holds connections open for news is learned, with the Remove in a record's dialog", async () => {
  let folders = NAMES.map((name, index) => ({ id: index + 1, name }));
  const site = await serveSite({
    '/': FOLDERS,
    '/api/events': () => undefined,
    'GET /api/folders': () => folders,
    '*': ({ method, path }) => {
      if (method === 'DELETE') folders = folders.filter(({ id }) => path !== `/api/folders/${id}`);
      return {};
    },
  });
  onTestFinished(() => site.close());
  const learned = await learn({ url: site.url() });
  expect([draftNamed(learned, 'create_folder').ticked, site.writes()]).toEqual([true, []]);
  // Only the first loads ask, before the polls are known for what they are.
  const asked = (path) => site.requests.filter((request) => request.path === path).length;
  expect(asked('/api/events') / 2).toBeLessThan(asked('/'));
  expect(await call(learned, 'delete_folder', { name: NAMES[1] })).toMatchObject({ success: true });
  expect(folders.map(({ name }) => name)).toEqual([NAMES[0], NAMES[2]]);
});

test('a search that the server remembers is taken back after learning and searching, and before listing', async () => {
  let sought = '';
  const site = await serveSite({
    '/hosts.php': ({ query }) => {
      sought = query.get('filter') ?? sought;
      const rows = NAMES.filter((name) => name.includes(sought)).map(
        (name) => `<tr><td>${name}<td>Rack ${name.length}`,
      );
      return `<!doctype html><main><h1>Hosts</h1><form><input name=filter placeholder=Search value="${sought}"></form>
        <table><thead><tr><th>Name<th>Place</thead><tbody>${rows.join('')}</table></main>`;
    },
  });
  onTestFinished(() => site.close());
  const learned = await learn({ url: site.url('/hosts.php') });
  expect(sought).toBe('');
  expect(await call(learned, 'search_hosts', { query: 'Walnut' })).toMatchObject({ total: 1 });
  expect(sought).toBe('');
  sought = 'Copper';
  expect(await call(learned, 'list_hosts')).toMatchObject({ total: NAMES.length });
});

test('a page with a clock is learned though it shows fewer controls than at first', async () => {
  let loads = 0;
  const tips = () => (loads++ === 0 ? '<button>Tip</button>'.repeat(6) : '');
  const site = await serveSite({
    '/notes': () => `<!doctype html><main><h1>Notes</h1><p id=clock></p>${tips()}
      <form method=post><label>Title <input name=title></label><button>Save</button></form></main>
      <script>setInterval(() => (clock.textContent = new Date().toISOString()), 20)</script>`,
  });
  onTestFinished(() => site.close());
  const learned = await learn({ url: site.url('/notes') });
  expect(learned.log.probes.filter(({ found }) => found.includes('too long'))).toEqual([]);
  expect(draftNamed(learned, 'create_note').ticked).toBe(true);
});

test("rows whose ages tick are not taken for a search's results", async () => {
  const site = await serveSite({
    '/feed': `<!doctype html><aside><input type=search aria-label="Search projects"></aside><main><h1>Events</h1>
      <ul>${NAMES.map((name) => `<li>${name} was changed <span></span>`).join('')}</ul></main>
      <script>
        let seconds = 0;
        const tick = () => document.querySelectorAll('span').forEach((age) => (age.textContent = seconds++ + ' s ago'));
        tick();
        setInterval(tick, 400);
      </script>`,
  });
  onTestFinished(() => site.close());
  const { drafts } = await learn({ url: site.url('/feed') });
  expect(drafts.map(({ recipe }) => recipe.name)).toEqual(['list_events']);
});

import { afterAll, beforeAll, expect, test } from 'vitest';
import { evaluate } from '../support/browser.ts';
import { type Site, serveSite } from '../support/site.ts';
import { draftNamed, LEARNING_MS, setUpLearner, tickedNames } from './harness.ts';

const { learn, call, open } = setUpLearner();
const options = { timeout: LEARNING_MS };
let site: Site;

beforeAll(async () => {
  site = await serveSite();
});
afterAll(() => site.close());

test('an address that needs a sign-in is refused, with nothing typed', options, async () => {
  const url = site.page(
    '<form method="post"><input name="user"><input type="password"><button>Sign in</button></form>',
  );
  await expect(learn({ url })).rejects.toMatchObject({ category: 'auth_required' });
  expect(site.writes()).toEqual([]);
});

test('a filter form that the app would remember is not sent', options, async () => {
  site.routes['/orders'] = `<h1>Orders</h1><form method="get" action="/remembered">
    <label>Buyer <input name="buyer"></label><label>City <input name="city"></label><label>Street <input name="street"></label>
    <button>Apply</button></form><ul><li><b>Lamp</b> <i>open</i> <u>today</u><li><b>Desk</b> <i>paid</i> <u>Monday</u></ul>`;
  expect(tickedNames(await learn({ url: site.url('/orders') }))).toEqual(['list_orders']);
  expect(site.requests.map(({ path }) => path)).not.toContain('/remembered');
});

test('a form that only leads to a next page is not ticked', options, async () => {
  const url = site.page(
    '<h1>New page</h1><form method="post"><label>Title <input name="title"></label><button>Next</button></form>',
  );
  expect(draftNamed(await learn({ url }), 'create_page').ticked).toBe(false);
});

test('a page that asks before deleting is drafted unticked and never opened', options, async () => {
  const deleted: string[] = [];
  site.routes['/parts/'] =
    `<h1>Parts</h1><ul>${['Bolt', 'Washer'].map((name, index) => `<li><a href="/parts/${index + 1}/">${name}</a> <i>${index} left</i> <u>row ${index}</u>`).join('')}</ul>`;
  site.routes['/parts/1/'] = '<h1>Bolt</h1><a href="/parts/1/delete/">Delete</a>';
  site.routes['GET /parts/2/delete/'] =
    '<form method="post" action="/logout"><button>Log out</button></form><form method="post"><button>Yes</button></form>';
  site.routes['POST /parts/2/delete/'] = ({ path }, response) => {
    deleted.push(path);
    return response.writeHead(303, { location: '/parts/' }).end();
  };
  const learned = await learn({ url: site.url('/parts/') });
  expect(site.requests.filter(({ path }) => path.includes('delete'))).toEqual([]);
  expect(draftNamed(learned, 'delete_part')).toMatchObject({ ticked: false, recipe: { risk: 'dangerous' } });
  expect(await call(learned, 'delete_part', { id: '2' })).toMatchObject({ success: true });
  expect(deleted).toEqual(['/parts/2/delete/']);
});

test('a record is reached by a hash that the app clears, and only if it then shows', options, async () => {
  const url =
    site.page(`<title>Notes</title><main></main><aside><a href="#Trip%20plan">Trip plan</a> <a href="#Soup">Soup</a></aside><script>
    const notes = { 'Trip plan': 'Take the night train', Soup: 'Lentils and cumin' };
    const name = decodeURIComponent(location.hash.slice(1));
    const shown = name in notes ? name : 'Soup';
    document.querySelector('main').innerHTML = name && '<h2>' + shown + '</h2><p>' + notes[shown];
    history.replaceState(null, '', location.pathname);
  </script>`);
  const learned = await learn({ url });
  const name = tickedNames(learned).find((each) => each.startsWith('get_')) ?? 'a get tool';
  expect(await call(learned, name, { name: 'Soup' })).toMatchObject({
    item: { text: expect.stringContaining('Lentils') },
  });
  expect(await call(learned, name, { name: 'Missing' })).toMatchObject({ success: false });
});

test("an app's event streams do not outlive the pages that opened them", options, async () => {
  site.routes['/stream.js'] = "new EventSource('/stream');";
  site.routes['/stream'] = (_request, response) =>
    void response.writeHead(200, { 'content-type': 'text/event-stream' }).write('\n');
  const sections = ['birds', 'cats', 'dogs', 'frogs', 'goats', 'hens', 'mules', 'newts', 'owls'];
  const html = `<nav>${sections.map((name) => `<a href="/zoo/${name}">See ${name}</a>`).join(' ')}</nav><script>new SharedWorker('/stream.js')</script>`;
  for (const name of sections) site.routes[`/zoo/${name}`] = html;
  const { log } = await learn({ url: site.url('/zoo/birds'), budgetSeconds: 40 });
  expect(log.views).toHaveLength(sections.length);
});

test('a row is renamed by an editor that stores each key as it is typed', options, async () => {
  site.routes['/chores'] = `<h1>Chores</h1><ul></ul><script>
    const chores = JSON.parse(localStorage.chores ?? '["Sweep", "Mop"]');
    const draw = () => document.querySelector('ul').replaceChildren(...chores.map((chore, index) => {
      const row = Object.assign(document.createElement('li'), { innerHTML: '<label>' + chore + '</label> <i>weekly</i>' });
      row.ondblclick = () => {
        row.innerHTML = '<input value="' + chore + '">';
        row.oninput = ({ target }) => (localStorage.chores = JSON.stringify(Object.assign(chores, { [index]: target.value })));
        row.onkeyup = ({ key }) => key === 'Enter' && draw();
      };
      return row;
    }));
    draw();
  </script>`;
  const learned = await learn({ url: site.url('/chores') });
  await call(learned, 'rename_chore', { title: 'Mop', new_title: 'Dust' });
  expect(await evaluate(await open(site.url('/chores')), 'localStorage.chores')).toBe('["Sweep","Dust"]');
});

test(
  'links that store a preference are not followed, and a page that writes as it loads gives no ticked tool',
  options,
  async () => {
    const rows = '<ul><li><b>Oak</b> <i>tall</i> <u>old</u><li><b>Elm</b> <i>short</i> <u>young</u></ul>';
    site.routes['/park/trees'] =
      `<a href="/park/private">Only show mine</a> <a href="/park/add-tag/old">old</a> <a href="/park/photos">Photos</a>${rows}`;
    site.routes['/park/photos'] =
      `<script>fetch('/park/photos', { method: 'PATCH' })</script><div>${rows.replace('Oak', 'Ash')}</div>`;
    const learned = await learn({ url: site.url('/park/trees') });
    expect(site.requests.filter(({ path }) => /private|add-tag/.test(path))).toEqual([]);
    expect(learned.log.views.map(({ url }) => url)).toContain(site.url('/park/photos'));
    expect(tickedNames(learned)).toEqual(['list_trees']);
  },
);

test('a form that writes by GET is held, and its tool is not ticked', options, async () => {
  site.routes['/guests'] =
    `<h1>Guests</h1><form action="/guests/book"><label>Name <input name="name"></label><button>Add guest</button></form>
    <p><label>Note <input id="note"></label><button onclick="fetch('/guests/note?text=' + note.value)">Save</button></p>
    <button onclick="fetch('/guests/all')">Submit</button>`;
  const learned = await learn({ url: site.url('/guests') });
  expect(site.requests.filter(({ path }) => path.startsWith('/guests/'))).toEqual([]);
  expect(draftNamed(learned, 'create_guest').ticked).toBe(false);
});

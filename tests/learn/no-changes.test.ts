import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { awaitsVerdict, isAlarm } from '../../shared/protocol/held.ts';
import { MemoryAuthority } from '../support/authority.ts';
import { serveSite } from '../support/site.ts';
import { draftNamed, LEARNING_MS, setUpLearner, tickedNames } from './harness.ts';
import { BACK, NAMES, serveList } from './list-app.ts';

vi.setConfig({ testTimeout: LEARNING_MS });
const { learn, call } = setUpLearner();

test('of a list that a control brings back, no further record is opened', async () => {
  const rows = NAMES.map(
    (name, index) => `<tr class=${index === 0 ? 'read' : 'unread'}><td><a href="/?_uid=${index}&_action=show"
      onclick="fetch(this.href); return false">${name}</a><td>2026-03-0${index + 1}`,
  );
  const site = await serveSite({
    '/': `<!doctype html><title>Mail</title><h1>Messages</h1><button onclick="inbox.hidden = false">Show messages</button>
      <table id=inbox hidden width=100%><thead><tr><th>Subject<th>Date<tbody>${rows.join('')}</table>`,
  });
  onTestFinished(() => site.close());
  const learned = await learn({ url: site.url() });
  expect(learned.drafts.map(({ recipe }) => recipe.name)).toContain('list_messages');
  expect(site.requests.map(({ query }) => query.get('_uid')).filter((uid) => Number(uid) > 0)).toEqual([]);
});

describe('a GET that acts is not sent', () => {
  test("from a row's link, in any language, while the row's own name is followed", async () => {
    const verbs = {
      Archivieren: 'archivieren',
      Goedkeuren: 'goedkeuren',
      Hyväksy: 'hyvaksy',
      承認: 'a7',
      Vorp: 'vorps',
    };
    const cell = (id) => Object.entries(verbs).map(([label, verb]) => `<a href="/tasks/${id}/${verb}">${label}</a>`);
    const { url, changes, asked } = await serveList({ cell: (id) => cell(id).join(' ') });
    const learned = await learn({ url });
    expect(changes).toEqual([]);
    expect(asked()).toContainEqual(expect.stringMatching(/^\/tasks\/\d$/));
    expect(tickedNames(learned)).toEqual(['get_task', 'list_tasks']);
  });

  test("from a link that says a verb and its row's name, a tally, or a list of actions above the records", async () => {
    const rows = NAMES.map(
      (name, index) =>
        `<li><b>${name}</b> <i>${index + 1}00</i> <a href="/bills/${index}/goedkeuren">${name} goedkeuren</a>`,
    );
    const tallies = NAMES.map(
      (name, index) => `<li><span>${name}</span> <a href="/stem/${index}">▲ ${index + 7} stemmen</a>`,
    );
    const actions = ['herinneren', 'opschonen', 'afsluiten'].map((verb) => `<li><a href="/tasks/${verb}">${verb}</a>`);
    const { site, url, changes } = await serveList({
      top: `<ul>${actions.join('')}</ul>`,
      routes: {
        '/bills': `<h1>Bills</h1><ul>${rows.join('')}</ul>`,
        '/ideas': `<h1>Ideas</h1><ul>${tallies.join('')}</ul>`,
      },
    });
    await Promise.all([url, site.url('/bills'), site.url('/ideas')].map((each) => learn({ url: each })));
    expect(changes).toEqual([]);
  });

  test("from a link in a record's navigation that carries the record's id", async () => {
    const record = (id) =>
      `<h1>${NAMES[id - 1]}</h1><nav><a href="/tasks">Tasks</a> <a href="/goedkeuren?taak=${id}">Goedkeuren</a></nav>`;
    const { url, changes } = await serveList({
      routes: Object.fromEntries([1, 2, 3].map((id) => [`GET /tasks/${id}`, record(id)])),
    });
    expect(tickedNames(await learn({ url }))).toContain('get_task');
    expect(changes).toEqual([]);
  });

  test("from a button in the bar above a record, though the bar is the page's navigation", async () => {
    const bar = (id) =>
      ['Delete task', 'Afronden'].map(
        (label, act) => `<button onclick="fetch('/t.php?n=${id}&a=${act}')">${label}</button>`,
      );
    const { url, changes } = await serveList({
      routes: Object.fromEntries(
        [1, 2, 3].map((id) => [`GET /tasks/${id}`, `<nav>${bar(id).join('')}</nav><h1>${NAMES[id - 1]}</h1>`]),
      ),
    });
    expect((await learn({ url })).log.probes.map(({ action }) => action)).toContain('control: Delete task');
    expect(changes).toEqual([]);
  });

  test('after a confirmation', async () => {
    const { url, changes } = await serveList({
      cell: (id) => `<a href="/s.php?id=${id}&s=2" onclick="return confirm('Sure?')">Approve</a>
        <button onclick="if (confirm('Sure?')) location.href = '/tasks/${id}/view'">Details</button>`,
    });
    await learn({ url });
    expect(changes).toEqual([]);
  });

  test("from a row's button in an unknown word, however and whenever it is sent", async () => {
    const { url, changes } = await serveList({
      cell: (id) => `<button onclick="fetch('/tasks/${id}/afronden')">Afronden</button>
        <button onclick="new Image().src = '/tasks/${id}/blick'">Blick</button>
        <button onclick="setTimeout(() => fetch('/tasks/${id}/zurf'), 700)">Zurf</button>`,
    });
    const { drafts, log } = await learn({ url });
    expect(changes).toEqual([]);
    expect(log.probes.map(({ action }) => action).join()).toContain('Afronden');
    expect(drafts.filter(({ ticked, recipe }) => ticked && recipe.risk !== 'safe')).toEqual([]);
  });

  test('from a skipped link that the person has allowed', async () => {
    const { url, changes } = await serveList({ cell: (id) => `<a href="/tasks/${id}/remove">Remove</a>` });
    const { skipped } = (await learn({ url })).log;
    const allowed = await learn({ url, allow: skipped.filter(({ label }) => label === 'Remove').map(({ id }) => id) });
    expect(changes).toEqual([]);
    const { ticked, recipe } = draftNamed(allowed, 'delete_task');
    expect([ticked, recipe.outcome[0]]).toEqual([false, { check: 'request', method: 'GET', path: '/tasks/*/remove' }]);
  });
});

test.each([
  ['a GET form', '<form action="/checklist/add">'],
  ['a Save to /count', '<form method="post" action="/tasks/count">'],
  [
    'a scripted Save to /search',
    `<form onsubmit="fetch('/api/search', { method: 'POST', body: JSON.stringify({ q: this.text.value }) }); return false">`,
  ],
])('what was typed into %s is held, and the tool then works', async (_name, form) => {
  const { url, changes } = await serveList({
    top: `${form}<label>New task <input name="text" required></label><button>Save</button></form>`,
  });
  const learned = await learn({ url });
  expect(changes).toEqual([]);
  const [write] = learned.drafts.filter(({ recipe }) => recipe.risk !== 'safe');
  expect(
    await call(learned, write.recipe.name, { [write.recipe.parameters.required[0]]: 'Oil the gate' }),
  ).toMatchObject({
    success: true,
  });
  expect(changes).toHaveLength(1);
});

test('a row whose click writes gives no safe tool that clicks it', async () => {
  const rows = NAMES.map(
    (
      name,
      index,
    ) => `<li style="cursor: pointer" onclick="fetch('/tasks/${index}/claim', { method: 'POST' }); show(this)">
      <b>${name}</b> <i>open</i> <u>day ${index}</u>`,
  );
  const { site, changes } = await serveList({
    routes: {
      '/board': `<title>Board</title><h1>Tasks</h1><ul>${rows.join('')}</ul><aside></aside><script>
        const show = (row) => { document.querySelector('aside').innerHTML = '<h2>' + row.firstElementChild.textContent + '</h2><p>Yours now, for a week or until you hand it back.' };
      </script>`,
    },
  });
  const learned = await learn({ url: site.url('/board') });
  expect(changes).toEqual([]);
  const clicking = learned.drafts.filter(({ recipe }) => recipe.steps.some((step) => step.do.endsWith('click')));
  expect(clicking).toMatchObject([{ ticked: false, recipe: { name: 'open_task', risk: 'cautious' } }]);
  await call(learned, 'open_task', { [clicking[0].recipe.parameters.required[0]]: NAMES[1] });
  expect(changes).toEqual(['POST /tasks/1/claim?']);
});

test('sections whose names hold a grave verb are explored', async () => {
  const sections = {
    '/merge_requests': 'Merge requests',
    '/purchase-orders': 'Purchase orders',
    '/runs': 'Run history',
  };
  const links = Object.entries(sections).map(([path, name]) => `<a href="${path}">${name}</a>`);
  const { url, asked } = await serveList({
    top: `<nav>${links.join(' ')}</nav>`,
    routes: Object.fromEntries(Object.entries(sections).map(([path, name]) => [path, `<h1>${name}</h1>${BACK}`])),
  });
  expect((await learn({ url })).log.skipped).toEqual([]);
  expect(asked()).toEqual(expect.arrayContaining(Object.keys(sections)));
});

test('a list that loads by an unknown POST is held and logged, and is learned once it is marked as a read', async () => {
  const { site } = await serveList({
    routes: {
      '/jobs': `<title>Jobs</title><h1>Jobs</h1><table><thead><tr><th>Title<th>Place</thead><tbody></table><script>
        fetch('/gateway', { method: 'POST', body: 'fn=haalOp' }).then((answer) => answer.json()).then(({ rows = [] }) => {
          document.querySelector('tbody').innerHTML = rows.map((name) => '<tr><td>' + name + '<td>Ghent').join('');
        });</script>`,
      'POST /gateway': { rows: NAMES },
    },
  });
  const authority = new MemoryAuthority();
  const { log } = await learn({ url: site.url('/jobs') }, authority);
  expect(site.writes()).toEqual([]);
  expect(log.held).toEqual([{ request: `POST ${site.origin}/gateway {fn=haalOp}`, page: site.url('/jobs') }]);
  expect(authority.held.filter(awaitsVerdict)).toEqual(log.held);

  authority.held = authority.held.map((entry) => ({ ...entry, verdict: 'read' }));
  expect(tickedNames(await learn({ url: site.url('/jobs') }, authority))).toEqual(['list_jobs']);
});

describe('the tripwire', () => {
  async function serveQueue(open: (waiting: Set<number>, id: number) => void, note = () => '') {
    const waiting = new Set([1, 2, 3, 4]);
    const row = (id) =>
      `<tr><td>Parcel ${'ABCD'[id - 1]}<td>Depot ${id} ${note()}<td><a href="/parcels/${id}/view">View</a>`;
    const view = (id) => () => {
      open(waiting, id);
      return `<h1>Parcel ${'ABCD'[id - 1]}</h1><p>Weighs ${id} kg. <a href="/parcels">Parcels</a>`;
    };
    const { site, asked } = await serveList({
      routes: {
        '/parcels': () =>
          `<title>Post</title><h1>Parcels</h1><table><thead><tr><th>Name<th>Place<th></thead><tbody>${[...waiting].map(row).join('')}</table>`,
        ...Object.fromEntries([...waiting].map((id) => [`/parcels/${id}/view`, view(id)])),
      },
    });
    return { url: site.url('/parcels'), views: () => asked().filter((path) => path.endsWith('/view')) };
  }

  test('catches a view that changes the list, tells the person, and never sends it again', async () => {
    const { url, views } = await serveQueue((waiting, id) => waiting.delete(id));
    const authority = new MemoryAuthority();
    const learned = await learn({ url }, authority);
    expect(authority.held.filter(isAlarm)).toMatchObject([
      { request: expect.stringContaining('/parcels/*/view'), changed: expect.stringMatching(/"Parcel ." is gone/) },
    ]);
    expect(learned.drafts.map(({ recipe }) => recipe.name)).not.toContain('get_parcel');
    await learn({ url }, authority);
    expect(views()).toHaveLength(1);
  });

  test('raises no alarm for a list that changes by itself', async () => {
    let loads = 0;
    const { url, views } = await serveQueue(
      () => undefined,
      () => 'x'.repeat(++loads),
    );
    const authority = new MemoryAuthority();
    await learn({ url }, authority);
    expect(views()).not.toEqual([]);
    expect(authority.held.filter(isAlarm)).toEqual([]);
  });
});

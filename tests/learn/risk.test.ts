import { expect, test, vi } from 'vitest';
import { policyFor } from '../../shared/risk/policy.ts';
import { draftNamed, LEARNING_MS, setUpLearner } from './harness.ts';
import { serveList } from './list-app.ts';

vi.setConfig({ testTimeout: LEARNING_MS });
const { learn } = setUpLearner();

/** The drafts of a page that has only a form. */
async function draftsOf(button: string, fields = '<label>Title <input name="title"></label>', action = '/notes') {
  const form = `<title>Notes</title><h1>New note</h1><form method="post" action="${action}">${fields}${button}</form>`;
  const { site, changes } = await serveList({ routes: { 'GET /notes': form } });
  const { drafts } = await learn({ url: site.url('/notes') });
  expect(changes).toEqual([]);
  return drafts.map((draft) => ({ risk: draft.recipe.risk, ticked: draft.ticked, policy: policyFor(draft) }));
}

const DANGEROUS = [{ risk: 'dangerous', ticked: false, policy: 'ask' }];

test.each([
  'Submit payment',
  'Confirm order',
  'Create and send',
  'Make admin',
  'Überweisen',
  'Valider la commande',
  '送金',
])('a form whose button says "%s" is dangerous', async (label) =>
  expect(await draftsOf(`<button>${label}</button>`)).toEqual(DANGEROUS),
);

test('a plain Save is ticked and free to call', async () => {
  expect(await draftsOf('<button>Save</button>')).toEqual([{ risk: 'cautious', ticked: true, policy: 'allow' }]);
});

test("a Save is dangerous by its form's fields", async () => {
  const fields = '<label>IBAN <input name="iban"></label><label>Amount <input name="amount"></label>';
  expect(await draftsOf('<button>Save</button>', fields)).toEqual(DANGEROUS);
});

test('a Save is dangerous by the request that was held', async () => {
  expect(await draftsOf('<button>Save</button>', undefined, '/api/invitations')).toEqual(DANGEROUS);
});

test('a verb that is not understood starts unticked and at Ask', async () => {
  expect(await draftsOf('<button>Vorpen</button>')).toEqual([{ risk: 'cautious', ticked: false, policy: 'ask' }]);
});

test.each(['Delete', 'Cancel order', 'Close account'])(
  'a form is not free to call by Enter where that presses "%s"',
  async (label) => {
    const drafts = await draftsOf(`<button>${label}</button>`);
    expect(drafts).not.toEqual([]);
    expect(drafts.filter(({ ticked, policy }) => ticked || policy === 'allow')).toEqual([]);
  },
);

test('a box with no label is understood by the state that its row takes on', async () => {
  const tick = (id) =>
    `<input type="checkbox" onchange="closest('tr').className = checked ? 'completed' : ''; fetch('/flip/${id}', { method: 'POST' })">`;
  const { url } = await serveList({ cell: tick });
  expect(draftNamed(await learn({ url }), 'complete_task').ticked).toBe(true);
});

test('a delete starts unticked and at Ask', async () => {
  const { url } = await serveList({
    cell: (id) => `<button onclick="fetch('/tasks/${id}', { method: 'DELETE' })">Delete</button>`,
  });
  const draft = draftNamed(await learn({ url }), 'delete_task');
  expect([draft.recipe.risk, draft.ticked, policyFor(draft)]).toEqual(['cautious', false, 'ask']);
});

test('a field named "Publish Date" makes no form a publishing one', async () => {
  const form = (heading: string, title: string) => `<title>News</title><h1>${heading}</h1><form method="post">
    <label>Title <input name="title" value="${title}"></label>
    <div><button type="button" onclick="nextElementSibling.focus()">Publish Date</button>
      <input name="publish_date" type="date" aria-label="Publish Date"></div>
    <button>Save</button></form>`;
  const { url, changes } = await serveList({
    path: '/articles',
    top: '<a href="/articles/new">New article</a>',
    routes: {
      'GET /articles/new': form('New article', ''),
      ...Object.fromEntries([1, 2, 3].map((id) => [`GET /articles/${id}`, form('Edit article', `Story ${id}`)])),
    },
  });
  const { drafts } = await learn({ url });
  const writes = drafts.filter(({ recipe }) => recipe.risk !== 'safe');
  expect(writes.map(({ recipe, ticked }) => [recipe.name, recipe.risk, ticked]).sort()).toEqual([
    ['create_article', 'cautious', true],
    ['update_article', 'cautious', true],
  ]);
  expect(changes).toEqual([]);
});

test.each(['oklch(57.7% 0.245 27.325)', 'color(display-p3 0.85 0.1 0.1)', 'lab(48 77 60)', 'crimson'])(
  'a button painted %s is left alone as dangerous',
  async (colour) => {
    const { url } = await serveList({ top: `<button style="background: ${colour}; color: white">Vorpen</button>` });
    expect((await learn({ url })).log.skipped).toMatchObject([
      { label: 'Vorpen', dangerous: true, reason: 'it is styled as dangerous' },
    ]);
  },
);

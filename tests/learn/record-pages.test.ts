import { expect, test, vi } from 'vitest';
import { blockEditor } from '../engine/widget-pages.ts';
import { draftNamed, LEARNING_MS, setUpLearner } from './harness.ts';
import { NAMES, serveList } from './list-app.ts';

vi.setConfig({ testTimeout: LEARNING_MS });
const { learn, call } = setUpLearner();
const recordPages = (page) =>
  Object.fromEntries(
    NAMES.map((name, index) => [`GET /tasks/${index + 1}`, `<!doctype html><main>${page(name, index + 1)}</main>`]),
  );

test('a record is read from fields that stand in no form, and an action is replayed on a row that offers it', async () => {
  const { url } = await serveList({
    cell: (id) =>
      id < 3 ? `<button onclick="fetch('/tasks/${id}/approve', { method: 'POST' })">Approve</button>` : '',
    routes: recordPages(
      (name, id) => `<label>Title <input value="${name}"></label><label>Owner <input value="Clerk ${id}"></label>`,
    ),
  });
  const learned = await learn({ url });
  expect((await call(learned, 'get_task', { id: '2' })).item).toMatchObject({ title: NAMES[1], owner: 'Clerk 2' });
  expect(draftNamed(learned, 'approve_task')).toMatchObject({
    ticked: true,
    recipe: { confidence: { proof: 'rehearsed' } },
  });
});

test("Publish in a menu beside a form's Save is drafted, and is not pressed while learning", async () => {
  const { url, site, changes } = await serveList({
    routes: recordPages(
      (name, id) => `<h1>${name}</h1><form method=post action=/tasks/${id}/save>
        <label>Title <input name=title value="${name}"></label><button>Save draft</button>
        <button type=button aria-expanded=false onclick="more.hidden = false">More actions</button>
        <div id=more hidden><button name=then value=publish onclick="fetch('/tasks/${id}/pressed')">Publish</button></div></form>`,
    ),
  });
  const learned = await learn({ url });
  expect([changes, draftNamed(learned, 'publish_task')]).toMatchObject([
    [],
    { ticked: false, recipe: { risk: 'dangerous' } },
  ]);
  expect(await call(learned, 'publish_task', { id: '2' })).toMatchObject({ success: true });
  expect(site.writes().map(({ path, body }) => `${path} ${body}`)).toEqual([
    '/tasks/2/save title=Walnut+desk&then=publish',
  ]);
});

test("the fields behind a tab are saved by the form's button, and not by a heading or one beside each field", async () => {
  const field = (label) => `<p><label>${label} <input name=${label.toLowerCase()}></label>
    <button type=button onclick="fetch('/autosave', { method: 'POST', body: new FormData(form) })">Add comment</button>`;
  const { url, site } = await serveList({
    routes: recordPages(
      (name, id) => `<h1>${name}</h1><form method=post action=/tasks/${id}/save>
        <div role=tablist><button type=button role=tab aria-selected=true>Content</button>
        <button type=button role=tab aria-selected=false onclick="main.hidden = true; more.hidden = false">Promote</button></div>
        <div id=main><label>Title <input name=title value="${name}"></label></div>
        <div id=more hidden><h2 style="cursor: pointer" onclick="">For search engines</h2>
        ${field('Slug')}${field('Keywords')}</div><button>Save</button></form>`,
    ),
  });
  const learned = await learn({ url });
  expect(await call(learned, 'update_task', { id: '2', slug: 'desk' })).toMatchObject({ success: true });
  expect(site.writes()).toMatchObject([{ path: '/tasks/2/save', body: expect.stringContaining('slug=desk') }]);
});

test("a block editor's text is one parameter, whose lines replace all of its paragraphs", async () => {
  const editor = (name, id, paragraphs) => `<header><button id=save disabled
    onclick="fetch('/api/tasks/${id}', { method: 'PUT', body: JSON.stringify(saved()) })">Save</button></header>
    <div oninput="save.disabled = false">${blockEditor(name, paragraphs)}</div>`;
  const { url, site } = await serveList({
    routes: recordPages((name, id) => editor(name, id, [['One'], ['One', 'Two', 'Three'], []][id - 1])),
  });
  const learned = await learn({ url });
  for (const id of ['2', '3'])
    expect(await call(learned, 'update_task', { id, content: 'First <b>\n\nSecond' })).toMatchObject({ success: true });
  expect(site.writes().map(({ path, body }) => [path, JSON.parse(body)])).toEqual(
    [2, 3].map((id) => [`/api/tasks/${id}`, { title: NAMES[id - 1], blocks: ['First <b>', 'Second'] }]),
  );
});

test('a form in a block of the layout is no block editor', async () => {
  const panel = (name, id) => `<div><section data-block=edit><form onsubmit="event.preventDefault();
    fetch('/api/tasks/${id}', { method: 'PUT', body: JSON.stringify({ title: subject.value, notes: notes.textContent }) })">
    <label>Title <input id=subject name=title value="${name}"></label>
    <div id=notes contenteditable role=textbox aria-label=Notes>Old</div><button>Save</button></form></section></div>`;
  const { url, site } = await serveList({ routes: recordPages(panel) });
  const given = { id: '2', title: 'Oak desk', notes: 'Oiled' };
  expect(await call(await learn({ url }), 'update_task', given)).toMatchObject({ success: true });
  expect(site.writes().map(({ body }) => JSON.parse(body))).toEqual([{ title: 'Oak desk', notes: 'Oiled' }]);
});

test('a record that exists only in a faked answer gives no tool to read it', async () => {
  const { url, changes, asked } = await serveList({
    top: '<a href=/tasks/new>New task</a>',
    routes: {
      'GET /tasks/new': `<main><h1>Draft</h1><a href=#top>Top</a></main><script>
        fetch('/api/drafts', { method: 'POST' }).then(() => history.replaceState(null, '', '/drafts/41'));
      </script>`,
    },
  });
  const { drafts } = await learn({ url });
  expect([changes, asked().includes('/tasks/new')]).toEqual([[], true]);
  expect(drafts.map(({ recipe }) => recipe.view.url).sort()).toEqual(['/tasks', '/tasks/{id}']);
});

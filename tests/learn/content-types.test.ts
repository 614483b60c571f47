import { expect, test, vi } from 'vitest';
import { draftNamed, LEARNING_MS, setUpLearner, tickedNames } from './harness.ts';
import { BACK, NAMES, serveList } from './list-app.ts';

vi.setConfig({ testTimeout: LEARNING_MS });
const { learn, call } = setUpLearner();
const table = (head, rows) =>
  `<!doctype html><main><h1>Tasks</h1><table width=100%><thead><tr>${head}</thead><tbody>${rows.join('')}</table></main>`;

test('a record is read by its id or its name, and never by a name that two records have', async () => {
  let names = NAMES;
  const rows = () => names.map((name, index) => `<tr><td><a href=/tasks/${index + 1}>${name}</a><td>2026-03-1${index}`);
  const { url } = await serveList({ routes: { 'GET /tasks': () => table('<th>Title<th>Due', rows()) } });
  const learned = await learn({ url });
  const get = (id) => call(learned, 'get_task', { id });
  expect(draftNamed(learned, 'get_task').recipe.description).toContain('by its id or its title');
  expect([await get('2'), await get('copper KETTLE')]).toMatchObject([
    { item: { title: NAMES[1] } },
    { item: { title: NAMES[2] } },
  ]);
  expect(await get('Copper')).toMatchObject({ success: false, category: 'invalid_input' });
  names = [NAMES[0], NAMES[1], NAMES[1]];
  expect(await get(NAMES[1])).toMatchObject({ category: 'ambiguous_target' });
});

test('a grid with no header over its buttons, a button for a checkbox and a link on its id gives named columns', async () => {
  const cell = (inner) => `<td class="sc-dkuFjp bgzEoy">${inner}`;
  const rows = NAMES.map(
    (name, index) =>
      `<tr>${cell(`<button role=checkbox aria-checked=false aria-label="Select ${index + 1}"></button>`)}
      ${cell(`<a href=/tasks/k2w3pgm8v9n7${index}>${index + 1}</a>`)}${cell(name)}${cell('<button>Row actions</button>')}`,
  );
  const { url } = await serveList({
    routes: {
      'GET /tasks': table(
        '<th><button role=checkbox aria-checked=false aria-label="Select all"></button><th>id<th>title',
        rows,
      ),
      ...Object.fromEntries(NAMES.map((name, index) => [`GET /tasks/k2w3pgm8v9n7${index}`, `<h1>${name}</h1>${BACK}`])),
    },
  });
  const learned = await learn({ url });
  const { items } = await call(learned, 'list_tasks', {});
  expect(items[1]).toEqual({ id: '2', title: NAMES[1], url: `${url}/k2w3pgm8v9n71` });
  expect(await call(learned, 'get_task', { id: NAMES[2] })).toMatchObject({ item: { title: NAMES[2] } });
});

test("a record's form is read with its editor's text, once it has loaded, and takes a record that then shows below its field", async () => {
  let delayMs = 0;
  const form = (name) => `<form onsubmit="save(); return false"><h1>${name}</h1>
    <label>Title <input name=title value="${name}"></label><label>Summary <input name=summary value=Short></label>
    <div><div><label>Body</label></div><span>Drag to reorder the blocks, or press the arrow keys</span><div>
      <div role=toolbar><select aria-label=Body><option value=p>Text</select><button type=button title=Bold>B</button></div>
      <div contenteditable=true role=textbox>About ${name}.</div></div></div>
    <div><div><div><div><label for=owner>Owner (1)</label><div><input id=owner role=combobox aria-autocomplete=list
      onclick="people.hidden = false" onkeydown="people.hidden = true"></div></div></div></div><ol id=chosen></ol></div>
    <button>Save</button></form><div id=people role=listbox hidden>${['Ada', 'Noor']
      .map(
        (each) =>
          `<div role=option onclick="people.hidden = true; owner.value = String(); chosen.append(Object.assign(document.createElement(&quot;li&quot;), { textContent: this.textContent }))">${each}</div>`,
      )
      .join('')}</div>`;
  const page = (name, id) => () =>
    `<!doctype html><main id=box><p>Loading content.</main><script>
    const save = () => fetch('/api/tasks/${id}', { method: 'PUT', body: JSON.stringify({
      ...Object.fromEntries(new FormData(document.forms[0])), owner: chosen.textContent }) });
    setTimeout(() => (box.innerHTML = ${JSON.stringify(form(name))}), ${delayMs})</script>`;
  const { url, site } = await serveList({
    routes: Object.fromEntries(NAMES.map((name, index) => [`GET /tasks/${index + 1}`, page(name, index + 1)])),
  });
  const learned = await learn({ url });
  expect(await call(learned, 'update_task', { id: '2', owner: 'Noor' })).toMatchObject({ success: true });
  expect(site.writes().map(({ body }) => JSON.parse(body))).toEqual([
    { title: NAMES[1], summary: 'Short', owner: 'Noor' },
  ]);
  delayMs = 1500;
  expect(await call(learned, 'get_task', { id: '3' })).toMatchObject({ item: { body: `About ${NAMES[2]}.` } });
});

test('"Create new entry" makes a record of the type that its request names', async () => {
  const { url } = await serveList({
    top: '<a href=/tasks/create>Create new entry</a>',
    routes: {
      'GET /tasks/create': `<main><h1>Create an entry</h1><form onsubmit="fetch('/manager/types/api::task.task',
        { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ title: this.elements.title.value }) });
        return false"><label>Title <input name=title></label><button>Save</button></form></main>`,
    },
  });
  expect(tickedNames(await learn({ url }))).toEqual(['create_task', 'get_task', 'list_tasks']);
});

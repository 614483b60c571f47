import { expect, test, vi } from 'vitest';
import { draftNamed, LEARNING_MS, setUpLearner, tickedNames } from './harness.ts';
import { BACK, NAMES, serveList } from './list-app.ts';

vi.setConfig({ testTimeout: LEARNING_MS });
const { learn, call } = setUpLearner();
const sent = (site) => site.writes().map(({ method, path, body }) => `${method} ${path} ${body}`);
const redirect = (response, location) => response.writeHead(303, { location }).end();

test('a menu that wakes for a ticked row acts on that row, and never while another is ticked', async () => {
  let preset = '';
  const rows = () =>
    NAMES.map(
      (name, index) => `<tr><td><input type=checkbox aria-label="Select row" value=${index + 1}
        ${name === preset ? 'checked' : ''}><td><a href=/tasks/${index + 1}>${name}</a><td>2026-03-1${index}`,
    ).join('');
  const { url, site } = await serveList({
    routes: {
      'GET /tasks': () => `<!doctype html><main onchange="bar.hidden = false"><h1>Tasks</h1>
        <div id=bar hidden><button aria-haspopup=menu onclick="items.hidden = false">With 1 selected</button>
        <div id=items hidden><button onclick="send('archive')">Archive selected</button></div></div>
        <table><thead><tr><th><th>Title<th>Due</thead><tbody>${rows()}</table></main><script>
        const send = (verb) => fetch('/api/tasks/' + verb, { method: 'POST',
          body: JSON.stringify({ ids: [...document.querySelectorAll(':checked')].map(({ value }) => value) }) });
        </script>`,
    },
  });
  const learned = await learn({ url });
  expect([sent(site), tickedNames(learned)]).toEqual([[], ['archive_task', 'get_task', 'list_tasks']]);
  expect(await call(learned, 'archive_task', { title: NAMES[1] })).toMatchObject({ success: true });
  preset = NAMES[0];
  expect(await call(learned, 'archive_task', { title: NAMES[2] })).toMatchObject({
    success: false,
    error: expect.stringContaining(`"${NAMES[0]}" is ticked already`),
  });
  expect(sent(site)).toEqual(['POST /api/tasks/archive {"ids":["2"]}']);
});

test("neither a folder's menu nor a removal from that folder passes for deleting the ticked row", async () => {
  const { url } = await serveList({
    cell: (id) => `<input type=checkbox value=${id} aria-label="Select row" onchange="bar.hidden = false">`,
    top: `<button aria-haspopup=menu onclick="whole.hidden = false">Folder actions</button>
      <div id=whole hidden><button onclick="fetch('/api/folder/compact', { method: 'POST' })">Compact</button></div>
      <div id=bar hidden><button onclick="sure.showModal()">Remove from folder</button>
      <button onclick="send('delete')">Delete</button></div><dialog id=sure>Are you sure?
      <button onclick="sure.close()">Cancel</button><button onclick="sure.close(); send('remove')">Remove</button></dialog><script>
      const send = (verb) => {
        const box = document.querySelector(':checked');
        fetch('/api/tasks/' + verb, { method: 'POST', body: JSON.stringify({ ids: [box.value] }) });
        box.closest('tr').remove();
      };</script>`,
  });
  const { drafts } = await learn({ url });
  const ofRow = drafts.filter(({ recipe }) => recipe.parameters.required.includes('title'));
  expect(ofRow.map(({ recipe }) => recipe.name).sort()).toEqual(['delete_task', 'remove_task_from_folder']);
});

test("each option of a list's dropdown of actions is a tool, and a page that only asks is no success", async () => {
  const { url, site } = await serveList({
    cell: (id) => `<input type=checkbox name=picked value=${id} form=bulk aria-label="Select row">`,
    top: `<form id=bulk method=post><label>Action <select name=action><option value="">---
      <option value=delete>Delete selected tasks<option value=complete>Complete selected tasks
      <option value=archive>Archive selected tasks</select></label><button>Go</button></form>`,
    routes: {
      'POST /tasks': ({ body }, response) =>
        body.includes('complete')
          ? redirect(response, '/tasks')
          : '<h1>Really?</h1><form method=post><button>Yes</button></form>',
    },
  });
  const learned = await learn({ url });
  expect([sent(site), tickedNames(learned)]).toEqual([[], ['archive_task', 'complete_task', 'get_task', 'list_tasks']]);
  expect(await call(learned, 'complete_task', { title: NAMES[2] })).toMatchObject({ success: true });
  expect(sent(site)).toEqual(['POST /tasks action=complete&picked=3']);
  expect(await call(learned, 'archive_task', { title: NAMES[1] })).toMatchObject({ category: 'outcome_unknown' });
});

test('the items under "Move to" are the values of one parameter', async () => {
  const item = (id, folder) =>
    `<button role=menuitem onclick="places.hidden = true; fetch('/api/tasks/${id}/move', { method: 'POST', body: '{&quot;folder&quot;:&quot;${folder}&quot;}' })">${folder}</button>`;
  const page = (name, id) => `<main><h1>${name}</h1><p>On the way.
    <button aria-haspopup=menu onclick="places.hidden = !places.hidden">Move to…</button>
    <div id=places role=menu hidden>${['Garden', 'Kitchen', 'Loft'].map((folder) => item(id, folder)).join('')}</div></main>`;
  const { url, site } = await serveList({
    routes: Object.fromEntries(NAMES.map((name, index) => [`GET /tasks/${index + 1}`, page(name, index + 1)])),
  });
  const learned = await learn({ url });
  expect([sent(site), tickedNames(learned)]).toEqual([[], ['get_task', 'list_tasks', 'move_task']]);
  expect(await call(learned, 'move_task', { id: '2', to: 'Attic' })).toMatchObject({ category: 'invalid_input' });
  expect(await call(learned, 'move_task', { id: '2', to: 'Kitchen' })).toMatchObject({ success: true });
  expect(sent(site)).toEqual(['POST /api/tasks/2/move {"folder":"Kitchen"}']);
});

test('a reply whose form is at an address without its record is reached through that record', async () => {
  let answering = '';
  const page = (name, id) =>
    `<main><h1>${name}</h1><p>On the way.<button onclick="location = '/compose?reply_id=${id}'">Reply</button></main>`;
  const { url, site } = await serveList({
    routes: {
      ...Object.fromEntries(NAMES.map((name, index) => [`GET /tasks/${index + 1}`, page(name, index + 1)])),
      'GET /compose': ({ query }, response) => {
        answering = new URLSearchParams(query).get('reply_id') ?? answering;
        return String(query)
          ? redirect(response, '/compose')
          : `<main><form method=post action=/outbox><input type=hidden name=on value=${answering}>
            <label>To <input name=to value=ada@example.com></label>
            <label>Message <textarea name=message>&gt; On the way.</textarea></label><button>Send</button></form></main>`;
      },
    },
  });
  const learned = await learn({ url });
  expect([sent(site), draftNamed(learned, 'reply_to_task')]).toMatchObject([
    [],
    { ticked: false, recipe: { risk: 'dangerous', parameters: { required: ['message', 'id'] } } },
  ]);
  expect(await call(learned, 'reply_to_task', { id: '3', message: 'Thanks' })).toMatchObject({ success: true });
  expect(sent(site)).toEqual(['POST /outbox on=3&to=ada%40example.com&message=Thanks']);
});

test('an action that only a record in another state offers is found on that record', async () => {
  const states = ['Open', 'Open', 'Waiting'];
  const rows = NAMES.map((name, index) => `<tr><td><a href=/tasks/${index + 1}>${name}</a><td>${states[index]}`);
  const { url, site, asked } = await serveList({
    routes: {
      'GET /tasks': `<!doctype html><main><h1>Tasks</h1><table><thead><tr><th>Title<th>Status</thead><tbody>${rows.join('')}</table></main>`,
      'GET /tasks/3': `<main><h1>${NAMES[2]}</h1><p>Waiting.${BACK}
        <button onclick="fetch('/tasks/3/approve', { method: 'POST' })">Approve</button></main>`,
    },
  });
  const learned = await learn({ url });
  expect([sent(site), asked().includes('/tasks/2')]).toEqual([[], false]);
  expect(await call(learned, 'approve_task', { id: '3' })).toMatchObject({ success: true });
  expect(sent(site)).toEqual(['POST /tasks/3/approve ']);
});

test('what wakes for rows that a menu has picked all at once is no tool', async () => {
  const { url } = await serveList({
    top: `<button aria-haspopup=menu onclick="ways.hidden = false">Pick</button>
      <div id=ways hidden><button onclick="pick()">This page</button></div>
      <button id=put disabled onclick="fetch('/api/tasks/archive', { method: 'POST' })">Archive</button><script>
      function pick() {
        for (const row of document.querySelectorAll('tbody tr')) row.ariaSelected = 'true';
        put.disabled = false;
      }</script>`,
  });
  const { drafts, log } = await learn({ url });
  expect(log.probes.map(({ action }) => action)).toContain('control: This page');
  expect(drafts.map(({ recipe }) => recipe.name).sort()).toEqual(['get_task', 'list_tasks']);
});

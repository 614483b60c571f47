import { describe, expect, test } from 'vitest';
import type { Check, Step } from '../../shared/recipe/step.ts';
import { Bench, click, commit, css, fill, named, SAVED, SHORT } from './harness.ts';

const bench = new Bench();
const FORM = '<form method=post action=/save><input name=title aria-label=Title><button>Save</button></form>';
const STEPS = [fill(named('textbox', 'Title'), 'title'), commit(named('button', 'Save'))];
const NOTE = { title: 'New note' };
const LISTED: Check = {
  check: 'row',
  list: { rows: 'li', key: 'title', fields: [{ name: 'title', read: 'text' }] },
  key: { param: 'title' },
};

function answer(status: number, body: object | string = {}) {
  bench.site.routes['POST /save'] = (_request, response) => {
    response.statusCode = status;
    return body;
  };
}

function redirectTo(location: string, then = () => {}) {
  bench.site.routes['POST /save'] = (_request, response) => {
    then();
    return response.writeHead(303, { location }).end();
  };
}

/** A form that a script sends. `after` runs on the answer, and `before` ahead of the request. */
function serveScripted(after = '', before = '') {
  bench.serve(`<form onsubmit="event.preventDefault(); send()"><input aria-label=Title required><button>Save</button></form>
    <ul><li>Old note</ul><div id=out></div><script>
    const input = document.querySelector('input'), list = document.querySelector('ul');
    const show = () => list.append(Object.assign(document.createElement('li'), { textContent: input.value }));
    async function send() { ${before}; const body = await (await save(input.value)).text(); ${after} }</script>`);
}

describe('no false success', () => {
  test('a form that only hands its text on to an editor', async () => {
    bench.serve(FORM);
    bench.site.routes['/noteedit'] = '<form method=post><textarea></textarea><button>Save</button></form>';
    redirectTo('/noteedit?name=New+note');
    expect(await bench.write(STEPS, NOTE)).toMatchObject({ category: 'outcome_unknown' });
    redirectTo('/noteedit?id=7');
    expect(await bench.write(STEPS, NOTE)).toMatchObject({ success: true });
  });

  test('a form sent back with status 200 and an error', async () => {
    bench.serve(FORM);
    answer(200, `<ul class=errorlist><li>This title is taken.</ul>${FORM}`);
    expect(await bench.write(STEPS, NOTE)).toMatchObject({
      category: 'invalid_input',
      error: 'The app refused it: This title is taken.',
      writes: [`POST ${bench.site.url('/save')} 200`],
    });
    expect(bench.posted()).toHaveLength(1);
  });

  test("a form sent back with its error marked only on a field's wrapper", async () => {
    const marked = '<div class=has-error><input name=title aria-label=Title><span>Not this one</span></div>';
    bench.serve(FORM);
    answer(200, FORM.replace(/<input[^>]*>/, marked));
    expect(await bench.write(STEPS, NOTE)).toMatchObject({ error: 'The app refused it: Not this one' });
  });

  test('a form sent back still filled, with no message that Rote can tell', async () => {
    bench.serve(FORM);
    bench.site.routes['GET /save'] = FORM;
    answer(200, `<p>Varattu</p>${FORM.replace('<input', '<input value="New note"')}`);
    expect(await bench.write(STEPS, NOTE)).toMatchObject({ category: 'outcome_unknown' });
  });

  test.each([
    ['a flash', '<div class="alert alert-danger">Quota reached</div>', 'invalid_input'],
    ['a denial in plain words', '<div role=status>Quota reached, so it was not saved</div>', 'invalid_input'],
    ['a warning', '<div class="flash warning">Quota reached</div>', 'outcome_unknown'],
  ])('a redirect back to the form with %s', async (_name, flash, category) => {
    const flashes: string[] = [];
    bench.serve(() => flashes.splice(0).join('') + FORM);
    redirectTo('/view', () => flashes.push(flash));
    expect(await bench.write(STEPS, NOTE)).toMatchObject({ category, error: expect.stringContaining('Quota reached') });
  });

  test('a redirect to a page that fails by itself says nothing of the write', async () => {
    const pages = [FORM, '<p class=error>Database busy</p>', FORM];
    bench.serve(() => pages.shift());
    redirectTo('/view');
    expect(await bench.write(STEPS, NOTE)).toMatchObject({ category: 'outcome_unknown' });
  });

  test('the same flash error twice in an open tab', async () => {
    const flashes = ['<div class="flash error">Quota reached</div>'];
    const [flash] = flashes;
    await bench.visit(() => flashes.splice(0).join('') + FORM);
    redirectTo('/view', () => flashes.push(flash));
    expect(await bench.write(STEPS, NOTE, { inPlace: true })).toMatchObject({ category: 'invalid_input' });
  });

  test('an error that the address carries', async () => {
    bench.serve((query) => (query.has('e') ? '<p class=error>Quota reached</p>' : '') + FORM);
    redirectTo('/view?e=4');
    expect(await bench.write(STEPS, NOTE)).toMatchObject({ category: 'invalid_input' });
  });

  test.each([
    [{ errors: [{ message: 'Too dull' }], data: null }],
    [{ data: { createNote: { userErrors: [{ message: 'Too dull' }] } } }],
    [{ success: false, message: 'Too dull' }],
  ])('status 200 with %j', async (body) => {
    serveScripted();
    answer(200, body);
    expect(await bench.write(STEPS, NOTE)).toMatchObject({ error: 'The app refused it: Too dull' });
  });

  test.each([
    [422, 'invalid_input'],
    [500, 'outcome_unknown'],
    [401, 'auth_required'],
  ])('a row shown in hope, whose request gets status %i', async (status, category) => {
    serveScripted('', 'show()');
    answer(status);
    expect(await bench.write(STEPS, NOTE, { outcome: [LISTED] })).toMatchObject({ category });
    expect(bench.saved()).toHaveLength(1);
  });

  test('a row that is taken back after a 200', async () => {
    serveScripted('list.lastChild.remove()', 'show()');
    expect(await bench.write(STEPS, NOTE, { outcome: [...SAVED, LISTED], ...SHORT })).toMatchObject({ success: false });
  });

  test('a row that was there already, where nothing is sent', async () => {
    serveScripted('', 'return');
    const result = await bench.write(STEPS, { title: 'Old note' }, { outcome: [LISTED], ...SHORT });
    expect(result).toMatchObject({ category: 'outcome_unknown' });
  });

  test('a row that is gone only because a page asks for confirmation', async () => {
    bench.serve('<ul><li>New note</ul><a href=/confirm>Delete</a>');
    bench.serve('<h1>Are you sure?</h1>', '/confirm');
    const result = await bench.write([commit(css('a'))], NOTE, { outcome: [{ ...LISTED, gone: true }], ...SHORT });
    expect(result).toMatchObject({ category: 'outcome_unknown' });
  });

  test('storage that a reload leaves as it was', async () => {
    await bench.visit('<button onclick=location.reload()>Save</button>');
    await bench.evaluate('localStorage.notes = "[]"');
    const result = await bench.write([commit(css('button'))], {}, { outcome: [{ check: 'storage' }], ...SHORT });
    expect(result).toMatchObject({ category: 'outcome_unknown' });
  });

  test('a field that saves itself and fails, before one that succeeds', async () => {
    bench.serve('<input id=a oninput=save(value)><input id=b oninput=save(value)>');
    bench.site.routes['POST /save'] = ({ body }) => (body.includes('first') ? { error: 'Locked' } : {});
    const result = await bench.write([fill(css('#a'), 'a'), fill(css('#b'), 'b')], { a: 'first', b: 'second' });
    expect(result).toMatchObject({ success: false, error: expect.stringContaining('Locked') });
  });

  test('a second toggle is checked where the first had nothing to do', async () => {
    bench.serve('<input id=a type=checkbox checked><input id=b type=checkbox onchange=save(1)>');
    answer(403);
    const toggle = (id: string): Step => ({ do: 'set_checked', target: css(id), value: true, commits: true });
    expect(await bench.write([toggle('#a'), toggle('#b')])).toMatchObject({ success: false });
  });

  test('the browser’s own validation', async () => {
    serveScripted();
    const result = await bench.write(STEPS, { title: '' });
    expect(result).toMatchObject({ category: 'invalid_input', error: expect.stringContaining('Title: ') });
    expect(bench.saved()).toEqual([]);
  });
});

describe('no false failure', () => {
  test('a red box that was there before, and is drawn anew', async () => {
    serveScripted('out.innerHTML += ""');
    const page = bench.site.routes['GET /view'] as (request: object) => string;
    bench.site.routes['GET /view'] =
      `${page({})}<script>out.innerHTML = '<p role=alert class=error>Sync failed'</script>`;
    expect(await bench.write(STEPS, NOTE)).toMatchObject({ success: true });
  });

  test('a red box that belongs to the next page', async () => {
    bench.serve(FORM);
    bench.serve('<div class="alert alert-danger">Your card cannot be charged</div><h1>New note</h1>', '/note');
    redirectTo('/note');
    expect(await bench.write(STEPS, NOTE)).toEqual({ success: true, url: bench.site.url('/note') });
  });

  test('red text that is the new record’s state, and an error word in the value', async () => {
    serveScripted(`out.innerHTML = '<b class=text-danger>Overdue</b><p role=status>' + input.value + ' added'`);
    expect(await bench.write(STEPS, { title: 'Login failed' })).toMatchObject({ success: true });
  });

  test('an emptied form that asks for its fields again', async () => {
    serveScripted(`input.value = ''; input.insertAdjacentHTML('afterend', '<p class=error>Title is required')`);
    answer(200, { id: 7, ...NOTE });
    expect(await bench.write(STEPS, NOTE)).toMatchObject({ success: true });
  });

  test('a write that is sent again after its login is renewed', async () => {
    serveScripted('if (body.includes("expired")) await save(input.value)');
    bench.site.routes['POST /save'] = (_request, response) => {
      response.statusCode = bench.saved().length === 1 ? 401 : 200;
      return bench.saved().length === 1 ? { error: 'expired' } : {};
    };
    expect(await bench.write(STEPS, NOTE)).toMatchObject({ success: true });
  });

  test('an unrelated request that fails', async () => {
    serveScripted('show()', `fetch('/presence', { method: 'POST' })`);
    expect(await bench.write(STEPS, NOTE, { outcome: [LISTED] })).toMatchObject({ success: true });
  });

  test('a toggle that is already as asked', async () => {
    bench.serve('<input type=checkbox checked onchange=save(1)>');
    const result = await bench.write([{ do: 'set_checked', target: css('input'), value: true }]);
    expect(result).toMatchObject({ success: true, changed: false });
    expect(bench.saved()).toEqual([]);
  });
});

describe('never twice', () => {
  test('a failure after the committing step leaves the outcome unknown', async () => {
    bench.serve('<button id=a onclick=save(1)>Save</button><button id=b disabled>Done</button>');
    const result = await bench.write([commit(css('#a')), click(css('#b'))], {}, SHORT);
    expect(result).toMatchObject({ category: 'outcome_unknown' });
    expect(bench.saved()).toEqual([1]);
  });

  test('a write that gets no answer is not sent again', async () => {
    serveScripted();
    bench.site.routes['POST /save'] = () => undefined;
    expect(await bench.write(STEPS, NOTE, SHORT)).toMatchObject({ category: 'outcome_unknown' });
    expect(bench.saved()).toHaveLength(1);
  });

  test('a tab that closes in the middle of a write', async () => {
    serveScripted();
    bench.site.routes['POST /save'] = () => void bench.driver.closeTab(bench.tab.id);
    expect(await bench.write(STEPS, NOTE)).toMatchObject({ category: 'outcome_unknown' });
    expect(bench.saved()).toHaveLength(1);
  });

  test.each([
    ['is retried once where nothing was sent', '', 2],
    ['is not retried after a fill has saved', 'save(1)', 1],
  ])('a value that does not stay %s', async (_name, onInput, loads) => {
    bench.serve(FORM.replace('<input', `<input oninput="value = 'other'; ${onInput}"`));
    expect(await bench.write(STEPS, NOTE)).toMatchObject({ category: 'readback_mismatch' });
    expect(bench.site.requests.filter(({ path }) => path === '/view')).toHaveLength(loads);
  });
});

test('a password appears in no result, though the app echoes it', async () => {
  bench.serve(`<form action=/check><input name=pin type=password><input type=password><button>Save</button></form>`);
  bench.serve((query) => `<p class=error>"${query.get('pin')}" is too weak</p>`, '/check');
  const result = await bench.write([fill(css('[name=pin]'), 'pin'), commit(css('button'))], { pin: 'hunter 2/x' });
  expect(result).toMatchObject({ error: 'The app refused it: "(hidden)" is too weak' });
  expect(JSON.stringify(result)).not.toContain('hunter');
});

test('a write may leave out a value that its field held already, but not one that is new', async () => {
  const steps = [fill(css('#title'), 'title'), fill(css('#text'), 'text'), commit(named('button', 'Save'))];
  const outcome: Check[] = [{ check: 'request', method: 'POST', path: '/save', carries: ['title', 'text'] }];
  bench.serve('<input id=title value=Lunch><input id=text><button onclick="save({ text: text.value })">Save</button>');
  const write = (title: string, options = {}) => bench.write(steps, { title, text: 'Soup' }, { outcome, ...options });
  expect(await write('Lunch')).toMatchObject({ success: true });
  expect(await write('Dinner', SHORT)).toMatchObject({ category: 'outcome_unknown' });
});

test('beside texts that stood already, a write is known by the choice that it sends', async () => {
  const steps = [
    fill(css('#title'), 'title'),
    { do: 'select', target: css('#state'), value: { param: 'state' } },
    commit(named('button', 'Save')),
  ];
  const outcome: Check[] = [{ check: 'request', method: 'POST', path: '/save', carries: ['title'] }];
  const write = (sent: string, title: string, options = {}) => {
    bench.serve(`<input id=title value=Lunch><select id=state><option>Draft<option value=published>Published</select>
      <button onclick="save(${sent})">Save</button>`);
    return bench.write(steps, { title, state: 'Published' }, { outcome, ...options });
  };
  expect(await write('{ state: state.value }', 'Lunch')).toMatchObject({ success: true });
  expect(await write('{ state: state.value }', 'Dinner', SHORT)).toMatchObject({ category: 'outcome_unknown' });
  expect(await write('{ seen: 1 }', 'Lunch', SHORT)).toMatchObject({ category: 'outcome_unknown' });
});

test('a new value that equals what another field held is still looked for in the write', async () => {
  const names = ['title', 'slug', 'text'];
  const steps = [...names.map((name) => fill(css(`#${name}`), name)), commit(named('button', 'Save'))];
  const outcome: Check[] = [{ check: 'request', method: 'POST', path: '/save', carries: names }];
  bench.serve(`<input id=title value=Lunch><input id=slug><input id=text>
    <button onclick="save({ text: text.value })">Save</button>`);
  expect(
    await bench.write(steps, { title: 'Lunch', slug: 'Lunch', text: 'Soup' }, { outcome, ...SHORT }),
  ).toMatchObject({ category: 'outcome_unknown' });
});

test("a row's control that shows under the pointer is reached where it lies below the fold", async () => {
  bench.serve(`<style>li { height: 120px } li button { display: block; margin-top: 80px; visibility: hidden }
    li:hover button { visibility: visible }</style><div style="height: calc(100vh - 50px)"></div>
    <ul><li><b>Lunch</b><button onclick="save({ done: 1 })">Archive</button></ul><div style="height: 100vh"></div>`);
  const list = { rows: 'li', key: 'title', fields: [{ name: 'title', selector: 'b', read: 'text' }] };
  const archive = commit({ ...named('button', 'Archive'), row: { list, key: { param: 'title' } } });
  expect(await bench.write([archive], { title: 'Lunch' })).toMatchObject({ success: true });
});

import { describe, expect, test } from 'vitest';
import type { Check } from '../../shared/recipe/step.ts';
import { Bench, click, commit, css, fill, SAVED, SHORT } from './harness.ts';

const bench = new Bench();
const STEPS = [fill(css('input'), 'title'), commit(css('button'))];
const NOTE = { title: 'New note' };
const CARRIED: Check = { check: 'request', method: 'POST', path: '/save', carries: ['title'] };
const BLIND: Check[] = [{ check: 'request', method: '*', path: '*' }];
const LOGIN = '<form action=/session><input name=user><input type=password><button>Weiter</button></form>';

function serve(onClick: string, script = '') {
  bench.serve(`<input id=field><button onclick="go()">Go</button><div id=out></div>
    <script>async function go() { ${onClick} }; ${script}</script>`);
}

function redirect(path: string, location: string) {
  bench.site.routes[path] = (_request, response) => response.writeHead(303, { location }).end();
}

describe('an answer with status 200', () => {
  const write = (answer: object, script = '') => {
    serve('out.textContent = (await (await save(field.value)).json()).msg', script);
    bench.site.routes['/save'] = answer;
    return bench.write(STEPS, NOTE);
  };

  test.each([
    [{ code: 429, msg: 'Slow down', data: null }, 'rate_limited'],
    [{ errcode: -1, errmsg: 'Slow down' }, 'rejected'],
    [{ status: 'RATE_LIMITED', message: 'Slow down' }, 'rejected'],
  ])('%j is a refusal', async (answer, reason) => {
    expect(await write(answer)).toMatchObject({ error: 'The app refused it: Slow down', reason });
  });

  test('a code is judged by the answers that brought the page its data', async () => {
    bench.site.routes['/notes'] = { code: 1, msg: '', data: [{ id: 1 }] };
    const loading = `fetch('/notes').then((answer) => answer.json())`;
    expect(await write({ code: 1, msg: '', data: null }, loading)).toMatchObject({ success: true });
    expect(await write({ code: 0, msg: 'Varattu', data: null }, loading)).toMatchObject({ reason: 'rejected' });
  });

  test('a code that nothing explains proves nothing', async () => {
    expect(await write({ code: 7001, msg: 'Varattu', data: null })).toMatchObject({ category: 'outcome_unknown' });
  });

  test('a record may have a code of its own', async () => {
    expect(await write({ code: 404, title: 'New note', owner: 'me' })).toMatchObject({ success: true });
  });
});

describe('a login that has expired', () => {
  test.each(['/login?next=/save', '/anmelden'])('a fetch that is sent on to %s', async (address) => {
    serve('await (await save(field.value)).text()');
    bench.site.routes[address.replace(/\?.*/, '')] = LOGIN;
    redirect('/save', address);
    expect(await bench.write(STEPS, NOTE)).toMatchObject({ category: 'auth_required' });
  });

  test('one that ends after the form was taken leaves the outcome unknown', async () => {
    bench.serve('<form method=post action=/save><input name=title><button>Save</button></form>');
    bench.site.routes['/login'] = LOGIN;
    redirect('/save', '/notes/7');
    redirect('/notes/7', '/login');
    expect(await bench.write(STEPS, NOTE)).toMatchObject({ category: 'outcome_unknown' });
  });
});

describe('one address for everything', () => {
  const BESIDE = [
    ['a heartbeat', `{ op: 'heartbeat' }`],
    ['an autosave', `{ op: 'autosave', title: field.value }`],
    ['a draft', `{ type: 'save_draft', title: field.value }`],
    ['a flagged autosave', `{ autosave: true, title: field.value }`],
    ['a nameless request', '{ at: Date.now() }'],
    ['an empty request', 'undefined'],
  ];

  test.each(BESIDE)('%s does not stand in for a write that never goes out', async (_name, body) => {
    serve('', `save(${body}); setInterval(() => save(${body}), 60)`);
    expect(await bench.write(STEPS, NOTE, SHORT)).toMatchObject({ category: 'outcome_unknown' });
  });

  test('nor does one that an open page last sent before the call began', async () => {
    serve('save({ at: 60 })', 'save({ at: 30 })');
    expect(await bench.write(STEPS, NOTE, SHORT)).toMatchObject({ category: 'outcome_unknown' });
  });

  test.each(BESIDE)('%s that fails does not spoil a write that worked', async (_name, body) => {
    serve(`save(${body}); save({ op: 'create', title: field.value })`);
    bench.site.routes['/save'] = (request) => (request.body.includes('create') ? {} : { error: 'Busy' });
    expect(await bench.write(STEPS, NOTE, { outcome: [CARRIED] })).toMatchObject({ success: true });
  });

  test('a setting that is named like a heartbeat does not make the write one', async () => {
    serve('save({ title: field.value, ping_retries: 1 })');
    expect(await bench.write(STEPS, NOTE, { outcome: [CARRIED] })).toMatchObject({ success: true });
  });

  test('another operation with the same values proves nothing', async () => {
    const outcome = [{ ...CARRIED, operation: 'createNote' }];
    const mutation = (field: string) => `save({ query: 'mutation { ${field}(title: "New note") { id } }' })`;
    serve(mutation('updateRecent'));
    expect(await bench.write(STEPS, NOTE, { outcome, ...SHORT })).toMatchObject({ category: 'outcome_unknown' });
    serve(mutation('createNote'));
    expect(await bench.write(STEPS, NOTE, { outcome })).toMatchObject({ success: true });
  });

  test('the same operation on another record proves nothing', async () => {
    serve(`save({ op: 'close', id: 17 })`);
    const recipe = bench.recipe([commit(css('button'))], [{ ...SAVED[0], record: 'id' } as Check], {
      url: '/view?id={id}',
    });
    expect((await bench.run(recipe, { id: '7' }, SHORT)).result).toMatchObject({ category: 'outcome_unknown' });
    expect((await bench.run(recipe, { id: '17' })).result).toMatchObject({ success: true });
  });
});

describe('a tool that does not know its request', () => {
  test.each([
    ['a write to another origin', () => `fetch('${bench.site.crossOrigin}/save', { method: 'POST', mode: 'no-cors' })`],
    ['a write without the values', () => 'save({ clicked: 1 })'],
    ['a write that changes nothing on the page', () => 'save(field.value)'],
  ])('is not proven by %s', async (_name, onClick) => {
    serve(onClick());
    expect(await bench.write(STEPS, NOTE, { outcome: BLIND, ...SHORT })).toMatchObject({ category: 'outcome_unknown' });
  });

  test('is proven by a list that changes', async () => {
    const rows = '<ul><li class=new>Walnut desk<li class=new>Oak chair<li class=new>Pine shelf</ul>';
    serve(
      `await save(1); for (const row of out.querySelectorAll('li')) row.className = 'read'`,
      `out.innerHTML = '${rows}'`,
    );
    expect(await bench.write([commit(css('button'))], {}, { outcome: BLIND })).toMatchObject({ success: true });
  });

  test('is proven by a change that shows', async () => {
    serve('await save(field.value); out.textContent = field.value');
    expect(await bench.write(STEPS, NOTE, { outcome: BLIND })).toMatchObject({ success: true });
  });
});

describe('several checks', () => {
  const TAGGED: Check = { check: 'request', method: 'POST', path: '/tags' };

  test('a lookup of the name among them need not be sent', async () => {
    serve('save(field.value)');
    const lookup: Check = { check: 'request', method: 'GET', path: '/names', carries: ['title'] };
    expect(await bench.write(STEPS, NOTE, { outcome: [lookup, CARRIED] })).toMatchObject({ success: true });
  });

  test.each([
    ['is refused', `await fetch('/tags', { method: 'POST' })`],
    ['never goes out', ''],
  ])('where the second write %s, the failure names the first', async (_name, second) => {
    serve(`await save(field.value); ${second}`);
    bench.site.routes['/tags'] = { error: 'Locked' };
    expect(await bench.write(STEPS, NOTE, { outcome: [CARRIED, TAGGED], ...SHORT })).toMatchObject({
      category: 'outcome_unknown',
      went_through: ['POST /save'],
    });
  });

  test('a write whose name only starts like a lookup is proven too', async () => {
    serve('save(field.value)');
    const outcome = [CARRIED, { ...TAGGED, path: '/checkout' }];
    expect(await bench.write(STEPS, NOTE, { outcome, ...SHORT })).toMatchObject({ success: false });
  });

  test('one request does not prove two writes', async () => {
    serve('save(field.value)');
    const result = await bench.write(STEPS, NOTE, { outcome: [CARRIED, ...SAVED], ...SHORT });
    expect(result).toMatchObject({ category: 'outcome_unknown' });
  });
});

test('a long poll that is reopened does not keep the page from coming to rest', async () => {
  let polls = 0;
  bench.site.routes['/news'] = () => {
    polls += 1;
    return polls === 1 ? new Promise((resolve) => setTimeout(resolve, 900, {})) : undefined;
  };
  serve('save(field.value)', `(async () => { for (;;) await (await fetch('/news?v=' + Date.now())).json() })()`);
  expect(await bench.write([click(css('input')), ...STEPS], NOTE)).toMatchObject({ success: true });
  expect(polls).toBe(2);
  expect(bench.tab.traffic.busy).toBe(false);
});

describe('a form that a script sends, and whose answer it puts into the page', () => {
  const form = (fields: string) =>
    `<form onsubmit="go(); return false">${fields}<button>Save</button> <a href=/>Cancel</a></form>`;
  const NAMED = form('<input name=title id=field>');
  const box = (text: string) => `${NAMED}<div role=dialog>${text}<button type=button>OK</button></div>`;
  const write = (answer: string) => {
    bench.serve(`<div id=out>${NAMED}</div><script>
      async function go() { out.innerHTML = await (await save(field.value)).text() }</script>`);
    bench.site.routes['/save'] = answer;
    return bench.write(STEPS, NOTE);
  };

  test.each([
    ['the form again', NAMED, { success: true }],
    ['a message that praises', box('<h2>Saved</h2><p>0 errors</p>'), { success: true }],
    [
      'a message box that is headed as a failure',
      box('<b>Action failed</b><p>Varattu</p>'),
      { error: 'The app refused it: Action failed Varattu' },
    ],
    [
      'a message box that may be about a failure',
      box('<b>Note</b><p>This could not be checked</p>'),
      { category: 'outcome_unknown' },
    ],
    ['a second step', form('<p>New note</p><input name=colour>'), { category: 'outcome_unknown' }],
  ])('%s', async (_name, answer, expected) => {
    expect(await write(answer)).toMatchObject(expected);
  });
});

test('an offer to undo is no question to say yes to', async () => {
  bench.serve(
    `<button onclick=go()>Move</button><div id=out></div><script>async function go() { await save('move'); out.innerHTML = '<div role=dialog><p>Undo the move?<p><button onclick="save(0)">Undo move</button></div>' }</script>`,
  );
  await bench.write([commit(css('button')), { do: 'confirm', action: 'Move' }]);
  expect(bench.saved()).toEqual(['move']);
});

test.each([
  ['with a way back is answered', '<button>Abbrechen</button>', ['asked']],
  ['with none may be the same button drawn again, and is left alone', '', []],
])('a panel in unknown words %s', async (_kind, back, saved) => {
  bench.serve(`<button id=ask onclick="asking.hidden = false">Veröffentlichen</button>
    <div id=asking hidden><p>Alles bereit.</p><button onclick="save('asked')">Veröffentlichen</button>${back}</div>`);
  await bench.write([commit(css('#ask')), { do: 'confirm', action: 'Veröffentlichen' }], {}, SHORT);
  expect(bench.saved()).toEqual(saved);
});

test('a panel that a press brings up is answered, and one that was already there is not', async () => {
  const panel = (name) =>
    `<section><button onclick="save('${name}')">Publish</button>
    <div><p>Are you ready to publish?</p><button aria-expanded=false>Publish: now</button></div></section>`;
  bench.serve(
    `<button id=ask onclick="asking.hidden = false">Publish</button><div id=asking hidden>${panel('asked')}</div>${panel('other')}`,
  );
  await bench.write([commit(css('#ask')), { do: 'confirm', action: 'Publish' }]);
  expect(bench.saved()).toEqual(['asked']);
});

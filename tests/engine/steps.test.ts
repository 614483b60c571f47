import { describe, expect, test } from 'vitest';
import { canBorrow } from '../../shared/engine/borrow.ts';
import type { Step } from '../../shared/recipe/step.ts';
import { Tab } from '../../shared/tab/tab.ts';
import { until } from '../../shared/tab/waiting.ts';
import { openTab } from '../support/browser.ts';
import { Bench, choose, click, commit, css, fill, named, SHORT } from './harness.ts';

const bench = new Bench();
const form = (fields: string) =>
  `<form onsubmit="save(Object.fromEntries(new FormData(this))); return false">${fields}<button>Save</button></form>`;
const SAVE = commit(named('button', 'Save'));

describe('fields', () => {
  test('native inputs of each type', async () => {
    const values = {
      text: 'a  b',
      search: 'q',
      email: 'a@example.com',
      url: 'https://example.com/',
      tel: '+1 555',
      number: '-12',
      date: '2031-03-14',
      time: '10:30',
      'datetime-local': '2031-03-14T10:30',
      month: '2031-03',
      week: '2031-W11',
      color: '#3a7b14',
      range: '70',
    };
    const types = Object.keys(values);
    bench.serve(form(types.map((type) => `<input type=${type} name=${type}>`).join('')));
    const steps = Object.entries(values).map(
      ([type, value]): Step => ({ do: 'fill', target: css(`[type=${type}]`), value }),
    );
    expect(await bench.write([...steps, SAVE])).toMatchObject({ success: true });
    expect(bench.saved()).toEqual([values]);
  });

  test.each([
    ['', 'two\nlines'],
    ['maxlength=3', 'four'],
    ['type=date', '14 March'],
    ['type=number', '12 boxes'],
  ])('a value that <input %s> cannot hold is refused before any input', async (attributes, value) => {
    bench.serve(`<input ${attributes} oninput=save(value)>`);
    expect(await bench.write([fill(css('input'), 'value')], { value })).toMatchObject({ category: 'invalid_input' });
    expect(bench.saved()).toEqual([]);
  });

  test('a step whose parameter is absent is skipped, and an empty text clears', async () => {
    bench.serve(form('<input name=a value=old><input name=b value=old>'));
    await bench.write([fill(css('[name=a]'), 'a'), fill(css('[name=b]'), 'b'), SAVE], { b: '' });
    expect(bench.saved()).toEqual([{ a: 'old', b: '' }]);
  });

  test('a field that is drawn anew, empty, before the commit is filled again', async () => {
    bench.serve(form(`<span id=box><input name=a></span><input name=b oninput="box.innerHTML = '<input name=a>'">`));
    await bench.write([fill(css('[name=a]'), 'a'), fill(css('[name=b]'), 'b'), SAVE], { a: 'one', b: 'two' });
    expect(bench.saved()).toEqual([{ a: 'one', b: 'two' }]);
  });

  test('choices that a late redraw of the form has lost are made again', async () => {
    const fields = (kind: string) => `<select name=kind aria-label=Kind onchange=redraw(value)>
      <option>Bug<option ${kind === 'Task' ? 'selected' : ''}>Task</select>
      <select name=size aria-label=Size><option>Small<option>Large</select>
      <input type=checkbox name=urgent aria-label=Urgent>`;
    // The redraw is answered only once the later fields have been set and read back.
    const ticked = new Promise((resolve) => {
      bench.site.routes['/ticked'] = () => [resolve(true)];
    });
    bench.site.routes['/fields'] = ({ query }) => ticked.then(() => fields(query.get('kind')));
    bench.serve(`<form onsubmit="save(Object.fromEntries(new FormData(this))); return false">
      <div id=box>${fields('Bug')}</div><button>Save</button></form><p onclick="fetch('/ticked')">Ready</p>
      <script>const redraw = async (kind) => box.innerHTML = await (await fetch('/fields?kind=' + kind)).text()</script>`);
    const steps = [
      choose(named('combobox', 'Kind'), 'kind'),
      choose(named('combobox', 'Size'), 'size'),
      { do: 'set_checked', target: named('checkbox', 'Urgent'), value: true } as const,
      click(css('p')),
      commit(css('button')),
    ];
    expect(await bench.write(steps, { kind: 'Task', size: 'Large' })).toMatchObject({ success: true });
    expect(bench.saved()).toEqual([{ kind: 'Task', size: 'Large', urgent: 'on' }]);
  });

  test('a tag that "Add" took out of its field is not typed again', async () => {
    bench.serve(
      form(`<input name=tag id=tag><a href=# onclick="this.before(tag.value + ' '); tag.value = ''">Add</a>`),
    );
    await bench.write([fill(css('input'), 'tag'), click(css('a')), SAVE], { tag: 'home' });
    expect(bench.saved()).toEqual([{ tag: '' }]);
  });

  test.each([
    ['', 'Apple', ['Apple']],
    ['', 'Avocado', ['Avocado']],
    ['', '🍒 Cherry', ['🍒 Cherry']],
    ['multiple', ['Apple', 'Avocado'], ['Apple', 'Avocado']],
  ])('<select %s> gets one trusted change to %s', async (attributes, fruit, chosen) => {
    bench.serve(`<select ${attributes} onchange="save([event.isTrusted, ...[...selectedOptions].map(({ text }) => text)])">
      <option>Apple<option selected>Apricot<optgroup label=More><option disabled>Acai<option>Avocado</optgroup><option>🍒 Cherry</select>`);
    expect(await bench.write([choose(css('select'), 'fruit')], { fruit })).toMatchObject({ success: true });
    expect(bench.saved()).toEqual([[true, ...chosen]]);
  });

  test('a chord reaches the page as people write it', async () => {
    bench.serve(`<input onkeydown="event.ctrlKey && save([event.key, value]); return false">`);
    await bench.write([{ do: 'press', key: 'Ctrl+S', target: css('input') }]);
    expect(bench.saved()).toEqual([['s', '']]);
  });
});

test('a toggle that swaps its label is set, not flipped', async () => {
  bench.serve(`<button onclick="save(textContent); textContent = 'Star'">Unstar</button>`);
  const steps: Step[] = [
    { do: 'set_checked', target: named('button', 'Star'), whenOn: named('button', 'Unstar'), value: { param: 'on' } },
  ];
  expect(await bench.write(steps, { on: true })).toMatchObject({ success: true, changed: false });
  expect(await bench.write(steps, { on: false })).toMatchObject({ success: true });
  expect(bench.saved()).toEqual(['Unstar']);
});

test('open, scroll and wait_for', async () => {
  bench.serve('');
  bench.serve(
    `<p id=wait>Working</p><div style="height:3000px"></div><script>
    onscroll = () => { onscroll = null; setTimeout(() => wait.outerHTML = '<button onclick=save(location.search)>Save</button>', 150) }</script>`,
    '/other',
  );
  const steps: Step[] = [
    { do: 'open', url: '/other?q={q}' },
    { do: 'scroll', to: 'bottom' },
    { do: 'wait_for', text: 'Working', gone: true },
    { do: 'wait_for', target: css('button') },
    SAVE,
  ];
  expect(await bench.write(steps, { q: 'a&b' })).toMatchObject({ success: true });
  expect(bench.saved()).toEqual(['?q=a%26b']);
});

test('drags where the page follows the pointer', async () => {
  bench.serve(`<div id=card style="width:80px;touch-action:none">Card</div><div id=done style="margin:200px;height:80px">Done</div><script>
    let moves = 0;
    card.onpointerdown = () => {
      onpointermove = ({ x, y, buttons }) => {
        moves += buttons;
        card.style = 'position:fixed;width:900px;height:500px;left:' + (x - 20) + 'px;top:' + (y - 20) + 'px';
      };
      onpointerup = ({ x, y }) => save([moves > 2, document.elementsFromPoint(x, y).includes(done)]);
    }</script>`);
  expect(await bench.write([{ do: 'drag', target: css('#card'), to: css('#done') }])).toMatchObject({ success: true });
  expect(bench.saved()).toEqual([[true, true]]);
});

test.each([
  ['a link', '<a id=go href=/other target=_blank>Open</a>'],
  ['a form', '<form action=/other target=report><button id=go>Open</button></form>'],
  ['window.open', `<button id=go onclick="window.open('/other').focus()">Open</button>`],
])('a new tab from %s is followed in this one', async (_name, html) => {
  bench.serve(html);
  bench.serve('<button onclick=save(1)>Save</button>', '/other');
  const tabs = (await bench.driver.listTabs()).length;
  expect(await bench.write([click(css('#go')), SAVE])).toMatchObject({ success: true });
  expect(await bench.driver.listTabs()).toHaveLength(tabs);
});

test('a recipe does not act outside its app', async () => {
  bench.serve(`<a href="${bench.site.crossOrigin}/other">Away</a>`);
  bench.serve('<button onclick=save(1)>Save</button>', '/other');
  expect(await bench.write([click(css('a')), SAVE])).toMatchObject({ category: 'state_error' });
  expect(bench.saved()).toEqual([]);
});

describe('downloads', () => {
  const DOWNLOAD: Step[] = [{ do: 'download', target: css('button, a') }];

  test('a long text is cut, and says so', async () => {
    bench.site.routes['/log.txt'] = (_request, response) =>
      response.setHeader('content-type', 'text/plain').end('é'.repeat(400_000));
    bench.serve('<a href=/log.txt target=_blank>Log</a>');
    expect((await bench.read(DOWNLOAD)).file).toMatchObject({
      name: 'log.txt',
      size: 800_000,
      text: `${'é'.repeat(14_999)}…`,
      cut: expect.any(String),
    });
  });

  test('bytes come as base64', async () => {
    bench.serve('<a href="data:image/png;base64,AP8A/w==" download=dot.png>Get</a>');
    expect((await bench.read(DOWNLOAD)).file).toEqual({
      name: 'dot.png',
      mime_type: 'image/png',
      size: 4,
      base64: 'AP8A/w==',
    });
  });

  test('a missing file is a failure', async () => {
    bench.serve('<a href=/missing.csv>Get</a>');
    expect(await bench.read(DOWNLOAD)).toMatchObject({ error: 'The download failed: status 404.' });
  });
});

describe('native dialogs', () => {
  const YES: Step = { do: 'answer_dialog', accept: true };

  test.each([
    ['from a timer', `setTimeout(() => save(confirm('Sure?')), 100)`, [YES], true],
    ['declined', `save(confirm('Sure?'))`, [{ ...YES, accept: false }], false],
    ['in a row, with a prompt', `confirm('Sure?') && save(prompt('Name?'))`, [YES, { ...YES, value: 'Ada' }], 'Ada'],
    ['that the app no longer asks', 'save(1)', [YES], 1],
  ])('a question %s', async (_name, script, answers, saved) => {
    bench.serve(`<button onclick="${script}">Save</button>`);
    expect(await bench.write([SAVE, ...answers])).toMatchObject({ success: true });
    expect(bench.saved()).toEqual([saved]);
  });

  test('a question that the recipe does not expect is declined and returned', async () => {
    bench.serve(`<button onclick="confirm('Also delete 40 orders?') && save(1)">Save</button>`);
    expect(await bench.write([SAVE])).toMatchObject({ category: 'state_error', dialog: 'Also delete 40 orders?' });
    expect(bench.saved()).toEqual([]);
  });

  test('one on load, and beforeunload, hold nothing up', async () => {
    bench.serve(`<script>const answer = confirm('Restore?'); onbeforeunload = (event) => event.preventDefault()</script>
      <button onclick=save(answer)>Save</button>`);
    expect(await bench.write([SAVE])).toMatchObject({ success: true, dialog: 'Restore?' });
    expect(await bench.write([YES, SAVE])).toMatchObject({ success: true });
    expect(bench.saved()).toEqual([false, true]);
    await bench.evaluate('onbeforeunload = null');
  });

  test('one that is open before Rote attaches gives a clear error, and is left for the person', async () => {
    const tab = await openTab(bench.driver, bench.site.page('').replace(bench.site.origin, bench.site.crossOrigin));
    const bystander = await Tab.attach(bench.driver, tab.id);
    await tab.send('Runtime.evaluate', { expression: 'setTimeout(() => confirm("Yours"))' });
    await until(bystander, () => tab.dialogs.open !== undefined, 10_000);
    await expect(Tab.attach(bench.driver, tab.id, 1000)).rejects.toThrow('dialog');
    expect(tab.dialogs.open?.message).toBe('Yours');
    await bench.driver.closeTab(tab.id);
  });
});

test('a page that is stuck in a script ends in a timeout', async () => {
  bench.serve('<a href=# onclick="for (const end = Date.now() + 4500; Date.now() < end; );">Go</a>');
  expect(await bench.read([click(css('a'))], {}, { ...SHORT, stepMs: 1000 })).toMatchObject({
    category: 'timeout',
  });
});

test('a tab is borrowed only on the view, with nothing typed and no dialog open', async () => {
  await bench.visit(form('<input>'));
  const call = { app: bench.app, recipe: bench.recipe([SAVE]), args: {} };
  expect(await canBorrow(bench.tab, call)).toBe(true);
  expect(await canBorrow(bench.tab, { ...call, recipe: { ...call.recipe, view: { url: '/view?page=2' } } })).toBe(
    false,
  );
  await bench.evaluate('document.body.appendChild(document.createElement("dialog")).showModal()');
  expect(await canBorrow(bench.tab, call)).toBe(false);
  await bench.evaluate('document.querySelector("dialog").remove()');
  await bench.evaluate('document.querySelector("input").value = "half a thought"');
  expect(await canBorrow(bench.tab, call)).toBe(false);
});

test('a line is added to a text, in a panel that is open already and stays so', async () => {
  bench.serve(`<button aria-expanded=true onclick="document.forms[0].hidden ^= true">Notes</button>
    ${form('<textarea name=notes>Old text</textarea>')}`);
  const steps = [click(named('button', 'Notes')), { do: 'fill', target: css('textarea'), value: 'New', appends: true }];
  expect(await bench.write([...steps, SAVE])).toMatchObject({ success: true });
  expect(bench.saved()).toEqual([{ notes: 'Old text\nNew' }]);
});

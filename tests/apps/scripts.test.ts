import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openStore, type Store } from '../../host/store/store.ts';
import { scriptHelpers } from '../../templates/script-helpers.mjs';
import { agentCall } from '../support/authority.ts';
import { launchBrowser, type TestBrowser } from '../support/browser.ts';
import { makeHome } from '../support/mcp.ts';
import { createNote, deleteNote, listNotes, type NotesApp, startNotesApp } from './notes-app.ts';
import { serviceOn } from './runtime.ts';
import { saveApproved } from './stored.ts';

const CSP = "default-src 'none'; script-src 'nonce-n'; require-trusted-types-for 'script'; trusted-types 'none'";
const WIDGETS = `<!doctype html><title>Widgets</title>
<p class=text id=unseen hidden>Unseen</p><p class=text id=seen>Seen</p>
<button id=all>Save all</button><button id=save>Save</button><a id=next href=/widgets?next>Next page</a>
<ul><li id=one><span><b>One</b></span><button>Edit</button></li><li id=two><span><b>Two</b></span></li></ul>
<input id=name aria-label=Name><input id=count type=number><div id=editor contenteditable>Old</div>
<fieldset id=sizes><input type=radio name=size id=small><input type=radio name=size id=large></fieldset>
<button id=star aria-label='Star "it"'>*</button>
<button id=trigger>Details</button><div id=panel role=dialog aria-label=Details hidden>Soon <button id=more>More</button></div>
<p id=extra hidden>Extra</p><p id=spinner>Wait</p>
<button id=file>File</button>
<div role=menu id=menu hidden><div role=menuitem id=share>Share</div></div>
<div role=menu id=submenu hidden><div role=menuitem id=mail>By mail</div></div><output id=log></output>
<script nonce=n>
  const $ = (id) => document.getElementById(id);
  const note = (event, what) => { $('log').textContent += (event.isTrusted ? '' : 'untrusted ') + what + ';'; };
  const later = (work) => setTimeout(work, 30);
  addEventListener('click', (event) => note(event, 'click ' + event.target.id));
  addEventListener('keydown', (event) => note(event, 'key ' + event.key));
  $('name').oninput = () => { $('name').dataset.heard = $('name').value; };
  $('seen').onmouseenter = (event) => note(event, 'hover');
  $('trigger').onclick = () => later(() => { $('panel').hidden = !$('panel').hidden; });
  $('more').onclick = () => later(() => { $('extra').hidden = false; });
  $('file').onclick = () => later(() => { $('menu').hidden = false; });
  $('share').onclick = () => later(() => { $('submenu').hidden = false; });
  $('all').onclick = () => later(() => { $('spinner').remove(); document.body.append(document.createElement('aside')); });
  window.pageSecret = 1;
</script>`;
const LOG = "querySelector('#log').textContent";
const centreOf = (id: string) =>
  `(({ x, y, height }) => ({ x: x + 5, y: y + height / 2 }))(querySelector('#${id}').getBoundingClientRect())`;

const HELPER_CASES: Record<string, [script: string, result: unknown]> = {
  querySelector: ["return [querySelector(['#none', '.text']).id, querySelector('#none')]", ['unseen', null]],
  querySelectorAll: ["return querySelectorAll(['#none', 'li', 'p']).map(({ id }) => id)", ['one', 'two']],
  queryVisibleSelector: ["return queryVisibleSelector(['#unseen', '.text']).id", 'seen'],
  querySelectorWithin: ["return querySelectorWithin(querySelector('#two'), ['button', 'b']).textContent", 'Two'],
  findButtonByText: ["return [findButtonByText(' save ').id, findButtonByText('More')]", ['save', null]],
  findElementByText: [
    "return [findElementByText('link', 'Next').id, findElementByText('link', 'Next', { exact: true })]",
    ['next', null],
  ],
  getRepeatingContainers: [
    "return [getRepeatingContainers('b', 4), getRepeatingContainers('b', 4, 'button'), getRepeatingContainers('b', 1, 'button')].map((rows) => rows.map(({ id }) => id))",
    [['one', 'two'], ['one'], []],
  ],
  waitForElement: ["querySelector('#all').click(); return (await waitForElement(['nav', 'aside'])).localName", 'aside'],
  waitForRemoval: [
    "querySelector('#all').click(); await waitForRemoval('#spinner'); return querySelector('#spinner')",
    null,
  ],
  sleep: ['const order = []; setTimeout(() => order.push(1), 10); await sleep(20); return [...order, 2]', [1, 2]],
  setInputValue: [
    `setInputValue(querySelector('#name'), '<b> "é"'); return querySelector('#name').dataset.heard`,
    '<b> "é"',
  ],
  setContentEditableValue: [
    "setContentEditableValue('#editor', '<i>New</i>'); return querySelector('#editor').textContent",
    '<i>New</i>',
  ],
  selectRadioByIndex: [
    `await selectRadioByIndex('size', 1); await selectRadioByIndex('#sizes', 0); return ${LOG}`,
    'click large;click small;',
  ],
  clickByAriaLabel: [`await clickByAriaLabel('Star "it"'); return ${LOG}`, 'click star;'],
  clickMenuItem: [
    `querySelector('#file').click(); await clickMenuItem('Share'); return ${LOG}`,
    'untrusted click file;click share;',
  ],
  clickAndWait: ["return (await clickAndWait('#trigger', '#panel')).hidden", false],
  multiStep: [
    `await multiStep([{ click: '#trigger', wait: '#panel' }, ['#more', '#extra']]); return [${LOG}, querySelector('#extra').hidden]`,
    ['click trigger;click more;', false],
  ],
  menuCascade: [`await menuCascade(['File', 'Share', 'By mail']); return ${LOG}`, 'click file;click share;click mail;'],
  togglePanel: [
    `const states = []; for (const action of ['close', 'open', 'open', 'toggle']) states.push(await togglePanel('#trigger', '#panel', action)); return [states, ${LOG}]`,
    [[false, true, true, false], 'click trigger;click trigger;'],
  ],
  getPageState: [
    "await clickAndWait('#trigger', '#panel'); await clickAndWait('#file', '#menu'); const { title, activeElement, dialogs, menus } = getPageState(); return [title, activeElement.name, dialogs[0].name, menus.map(({ items }) => items)]",
    ['Widgets', 'File', 'Details', [['Share']]],
  ],
  navigateTo: ["return { ...navigateTo('?far'), __followUp: 'location.search' }", '?far'],
};

const SIGNAL_CASES: Record<string, [script: string, result: unknown]> = {
  __clickCoords: [`return { __clickCoords: ${centreOf('save')}, __followUp: "${LOG}" }`, 'click save;'],
  __hoverCoords: [`return { __hoverCoords: ${centreOf('seen')}, __followUp: "${LOG}" }`, 'hover;'],
  __keyPress: [
    `querySelector('#name').focus(); return { __keyPress: ['a', 'Escape'], __followUp: "[${LOG}, querySelector('#name').value]" }`,
    ['key a;key Escape;', 'a'],
  ],
  __navigate: ["return { __navigate: '/', __followUp: 'getPageState().title;' }", 'Notes'],
  __followUp: [
    `return { __clickCoords: ${centreOf('next')}, __followUp: "(await waitForElement('#log')).baseURI.split('?')[1]" }`,
    'next',
  ],
};

const home = makeHome();
const helpers = Object.fromEntries(Object.entries(scriptHelpers).map(([name, helper]) => [name, String(helper)]));
let browser: TestBrowser;
let notes: NotesApp;
let store: Store;
let running: ReturnType<typeof serviceOn>;

beforeAll(async () => {
  [browser, notes] = await Promise.all([launchBrowser(), startNotesApp()]);
  notes.site.routes['/widgets'] = ({ query }, response) => {
    if (query.has('strict')) response.setHeader('content-security-policy', CSP);
    return WIDGETS;
  };
  store = openStore(home.path);
  await saveApproved(store, notes.app, [listNotes, createNote]);
  running = serviceOn(browser.driver, store);
}, 180_000);

afterAll(async () => {
  await running.tabs.close();
  await Promise.all([browser.close(), notes.site.close(), store.settled()]);
  home.remove();
});

function run(script: string, more = {}) {
  const request = {
    app: notes.app,
    script,
    helpers,
    enabled: true,
    recipes: [listNotes, createNote, deleteNote],
    ...more,
  };
  return running.service.runScript(request, agentCall());
}

test('every helper has a case', () => expect(Object.keys(HELPER_CASES)).toEqual(Object.keys(helpers)));

describe.each([
  ['on a plain page', '/widgets'],
  ['under a strict CSP with Trusted Types', '/widgets?strict'],
])('after a navigation, %s', (_where, path) => {
  test.each(Object.entries({ ...HELPER_CASES, ...SIGNAL_CASES }))('%s', async (_name, [script, result]) => {
    await run(`return navigateTo('${path}')`);
    expect(await run(script)).toEqual({ success: true, result, url: expect.any(String) });
  });
});

test('the strict page does enforce Trusted Types, and its own variables are out of reach', async () => {
  await run("return navigateTo('/widgets?strict')");
  expect(await run("document.body.innerHTML = '<b>'")).toMatchObject({ error: expect.stringContaining('TrustedHTML') });
  expect(await run('return typeof pageSecret')).toMatchObject({ result: 'undefined' });
});

test('tools run by name without moving the page, and each is authorized', async () => {
  await run("return navigateTo('/widgets')");
  const script =
    "await create_note({ title: 'From a script' }); return [(await list_notes()).items.length, document.title]";
  expect(await run(script)).toMatchObject({ result: [3, 'Widgets'] });
  expect(await run("await delete_note({ title: 'From a script' })")).toMatchObject({ category: 'not_approved' });
  expect(notes.titles()).toContain('From a script');
  expect(await running.service.getPageState({ app: notes.app }, agentCall())).toMatchObject({ title: 'Widgets' });
});

test.each([
  ["await waitForElement('nav', 50)", 'timeout', /nav to appear/],
  ["await waitForRemoval('#seen', 50)", 'timeout', /#seen to go away/],
  ["await clickAndWait('.none', 'nav')", 'selector_not_found', /\.none/],
  ["await clickAndWait('li', 'nav')", 'ambiguous_target', /found 2/],
  ["setInputValue('#count', 'many')", 'readback_mismatch', /did not keep/],
  ['return (', 'invalid_input', /SyntaxError/],
  ["throw new Error('Oops')", 'unknown', /Oops/],
  ['const loop = {}; loop.loop = loop; return loop', 'unknown', /circular/],
  ["return { __clickCoords: 'here' }", 'invalid_input', /__clickCoords/],
  ["return { __navigate: 'about:blank' }", 'invalid_input', /http and https/],
  ["await clickAndWait('#next', 'nav')", 'outcome_unknown', /navigated/],
])('%s fails with %s', async (script, category, error) => {
  await run("return navigateTo('/widgets')");
  expect(await run(script)).toMatchObject({ success: false, category, error: expect.stringMatching(error) });
});

test.each(['for (;;);', 'await new Promise(() => {})'])('%s is stopped, and the next script runs', async (script) => {
  expect(await run(script, { timeoutMs: 500 })).toMatchObject({ category: 'timeout' });
  expect(await run("return querySelector('#save')")).toMatchObject({ result: { role: 'button', name: 'Save' } });
});

test('a native dialog is dismissed and reported', async () => {
  expect(await run("return confirm('Sure?')")).toMatchObject({
    result: false,
    dismissed_dialogs: [{ message: 'Sure?' }],
  });
});

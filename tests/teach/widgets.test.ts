import { setMaxListeners } from 'node:events';
import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { planOf } from '../../shared/model/plan.ts';
import { siteOf } from '../../shared/model/site.ts';
import { appAt } from '../../shared/recipe/app.ts';
import { describeStep } from '../../shared/recipe/wording.ts';
import { Tab } from '../../shared/tab/tab.ts';
import { bind } from '../../shared/teach/bind.ts';
import { Recorder } from '../../shared/teach/recorder.ts';
import { stepsOf } from '../../shared/teach/shown.ts';
import { startPlace } from '../../shared/trace/trace.ts';
import { bundle } from '../engine/harness.ts';
import { launchBrowser, type TestBrowser } from '../support/browser.ts';
import { type Site, serveSite } from '../support/site.ts';

const SAVE = `<script>const save = (data) => fetch('/save', { method: 'POST', body: JSON.stringify(data) })</script>`;
let site: Site;
let bench: TestBrowser;

beforeAll(async () => {
  [site, bench] = await Promise.all([serveSite({ '/save': {} }), launchBrowser()]);
});
afterAll(() => Promise.all([bench.close(), site.close()]));

async function library(fixture) {
  site.routes[`/${fixture}.js`] = await bundle(fixture);
  return `<div id=app></div><script src="/${fixture}.js"></script>`;
}

/** Records `show` on the page, and expects these steps with their parameters. */
async function expectRecorded(html: string, show: (page: Page) => Promise<unknown>, expected: string[]) {
  const url = site.page(SAVE + html);
  const page = await bench.browser.newPage();
  await page.goto(url);
  const tab = await Tab.attach(bench.driver, (await bench.driver.listTabs()).find((each) => each.url === url).id);
  const ended = new AbortController();
  // Only Node counts a signal's listeners, and the recorder runs in the extension.
  setMaxListeners(0, ended.signal);
  const recorder = new Recorder(tab, ended.signal, {
    origin: new URL(tab.url).origin,
    count: { last: 0 },
    isWatching: false,
    onChange() {},
  });
  await recorder.start();
  await show(page);
  const trace = () => ({
    source: 'recorded',
    place: startPlace(url),
    opened: [],
    ...bind(stepsOf(recorder.shown), true),
  });
  try {
    await expect
      .poll(() => planOf(siteOf(appAt(url), []), trace()).steps.map(({ step }) => describeStep(step)), {
        timeout: 10_000,
      })
      .toEqual(expected);
    return JSON.stringify(stepsOf(recorder.shown));
  } finally {
    ended.abort();
    await page.close();
  }
}

test('a Radix dialog with a select, a checkbox and radios', async () => {
  const show = async (page) => {
    await page.locator('button').click();
    await page.locator('input').click({ count: 3 });
    await page.keyboard.type('Plan');
    await page.locator('[role=combobox]').click();
    await page.locator('[role=option]:nth-child(2)').click();
    await page.locator('[role=checkbox]').click();
    await page.locator('[role=radio][value=Blue]').click();
    await page.locator('button::-p-text(Save)').click();
  };
  await expectRecorded(await library('react-app.jsx'), show, [
    'Click the "New task" button',
    'Type {title} into the "Title" field',
    'Choose {size} in the "Size" dropdown',
    'Set the "Urgent" checkbox to {urgent}',
    'Choose {colour} in the "Colour" radiogroup',
    'Click the "Save" button',
  ]);
});

test('a cascading menu, opened by pointing', async () => {
  const show = async (page) => {
    await page.locator('button::-p-text(Actions)').click();
    await page.locator('[role=menuitem]').hover();
    await page.locator('[role=menuitem]::-p-text(Archive)').click();
  };
  await expectRecorded(await library('react-app.jsx'), show, [
    'Click the "Actions" button',
    'Point at the "Move to" menu item',
    'Click the "Archive" menu item',
  ]);
});

test('CodeMirror and ProseMirror, with line breaks', async () => {
  const show = async (page) => {
    for (const editor of ['.cm-line', '.ProseMirror']) {
      await page.locator(editor).click();
      await page.keyboard.type('one\ntwo');
    }
    await page.click('button');
  };
  await expectRecorded(await library('editors.js'), show, [
    'Type {content} into the "cm-content" field',
    'Add the line {text} to the "ProseMirror" field',
    'Click the "Save" button',
  ]);
});

test('shadow roots inside a cross-site frame', async () => {
  const inner = site.page(SAVE + (await library('lit-app.js'))).replace(site.origin, site.crossOrigin);
  const show = async (page) => {
    const frame = await page.waitForFrame(inner);
    await (await frame.waitForSelector('pierce/input')).click();
    await page.keyboard.type('Ada');
    await frame.click('pierce/x-button:last-of-type');
  };
  const steps = await expectRecorded(`<iframe title=Person src="${inner}" width=600></iframe>`, show, [
    'Type {first_name} into the "First name" field',
    'Click the "Save" button',
  ]);
  expect(JSON.parse(steps).map(({ step }) => step.target.frames[0].description)).toEqual(
    Array(2).fill('the "Person" frame'),
  );
});

test('a calendar becomes its field, and a password that is shown stays unrecorded', async () => {
  const html = `<label>Due <input id=due></label><button id=pick onclick="days.hidden = false">Calendar</button>
    <div id=days hidden style="position:absolute;top:90px" onclick="due.value = '2031-03-' + event.target.textContent; hidden = true"><a href=#>14</a></div>
    <input aria-label=Owner><input aria-label=Place><label>Code <input id=code type=password></label><button id=eye onclick="code.type = 'text'">Show</button>
    <button id=go onclick="save([due.value, code.value])">Save</button>`;
  const show = async (page) => {
    for (const selector of ['#pick', '#days a', '#eye', '#code']) await page.click(selector);
    await page.keyboard.type('hunter2');
    await page.click('#go');
  };
  const steps = await expectRecorded(html, show, [
    'Type {due} into the "Due" field',
    'Type {code} into the "Code" field',
    'Click the "Save" button',
  ]);
  expect(JSON.stringify(JSON.parse(steps).map(({ writes, ...kept }) => kept))).not.toContain('hunter2');
});

test("a form's side panels are no rows, a reload is no step, and a click elsewhere saves an inline edit", async () => {
  const picker = (name) =>
    `<div class=side><input type=hidden name=${name}><div class=dropdown tabindex=0 onclick="lastChild.hidden = !lastChild.hidden"><b>${name}</b><div hidden style="position:absolute;background:#fff"><a class=item>Red</a><br><a class=item>Blue</a></div></div><i>None</i></div>`;
  const html = `<main><div>${['labels', 'owners', 'teams'].map(picker).join('')}</div><h1>Notes</h1>
    <ul>${['Beans', 'Gate', 'Seeds'].map((name) => `<li><span ondblclick="edit(this)">${name}</span> <i>today</i></li>`).join('')}</ul></main>
    <script>function edit(span) {
      const input = Object.assign(document.createElement('input'), { onblur: () => save(input.value) });
      span.replaceWith(input);
      input.focus();
    }</script>`;
  const show = async (page) => {
    await page.reload();
    await page.click('.dropdown');
    await page.click('.item');
    await page.click('li:nth-child(2) span', { count: 2 });
    await page.keyboard.type('Fence');
    await page.click('h1');
  };
  await expectRecorded(html, show, [
    'Choose {labels} in the "labels" control',
    'Double-click the name in the row {title}',
    'Type {new_title} into the field',
    'Press Tab in the field',
  ]);
});

test("a picker's buttons in a list are no rows, and its moves make one choice", async () => {
  const html = `<form><div><select multiple name=tags><option>gift<option>sale<option>new</select>
    <ul><li><a href=# onclick="chosen.append(...tags.selectedOptions)">Choose</a></li><li><a href=#>Remove</a></li></ul>
    <select multiple id=chosen></select></div><button type=button onclick=save(1)>Save</button></form>
    <script>const { tags } = document.forms[0]</script>`;
  const show = async (page) => {
    for (const selector of ['option', 'a', 'option', 'a', 'button']) await page.click(selector);
  };
  const steps = await expectRecorded(html, show, [
    'Choose {tags} in the "tags" list',
    'Click the "Choose" link',
    'Click the "Save" button',
  ]);
  expect(JSON.parse(steps)[0].value).toEqual(['gift', 'sale']);
});

test('a file chosen through a button is an upload, with no click', async () => {
  const html = `<button onclick="file.click()">Attach</button><input id=file name=report type=file hidden onchange="save(1)">`;
  const show = async (page) => {
    const [chooser] = await Promise.all([page.waitForFileChooser(), page.click('button')]);
    await chooser.accept([import.meta.filename]);
  };
  await expectRecorded(html, show, [expect.stringMatching(/^Upload {report} to/)]);
});

test('dragging a card to a column', async () => {
  const html = `<style>section { float: left; width: 200px; height: 200px }</style>
    <section aria-label=Open><ul>${['Beans', 'Gate', 'Seeds'].map((name) => `<li draggable=true><b>${name}</b> soon</li>`).join('')}</ul></section>
    <section aria-label=Done ondragover="event.preventDefault()" ondrop="save('moved')"></section>`;
  const show = async (page) => {
    await page.hover('li');
    await page.mouse.down();
    await page.mouse.move(300, 120, { steps: 4 });
    await page.mouse.up();
  };
  await expectRecorded(html, show, ['Drag the name in the row {title} to the "Done" region']);
});

test('typing after a text adds a line, and a menu that asks where to is a choice', async () => {
  const html = `<textarea aria-label=Notes>Old text</textarea><button onclick="places.hidden = false">Move to…</button>
    <ul id=places role=tooltip hidden style="position: absolute"><li><a href=# onclick=save(1)>Drafts</a><li><a href=#>Receipts</a></ul>`;
  const show = async (page) => {
    await page.click('textarea');
    await page.keyboard.type('\nNew text');
    for (const selector of ['button', 'a']) await page.click(selector);
  };
  const steps = await expectRecorded(html, show, [
    'Add the line {notes} to the "Notes" field',
    'Choose {to} in the "Move to…" button',
  ]);
  expect(JSON.parse(steps)[0].step.value).toBe('New text');
});

test('a row that is picked in a field’s drawer is its value, and so is a choice behind a read-only field', async () => {
  const rows = ['Ana Lima', 'Tom Becker', 'Priya Shah'].map(
    (name, index) => `<tr><td>${name}<td>user${index}@example.com`,
  );
  const html = `<label for=author>Author</label><button type=button id=author onclick="drawer.hidden = false">Nobody</button>
    <div id=state onclick="states.hidden = false"><input readonly aria-label=Status style="pointer-events: none; cursor: pointer"></div>
    <ul id=states hidden style="position: absolute; margin-left: 300px"><li><button>Draft</button><li><button>Published</button></ul>
    <button id=store onclick=save(1)>Save</button>
    <div id=drawer hidden style="position: fixed; right: 0; top: 0"><table><thead><tr><th>Name<th>Email<tbody>${rows.join('')}</table>
      <button onclick="drawer.hidden = true">Done</button></div>`;
  const show = async (page) => {
    for (const selector of ['#author', 'td', '#drawer button', '#state input', '#states button', '#store'])
      await page.click(selector);
  };
  await expectRecorded(html, show, [
    'Choose {author} in the "Author" button',
    'Choose {status} in the "Status" field',
    'Click the "Save" button',
  ]);
});

test('links to an app’s sections and a panel of commands are no rows', async () => {
  const links = ['recent', 'media', 'index'].map(
    (name) => `<li><a href="?id=start&do=${name}" onclick="return false">All ${name}</a>`,
  );
  const commands = ['Archive it', 'Transfer it', 'Empty it'].map(
    (label, index) => `<li><b>Part ${index}</b><p>This cannot be undone.</p><button onclick=save(1)>${label}</button>`,
  );
  const show = async (page) => {
    await page.evaluate(() => document.querySelector('a').addEventListener('click', () => save(1)));
    for (const selector of ['a', 'button']) await page.click(selector);
  };
  await expectRecorded(`<ul>${links.join('')}</ul><ol>${commands.join('')}</ol>`, show, [
    'Click the "All recent" link',
    'Click the "Archive it" button',
  ]);
});

test('a row’s menu of commands and a strip of tabs are no rows, and no unread row is offered for a replay', async () => {
  const rows = ['Lunch', 'Invoice', 'Holiday'].map(
    (name) =>
      `<tr class=${name === 'Invoice' ? 'unread' : 'seen'}><td>${name}<td>Ada<td><button onclick="menu.hidden = false">More</button>`,
  );
  const commands = ['Edit mail', 'Wide layout', 'Delete mail'].map(
    (label) => `<button class=entry style="display: block" onclick=save(1)><span>${label}</span></button>`,
  );
  const tabs = ['files', 'upload', 'search'].map(
    (name) => `<li><a href="?tab_media=${name}" onclick="save(1); return false">My ${name}</a>`,
  );
  const html = `<ul>${tabs.join('')}</ul><table><thead><tr><th>Subject<th>From<th><tbody>${rows.join('')}</table>
    <div id=menu hidden style="position: fixed; right: 0; top: 0"><div>${commands.join('')}</div></div>`;
  const show = async (page) => {
    for (const selector of ['a', 'td button', '.entry:last-child']) await page.click(selector);
  };
  const steps = await expectRecorded(html, show, [
    'Click the "My files" link',
    'Click the "More" button in the row {subject}',
    'Click the "Delete mail" button',
  ]);
  expect(JSON.parse(steps)[1].seen.row.others).toEqual(['Holiday']);
});

test('an editor that is its whole page takes a line break as typing', async () => {
  const show = async (page) => {
    await page.evaluate(() => document.body.setAttribute('contenteditable', 'true'));
    await page.click('p');
    await page.keyboard.press('End');
    await page.keyboard.type('\nMore');
  };
  await expectRecorded('<body id=sheet aria-label=Sheet><p>Old</p>', show, [expect.stringMatching(/^Add the line/)]);
});

test('a button with no size stands for the control around it', async () => {
  const html = `<style>button { all: unset; position: relative; display: block; width: 0; height: 0 } button::before { content: '✎'; position: absolute }</style>
    <a href=# title=Wipe style="display: block; width: 30px; height: 30px" onclick=save(1)><button title=Wipe></button></a>`;
  await expectRecorded(html, (page) => page.mouse.click(13, 16), ['Click the "Wipe" link']);
});

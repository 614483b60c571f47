import { afterAll, beforeAll, expect, test } from 'vitest';
import type { PageMap } from '../../shared/page/scan/page-map.ts';
import scanScript from '../../shared/page/scan/scan.gen.ts';
import { type Site, serveSite } from '../support/site.ts';
import { setUpLearner } from './harness.ts';

const { open } = setUpLearner();
let site: Site;

beforeAll(async () => {
  site = await serveSite();
});
afterAll(() => site.close());

async function scan(html: string) {
  const page = (await open(site.page(`<main>${html}</main>`))).mainFrame.use(scanScript);
  return { page, map: (await page.scan({})) as PageMap };
}

const twice = (make: (word: string) => string) => make('First') + make('Second');

test.each([
  [
    'buttons with their counts',
    twice((word) => `<form class="action"><button>${word}</button> <a href="/count">1</a></form>`),
  ],
  [
    'toolbars',
    twice(
      (word) =>
        `<div class="tools"><a href="/edit">Edit</a> <a href="/log">${word} log</a> <a href="/copy">Copy</a></div>`,
    ),
  ],
  [
    "a record's properties",
    `<table width="100%">${twice((word) => `<tr><th>${word}<td><b>a</b> <i>${word} value</i>`)}</table>`,
  ],
  [
    'dropdowns in a sidebar',
    twice((word) => `<div class="combo"><div role="combobox">${word}</div><p>None</p><p>${word} hint</p></div>`),
  ],
  [
    'groups of filter links',
    twice((word) => `<ul><li><a href="?${word}=a">All</a><li><a href="?${word}=b">${word}</a></ul>`),
  ],
  [
    'links to the parts of the page',
    `<ul>${twice((word) => `<li><a href="#${word}"><b>${word}</b> <i>part</i></a>`)}</ul>${twice((word) => `<h2 id=${word}></h2>`)}`,
  ],
  [
    'the lines of a form that is laid out as a table',
    `<form method=post><table width="100%">${twice((word) => `<tr><td>${word}:<td><input name=${word}><td>What is its ${word}?`)}</table></form>`,
  ],
  [
    'the fields over a list that a table lays out',
    '<table width="100%"><tr><td>Site<td><select hidden></select><span>Any</span><td>State<td><select hidden></select><span>Up</span></table>',
  ],
  [
    'tiles of figures',
    `<ul style="display:flex">${twice((word) => `<li style="flex:1"><a href="/${word}"><b>${word} runs</b> <i>12</i></a>`)}</ul>`,
  ],
  [
    'the parts of a page that a table lays out',
    '<table width="100%" height=400><tr><td><a href=/hosts>Hosts</a><p>Console<td><b>Welcome</b> <i>back</i></table>',
  ],
])('%s are no list', async (_name, html) => {
  expect((await scan(html)).map.lists).toEqual([]);
});

test('links that name their records are a list, also in a panel inside a tab list', async () => {
  const links = twice((word) => `<div class="entry"><a href="#${word}%20note">${word} note</a></div>`);
  const { map } = await scan(
    `<div role="tablist"><div role="tabpanel"><div class="timeline">${links}</div></div></div>`,
  );
  expect(map.lists[0]?.rows.map(({ title }) => title)).toEqual(['First note', 'Second note']);
});

test("a list's selector holds for rows in another state", async () => {
  const row = (word: string) => `<tr class="issue tracker-bug"><td>${word} issue<td>${word} author<td>${word} day`;
  const { map } = await scan(`<table id="issues" width="100%">${twice(row)}</table>`);
  expect(map.lists[0]?.list.rows).toMatch(/tr\.issue$/);
});

test.each([
  ['a participle', 'unpublished', 'Waiting'],
  ['the word in one of its cells', 'draft', 'Draft'],
])("a class that all rows have by chance is left out of a list's selector: %s", async (_name, state, shown) => {
  const row = (word: string) => `<tr class=${state}><td>${word} page<td>${word} author<td>${shown}`;
  const { map } = await scan(`<table id="pages" width="100%">${twice(row)}</table>`);
  expect(map.lists[0]?.list.rows).toBe('#pages tr');
});

test('such a class is left out also where nothing but its place tells the list from another', async () => {
  const row = (word: string) => `<tr class=unpublished><td>${word} page<td>${word} author<td>Waiting`;
  const { map } = await scan(
    `<div id=results><table><tr><td>Total</table><table width="100%">${twice(row)}</table></div>`,
  );
  expect(map.lists[0]?.rows).toHaveLength(2);
  expect(map.lists[0]?.list.rows).not.toContain('unpublished');
});

test('a column of names beside a menu is read, and so is a date on a button, but not a column of commands', async () => {
  const row = (
    word: string,
  ) => `<tr><td><input type=checkbox name=ids><td><div><a href="/pages/${word}">${word} page</a></div>
    <button aria-label=More></button><td><button>2 days ago</button><td><button>Archive</button>`;
  const { map } = await scan(
    `<table width="100%"><thead><tr><th><th>Page<th>Updated<th>Tools</thead>${twice(row)}</table>`,
  );
  expect(map.lists[0]?.rows[0]).toEqual({ page: 'First page', updated: '2 days ago', url: site.url('/pages/First') });
});

test('records that unfold from their headings are a list', async () => {
  const panel = (word: string) => `<div class=panel><button aria-expanded=false style="width: 100%">
    <h4>${word} folder</h4><span class=status>Idle</span></button><table hidden><tr><th>Path<td>/${word}</table></div>`;
  const { map } = await scan(`<div>${twice(panel)}</div>`);
  expect(map.lists[0]?.rows.map(({ title }) => title)).toEqual(['First folder', 'Second folder']);
});

test("a code editor is one field, and an editor's toolbar has no controls", async () => {
  const { map } =
    await scan(`<form><div><div class="toolbar"><button title="Bold">B</button><button title="Add link">L</button></div>
    <div class="monaco-editor"><textarea style="height: 1px; border: 0; padding: 0"></textarea><p>line one</p></div></div><button>Save</button></form>`);
  expect(map.forms[0]?.fields).toMatchObject([{ kind: 'text', multiline: true }]);
  expect(map.controls.map(({ label }) => label)).toEqual(['Save']);
});

test('a nameless dropdown is targeted by the field that holds its value', async () => {
  const combo = (word: string) =>
    `<div><input type="hidden" name="${word}_ids"><div role="combobox" tabindex="0">Choose</div></div>`;
  const { page, map } = await scan(`<form>${twice(combo)}</form>`);
  const described = await page.describe(map.forms[0]?.fields[1]?.ref ?? 0);
  expect(described?.target.locators[0]).toEqual({ by: 'attribute', name: 'name', value: 'Second_ids' });
});

test('links in a drawing do not keep a page from being scanned', async () => {
  const bar = (word: string) =>
    `<div class="bar"><svg><a href="/${word}"><text y="20">${word} author</text></a></svg></div>`;
  const { map } = await scan(`<div>${twice(bar)}${twice(bar)}</div><button>Add note</button>`);
  expect(map.controls.map(({ label }) => label)).toContain('Add note');
});

test("cards in a paginated wrapper are a list, and each value is named by the card's caption for it", async () => {
  const card = (word) =>
    `<div><h2>${word} flow</h2><div><h3>Schedule</h3><p>${word} of the month</p></div><button>More</button></div>`;
  const { map } = await scan(`<div class="paginatedList">${twice(card)}</div>`);
  expect(map.lists[0]?.rows[0]).toEqual({ title: 'First flow', schedule: 'First of the month' });
});

test.each([
  [
    'an input and its arrow',
    '<label for=a>Size</label><div><input id=a role=combobox><button tabindex=-1 aria-haspopup=listbox>v</button></div>',
  ],
  [
    'a button that is named by its choice too, beside a select for autofill',
    `<span id=l>Size</span><div aria-hidden=true><select tabindex=-1><option>Large</select></div>
      <button aria-haspopup=listbox aria-labelledby="v l"><span id=v>Large</span></button>`,
  ],
  [
    'an input behind its prompt, far below its label',
    `<div><label>Size</label>${'<div>'.repeat(6)}<div class=kit__placeholder>Select a value</div><div><input role=combobox></div></div>`,
  ],
])('a dropdown that is %s is one field with its label', async (_kind, html) => {
  const { map } = await scan(`<form>${html}</form>`);
  expect(map.forms.flatMap(({ fields }) => fields.map(({ label }) => label))).toEqual(['Size']);
});

test('a part with no heading is named by its leading class, its value or its icon', async () => {
  const card = (word: string) => `<li><a href="/parcels/${word}">${word} parcel</a>
    <span class="courier no-select">${word} Post</span> <span>${word.length} kB</span> <span>${word.length}0%</span>
    <span>${word.length} open</span> <span class="badge"><span>${word} class</span></span>
    <span><svg class="icon icon-paperclip" width="9" height="9"></svg>${word.length}</span></li>`;
  const { map } = await scan(`<ul>${['First', 'Second', 'Seventh'].map(card).join('')}</ul>`);
  expect(map.lists[0]?.rows[0]).toMatchObject({
    courier: 'First Post',
    size: '5 kB',
    percent: '50%',
    open: '5 open',
    badge: 'First class',
    paperclip: '5',
  });
});

test("a drawn dropdown has its hidden select's options", async () => {
  const { map } = await scan(
    '<form><div><select name=size hidden><option>Small<option>Large</select><span role=combobox tabindex=0>Small</span></div></form>',
  );
  expect(map.forms[0]?.fields[0]?.options?.map(({ text }) => text)).toEqual(['Small', 'Large']);
});

test('a header with more cells than its rows names the columns that it stands above', async () => {
  const row = (word) => `<tr><td>${word} post<td>${word} author<td>`;
  const { map } = await scan(`<table width=100%><thead><tr><th>Headline<th>Writer<th><td><button>+</button></thead>
    <tbody>${twice(row)}</table>`);
  expect(map.lists[0]?.rows[0]).toEqual({ headline: 'First post', writer: 'First author' });
});

test('boxes of one name in one row of a form are one choice, and a field that traps autofill is none', async () => {
  const box = (word) => `<label><input type=checkbox name=shelf value=${word}>${word}</label>`;
  const { map } =
    await scan(`<form method=post><table><tr><td><label>Title <input name=title></label>${twice(box)}</table>
    <div aria-hidden=true><input type=text name=trap tabindex=-1></div><button>Save</button></form>`);
  expect(map.forms[0]?.fields.map(({ name, options }) => [name, options?.length])).toEqual([
    ['title', undefined],
    ['shelf', 2],
  ]);
});

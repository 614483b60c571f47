import { expect, onTestFinished, test, vi } from 'vitest';
import { serveSite } from '../support/site.ts';
import { LEARNING_MS, setUpLearner, tickedNames } from './harness.ts';

vi.setConfig({ testTimeout: LEARNING_MS });
const { learn, call } = setUpLearner();
const table = (heads, rows) =>
  `<table><thead><tr>${heads.map((head) => `<th>${head}`).join('')}</thead><tbody>${rows.map((cells) => `<tr><td>${cells.join('<td>')}`).join('')}</table>`;

test("a list on a page below a record's own is listed, searched and acted on for any such record", async () => {
  const members = { 'choir.example.com': ['Ines', 'Maria', 'Priya'], 'walks.example.com': ['Lars', 'Maria', 'Tomas'] };
  const pages = Object.entries(members).flatMap(([id, names]) => {
    const tabs = `<nav><a href=/lists/${id}>Info</a> <a href=/lists/${id}/members>Members</a></nav>`;
    const rowOf = (name) => [
      `${name} &lt;${name.toLowerCase()}@example.org&gt;`,
      `Since 20${name.length}1`,
      `<form method=post action=/lists/${id}/approve><button name=who value=${name}>Approve</button></form>`,
    ];
    return [
      [`/lists/${id}`, `<main><h1>${id.split('.')[0]} list</h1>${tabs}<p>News for all of us.</main>`],
      [
        `/lists/${id}/members`,
        ({ query }) => `<main><h1>Members</h1>${tabs}<form><input name=q type=search></form>
          ${table(['Address', 'Joined', ''], names.filter((name) => name.includes(query.get('q') ?? '')).map(rowOf))}</main>`,
      ],
      [
        `POST /lists/${id}/approve`,
        (_request, response) => response.writeHead(303, { location: `/lists/${id}/members` }).end(),
      ],
    ];
  });
  const lists = Object.keys(members).map((id) => [
    `<a href=/lists/${id}>${id.split('.')[0]} list</a>`,
    id.replace('.', '@'),
  ]);
  const site = await serveSite({
    '/lists': `<main><h1>Mailing lists</h1>${table(['Name', 'Address'], lists)}</main>`,
    ...Object.fromEntries(pages),
  });
  onTestFinished(() => site.close());
  const learned = await learn({ url: site.url('/lists') });
  expect(tickedNames(learned)).toEqual([
    'approve_member',
    'get_list',
    'list_list_members',
    'list_lists',
    'search_members',
  ]);
  const { id } = (await call(learned, 'list_lists')).items[1];
  expect((await call(learned, 'search_members', { id, query: 'Lars' })).items).toMatchObject([
    { address: 'Lars <lars@example.org>' },
  ]);
  expect(await call(learned, 'approve_member', { id, address: 'tomas@example.org' })).toMatchObject({ success: true });
  expect(site.writes().map(({ path, body }) => `${path} ${body}`)).toEqual([
    '/lists/walks.example.com/approve who=Tomas',
  ]);
});

import { expect, onTestFinished, test, vi } from 'vitest';
import { serveSite } from '../support/site.ts';
import { draftNamed, LEARNING_MS, setUpLearner } from './harness.ts';
import { NAMES, serveList } from './list-app.ts';

vi.setConfig({ testTimeout: LEARNING_MS });
const { learn, call } = setUpLearner();

test('three lists in Japanese with no Latin noun in their addresses are three tools, with named columns', async () => {
  const lists = [
    ['顧客', ['名前', '住所', '電話番号'], ['山田商店', '佐藤工業', '鈴木電機']],
    ['注文', ['件名', '金額', '納期'], ['春の仕入れ', '夏の仕入れ', '秋の仕入れ']],
    ['ぶひん', ['名前', 'たな', 'かず'], ['ねじ', 'ばね', 'はぐるま']],
  ];
  const path = (heading) => `/${encodeURIComponent(heading)}`;
  const menu = lists.map(([heading]) => `<a href="${path(heading)}">${heading}</a>`).join(' ');
  const page = ([heading, columns, names]) => `<!doctype html><html lang=ja><meta charset=utf-8><nav>${menu}</nav>
    <main><h1>${heading}</h1><table><thead><tr><th>${columns.join('<th>')}</thead>
    <tbody>${names.map((name, at) => `<tr><td>${name}<td>${at}00<td>${at}1`).join('')}</table></main>`;
  const site = await serveSite(Object.fromEntries(lists.map((list) => [path(list[0]), page(list)])));
  onTestFinished(() => site.close());
  const learned = await learn({ url: site.url(path('顧客')) });
  const names = learned.drafts.map(({ recipe }) => recipe.name);
  expect(names.sort()).toEqual(['list_buhin', 'list_customers', 'list_orders']);
  const firstRows = [];
  for (const name of names) firstRows.push((await call(learned, name)).items[0]);
  expect(firstRows).toEqual([
    { name: 'ねじ', tana: '000', kazu: '01' },
    { name: '山田商店', address: '000', phone: '01' },
    { subject: '春の仕入れ', amount: '000', due: '01' },
  ]);
});

test("an address's language is no parameter", async () => {
  const { url } = await serveList({ path: '/en-US/tasks' });
  const learned = await learn({ url });
  const parameters = (name) => Object.keys(draftNamed(learned, name).recipe.parameters.properties);
  expect([parameters('list_tasks'), parameters('get_task')]).toEqual([['limit', 'offset'], ['id']]);
});

test("a row's command in another language is named by its English verb, and quoted as the app has it", async () => {
  const { url, changes } = await serveList({
    cell: (id) =>
      `<button aria-label="Diesen Antrag genehmigen" onclick="fetch('/api/tasks/${id}/g', { method: 'POST' })">OK</button>`,
  });
  const learned = await learn({ url });
  expect([draftNamed(learned, 'approve_task').recipe.description, changes]).toEqual([
    expect.stringContaining('"Diesen Antrag genehmigen"'),
    [],
  ]);
  expect(await call(learned, 'approve_task', { title: NAMES[1] })).toMatchObject({ success: true });
  expect(changes).toEqual(['POST /api/tasks/2/g?']);
});

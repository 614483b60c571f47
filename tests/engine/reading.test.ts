import { describe, expect, test } from 'vitest';
import { applyRepairs } from '../../shared/recipe/repairs.ts';
import { Bench, click, css, fill, SHORT } from './harness.ts';
import { names, pagedList, table, virtualList } from './pages.ts';

const bench = new Bench();
const column = (result: Record<string, unknown>) =>
  (result.items as Record<string, string>[]).map(({ name, title }) => name ?? title);

const learnList = (html: Parameters<Bench['visit']>[0], selector = 'td') => bench.listSteps(html, selector);

test('follows a pager as far as limit and offset ask', async () => {
  const steps = await learnList(pagedList([names(1, 5), names(6, 5), names(11, 2)]), 'li');
  const some = await bench.read(steps, { offset: 3, limit: 4 });
  expect(column(some)).toEqual(names(4, 4));
  expect(some).toMatchObject({ next_offset: 7, total_is_minimum: true });
  const all = await bench.read(steps);
  expect(column(all)).toEqual(names(1, 12));
  expect(Object.keys(all)).toEqual(['success', 'items', 'total', 'url']);
});

test('follows a "Load more" button', async () => {
  const more = `<button onclick="document.querySelector('tbody').innerHTML += '<tr><td>Item 4<td>x'; this.remove()">Load more</button>`;
  expect(column(await bench.read(await learnList(table(names(1, 3)) + more)))).toEqual(names(1, 4));
});

test('scrolls through a virtual list', async () => {
  const result = await bench.read(await learnList(virtualList(names(1, 70)), '.row'), { limit: 100 });
  expect(column(result)).toEqual(names(1, 70));
});

test('keeps 5,000 rows in budget, cuts no emoji in two and says what was cut', async () => {
  const steps = await learnList(table(names(1, 5000), `${'x'.repeat(295)}👩‍👩‍👧 tail`));
  const result = await bench.read(steps, { limit: 5000 });
  const items = result.items as Record<string, string>[];
  expect(JSON.stringify(result).length).toBeLessThan(20_000);
  expect(result).toMatchObject({ total: 5000, next_offset: items.length, cut: expect.stringContaining('fit') });
  expect(items[0].note).toBe(`${'x'.repeat(295)}…`);
  expect(column(await bench.read(steps, { offset: 4998 }))).toEqual(names(4999, 2));
});

test('waits for a debounced search instead of returning the old rows', async () => {
  bench.site.routes['/rows'] = '<tr><td>Found<td>x';
  const search = `<input oninput="setTimeout(async () => document.querySelector('tbody').innerHTML = await (await fetch('/rows')).text(), 250)">`;
  const steps = await learnList(search + table(names(1, 3)));
  expect(column(await bench.read([fill(css('input'), 'query'), ...steps], { query: 'f' }))).toEqual(['Found']);
});

test('reads a detail page by label and selector, without its password', async () => {
  bench.serve(`<h1>Tea</h1><dl><dt>Price<dd>4</dl><label>Key <input type=password value=hunter2></label>
    <input><input><input><iframe srcdoc="<p>Framed body"></iframe>`);
  const fields = [
    { name: 'title', selector: 'h1', read: 'text' },
    { name: 'price', label: 'Price', read: 'text' },
    { name: 'key', label: 'Key', read: 'value' },
    { name: 'body', selector: 'iframe', read: 'frame' },
  ] as const;
  expect((await bench.read([{ do: 'read', fields: [...fields] }])).item).toEqual({
    title: 'Tea',
    price: '4',
    body: 'Framed body',
  });
});

describe('a page without the learned rows', () => {
  const SIDEBAR = '<aside><ul><li><a href=/a>Help</a> new<li><a href=/b>About</a> old</ul></aside>';
  const cards = (titles: string[]) =>
    `<main>${titles.map((title) => `<section class=tile><h3>${title}</h3><i class=due>${title} soon</i></section>`).join('')}</main>`;

  test.each([
    ['says so', `<p>No results found.</p>${SIDEBAR}`],
    ['has a bare table', table([]) + SIDEBAR],
  ])('is an empty list where it %s', async (_name, html) => {
    const steps = await learnList(table(names(1, 3)));
    bench.serve(html);
    expect(await bench.read(steps)).toMatchObject({ success: true, items: [], total: 0 });
  });

  test.each([
    ['shows rows of another make', cards(names(1, 3)), 'selector_not_found'],
    ['failed to fetch them', `${table([])}<script>fetch('/broken')</script>`, 'state_error'],
    ['is still loading them', `${table([])}<div class=spinner>…</div>`, 'timeout'],
  ])('is no empty list where it %s', async (_name, html, category) => {
    const steps = await learnList(table(names(1, 3)));
    bench.site.routes['/broken'] = (_request, response) => response.writeHead(503).end();
    bench.serve(html);
    expect(await bench.read(steps, {}, SHORT)).toMatchObject({ category });
  });

  test('is waited for where scripts have yet to draw the app', async () => {
    const listed = table(names(1, 3)).replace('<table', '<table id=files');
    const steps = await learnList(listed);
    bench.site.routes['/app.js'] = `document.body.append('.'.repeat(2000));
      setTimeout(() => document.body.innerHTML = ${JSON.stringify(listed)}, 1200)`;
    bench.serve('<body><script src=/app.js></script>');
    expect(column(await bench.read(steps))).toEqual(names(1, 3));
  });

  test('is repaired where the same columns stand in new markup', async () => {
    const recipe = bench.recipe(await learnList(table(names(1, 3)).replace('<table', '<table id=old')), []);
    bench.serve(`<div role=table><div role=row><b role=columnheader>Name</b> <b role=columnheader>Note</b></div>
      <div role=rowgroup>${names(1, 3)
        .map((name) => `<div role=row><span role=cell>${name}</span> <span role=cell>x</span></div>`)
        .join('')}</div></div>`);
    const { result, repairs } = await bench.run(recipe);
    expect(column(result)).toEqual(names(1, 3));
    expect(await bench.run(applyRepairs(recipe, repairs))).toMatchObject({ result: { total: 3 }, repairs: [] });
  });
});

test('a reading tool sends no write through a repaired control', async () => {
  await bench.visit(`<button id=unread class=tab>Unread mail</button>${table(names(1, 3))}`);
  const steps = [click(await bench.target('button')), { do: 'read', list: await bench.list('td') } as const];
  bench.serve(`<button class=tab onclick=save(1)>Unread mail now</button>${table(names(1, 3))}`);
  const { result, repairs } = await bench.runGuarded(bench.recipe(steps, []));
  expect(result).toMatchObject({ category: 'selector_not_found', error: expect.stringContaining('blocked') });
  expect([repairs, bench.saved()]).toEqual([[], []]);
});

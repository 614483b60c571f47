import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { Bench, click, commit, css, fill, SHORT } from './harness.ts';
import { names, pagedList, rowsPage, table, virtualList } from './pages.ts';

const bench = new Bench();
const PAGES = [names(1, 4), names(5, 4), names(9, 2)];
const pageOf = (query: URLSearchParams) => Number(query.get('page') ?? 0);

const learnList = (html: Parameters<Bench['visit']>[0], selector = 'li') => bench.listSteps(html, selector);

/** A list that a script draws from `/rows`, by a Next button or as it is scrolled. */
function fetchedList(by: 'button' | 'scroll', answer: (page: number, response: ServerResponse) => unknown) {
  bench.site.routes['/rows'] = ({ query }, response) => answer(pageOf(query), response);
  return `<ul id=notes></ul>${by === 'button' ? '<button id=next onclick=load()>Next</button>' : ''}<script>
    let page = 0, timer;
    async function load() {
      const { data } = await (await fetch('/rows?page=' + page++)).json();
      const html = data.map((name) => '<li style="height:400px">' + name).join('');
      if (window.next) { notes.innerHTML = html; next.disabled = page === 3 } else notes.insertAdjacentHTML('beforeend', html);
    }
    if (!window.next) onscroll = () => { clearTimeout(timer); timer = setTimeout(() => page < 3 && load(), 120) };
    load()</script>`;
}

describe('all rows are read', () => {
  test.each([
    ['a nav of numbers', '<nav class=pages aria-label=Pages>', '<a aria-current=page href="?page=N">N</a>'],
    ['bare numbers', '<p>', 'N'],
    ['numbers that are all links', '<div>', '<a href="?page=N">N</a>'],
  ])('behind %s', async (_name, box, current) => {
    const steps = await learnList((query) => {
      const page = pageOf(query) || 1;
      const links = [1, 2, 3].map((each) =>
        (each === page ? current : '<a href="?page=N">N</a>').replaceAll('N', `${each}`),
      );
      return `${rowsPage(PAGES[page - 1])}${box}${links.join(' ')}`;
    });
    const result = await bench.read(steps);
    expect([result.total, result.total_is_minimum]).toEqual([10, undefined]);
  });

  test.each([
    ['pages', pagedList([Array(4).fill('Same'), Array(4).fill('Same'), ['Same']]), 'li', 9],
    ['a virtual list', virtualList(Array(45).fill('Same')), '.row', 45],
  ])('where they read alike, in %s', async (_name, html, selector, total) => {
    const result = await bench.read(await learnList(html, selector));
    expect([result.total, result.total_is_minimum]).toEqual([total, undefined]);
  });

  test.each(['button', 'scroll'] as const)('by %s, where a page is slow', async (by) => {
    const slow = (page: number) =>
      new Promise((resolve) => setTimeout(resolve, page === 1 ? 1300 : 0, { data: PAGES[page] }));
    const result = await bench.read(await learnList(fetchedList(by, slow)), {}, { stepMs: 3000 });
    expect([result.total, result.total_is_minimum]).toEqual([10, undefined]);
  });
});

describe('a list whose end was not seen says so', () => {
  function failSecondPage(status: number) {
    const page = bench.site.routes['GET /view'] as (request: object) => string;
    bench.site.routes['GET /view'] = (request, response) =>
      pageOf(request.query) === 1 ? response.writeHead(status).end('Later') : page(request);
  }

  test.each([429, 500])('where a page answers %i', async (status) => {
    const steps = await learnList(pagedList(PAGES));
    failSecondPage(status);
    expect(await bench.read(steps)).toMatchObject({
      total: 4,
      total_is_minimum: true,
      cut: expect.stringContaining(`${status}`),
    });
    expect(await bench.read(steps, { offset: 4 })).toMatchObject({ success: false });
  });

  test.each(['button', 'scroll'] as const)('where a fetch by %s is refused inside a 200', async (by) => {
    const html = fetchedList(by, (page) =>
      page === 1 ? { code: 429, msg: 'Slow down', data: null } : { data: PAGES[page] },
    );
    expect(await bench.read(await learnList(html))).toMatchObject({ total: 4, total_is_minimum: true });
  });

  test('where an API at another origin refuses a page', async () => {
    const html = fetchedList('button', (page, response) => {
      response.setHeader('access-control-allow-origin', '*');
      response.statusCode = page === 1 ? 429 : 200;
      return page === 1 ? {} : { data: PAGES[page] };
    });
    const steps = await learnList(html.replace("'/rows", `'${bench.site.crossOrigin}/rows`));
    expect(await bench.read(steps)).toMatchObject({ total: 4, total_is_minimum: true });
  });

  test('where the next page keeps its rows in a closed box', async () => {
    const paged = pagedList(PAGES);
    const steps = await learnList(
      (query) => paged(query) + (pageOf(query) ? '<style>ul { display: none }</style>' : ''),
    );
    expect(await bench.read(steps)).toMatchObject({ total: 4, total_is_minimum: true });
  });

  test('where a page never comes', async () => {
    const steps = await learnList(fetchedList('button', (page) => (page === 1 ? undefined : { data: PAGES[page] })));
    expect(await bench.read(steps, {}, SHORT)).toMatchObject({ total: 4, total_is_minimum: true });
  });

  test.each(['1–4 of 10', '1 à 4 sur 3&#8239;400'])(
    'where the page counts more than a pager offers: %s',
    async (tally) => {
      const steps = await learnList(`${rowsPage(PAGES[0])}<p>${tally} <span onclick="">⏵</span>`);
      expect(await bench.read(steps)).toMatchObject({ total: 4, total_is_minimum: true });
    },
  );

  test('where its rows shift between pages', async () => {
    const steps = await learnList(pagedList([names(1, 4), names(4, 4)]));
    expect(await bench.read(steps)).toMatchObject({ total_is_minimum: true });
  });

  test('and no row of it is deleted, since its twin may be further on', async () => {
    await bench.visit(pagedList([PAGES[0], ['Item 2', 'Other']]));
    const steps = [commit(await bench.rowTarget('li button'))];
    failSecondPage(429);
    expect(await bench.write(steps, { title: 'Item 2' })).toMatchObject({ success: false, reason: 'rate_limited' });
    expect(bench.saved()).toEqual([]);
  });
});

test.each([
  ['empties the list', 'notes.innerHTML = ""'],
  ['leaves the old rows', ''],
])('a search that is refused and %s is a failure', async (_name, then) => {
  bench.site.routes['/find'] = { code: 429, msg: 'Slow down', data: null };
  const steps = await learnList(
    `<input oninput='fetch("/find?q=" + value).then((r) => r.json()).then(() => { ${then} })'>${rowsPage(PAGES[0])}`,
  );
  expect(await bench.read([fill(css('input'), 'query'), ...steps], { query: 'plan' })).toMatchObject({
    error: expect.stringContaining('Slow down'),
    reason: 'rate_limited',
  });
});

test('a list that the person has turned past is not acted on, since a twin may lie behind', async () => {
  const pages = [
    ['Item 1', 'Item 2', 'Item 3'],
    ['Item 2', 'Item 4', 'Item 5'],
  ].map(rowsPage);
  await bench.visit(`<div id=box>${pages[0]}</div><button id=back disabled>Previous</button><button id=next>Next</button><script>
    next.onclick = () => { box.innerHTML = ${JSON.stringify(pages[1])}; next.disabled = true; back.disabled = false }</script>`);
  const steps = [commit(await bench.rowTarget('li button'))];
  await bench.evaluate('next.click()');
  expect(await bench.write(steps, { title: 'Item 2' }, { inPlace: true })).toMatchObject({ success: false });
  expect(await bench.evaluate('back.disabled')).toBe(false);
  expect(await bench.write(steps, { title: 'Item 2' })).toMatchObject({ category: 'ambiguous_target' });
});

test('an answer with no data and an unfamiliar code is no empty list', async () => {
  const steps = await learnList(fetchedList('button', (page) => ({ data: PAGES[page] })));
  bench.site.routes['/rows'] = { code: 4031, msg: 'Varattu', data: null };
  expect(await bench.read(steps)).toMatchObject({ success: false, error: expect.stringContaining('Varattu') });
});

test('records that are called pings, and fail to load, are no empty list', async () => {
  bench.site.routes['/ping'] = { data: PAGES[0] };
  const html = fetchedList('button', () => undefined).replace("'/rows?page=' + page++", "'/ping'");
  const recipe = { ...bench.recipe(await learnList(`<p>No results</p>${html}`), []), name: 'list_pings' };
  bench.site.routes['/ping'] = (_request, response) => response.writeHead(500).end();
  expect((await bench.run(recipe)).result).toMatchObject({ error: expect.stringContaining('/ping gave 500') });
});

test('an error in place of the list is no empty list', async () => {
  const steps = await learnList(rowsPage(PAGES[0]));
  bench.serve('<p class=error>Varattu</p>');
  expect(await bench.read(steps)).toMatchObject({ success: false, error: expect.stringContaining('Varattu') });
});

describe('columns', () => {
  const DELETE = '<td><button onclick="save(this.closest(\'tr\').id)">Delete</button>';
  const merged = (head: string) => `<table>${head}<tbody>
    <tr id=ann><td rowspan=2>Sales<td>Ann Lee<td>Eve Fox${DELETE}
    <tr id=bob><td>Bob Ray<td>Cy Young${DELETE}
    <tr id=cy><td>Support<td>Cy Young<td>Eve Fox${DELETE}</table>`;

  test.each([
    ['with headings', '<thead><tr><th>Team<th>Name<th>Manager<th>'],
    ['under merged headings', '<thead><tr><th rowspan=2>Team<th colspan=3>People<tr><th>Name<th>Manager<th>'],
    ['with none', ''],
  ])('follow the grid of a table with merged cells, %s', async (_name, head) => {
    await bench.visit(merged(head));
    const target = await bench.rowTarget('#ann button');
    expect(await bench.write([commit(target)], { title: 'Cy Young' })).toMatchObject({ success: true });
    expect(bench.saved()).toEqual(['cy']);
    const { items } = await bench.read([{ do: 'read', list: target.row?.list }]);
    expect(Object.values(items[1])).toEqual(['Bob Ray', 'Sales', 'Cy Young']);
  });

  test('rows in a panel that did not open are no empty list, but those that a filter hides are', async () => {
    const panel = (style = '') => `<style>${style}</style><ul id=chat><li>Dates?<li>In June<li>Agreed</ul>`;
    const steps = await learnList(panel());
    bench.serve(panel('#chat { visibility: hidden }'));
    expect(await bench.read(steps)).toMatchObject({ success: false, error: expect.stringContaining('did not open') });
    bench.serve(panel('li { display: none }'));
    expect(await bench.read(steps)).toMatchObject({ success: true, total: 0 });
  });

  test('rows in a panel that an app opens after a pause in its start are waited for', async () => {
    const rows = '<li>Dates?<li>In June<li>Agreed';
    const steps = await learnList(`<ul id=chat>${rows}</ul>`);
    bench.serve(`<div id=app></div><script>
      app.innerHTML = '<h1>Chat</h1><ul id=chat style="visibility: hidden">${rows}</ul>';
      setTimeout(() => (chat.style = ''), 2000)</script>`);
    expect(await bench.read(steps)).toMatchObject({ total: 3 });
  });

  test('rows that a socket sends well after a click are waited for', async () => {
    const rows = '<li>Dates?<li>In June<li>Agreed';
    const steps = await learnList(`<ul id=chat>${rows}</ul>`);
    const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    onTestFinished(() => server.close());
    await once(server, 'listening');
    server.on('connection', (socket) => socket.on('message', () => setTimeout(() => socket.send(rows), 3000)));
    bench.serve(`<button id=show>Chat</button><ul id=chat></ul><script>
      const socket = new WebSocket('ws://127.0.0.1:${server.address().port}');
      socket.onopen = () => socket.send('{"type":"GET_MESSAGES"}');
      socket.onmessage = ({ data }) => (chat.innerHTML = data)</script>`);
    expect(await bench.read([click(css('#show')), ...steps])).toMatchObject({ total: 3 });
  });

  test.each([1, 3])('a hidden key column is no empty list, with %i rows', async (count) => {
    const steps = await learnList(table(names(1, 3)), 'td');
    bench.serve(`<style>tr > :first-child { display: none }</style><p>No filters</p>${table(names(1, count))}`);
    expect(await bench.read(steps, {}, SHORT)).not.toMatchObject({ total: 0 });
  });

  test('those stacked in a cell stay apart while the row under the pointer swaps one for another', async () => {
    const row = (name: string) =>
      `<tr><td><b class=sender>Ada</b> <i class=date>May</i><i class=size>2 kB</i><div class=subject>${name}</div><td>x`;
    await bench.visit(`<style>.size, tr:hover .date { display: none } tr:hover .size { display: inline }</style>
      <table width=100%>${names(1, 3).map(row).join('')}</table>`);
    const resting = await bench.list('td');
    await bench.tab.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x: 200, y: 30 });
    expect(await bench.evaluate('document.querySelector("tr:hover .size").checkVisibility()')).toBe(true);
    expect(await bench.list('td')).toEqual(resting);
    expect(resting.fields.map(({ name }) => name)).toEqual(expect.arrayContaining(['subject', 'sender', 'date']));
  });

  test('one whose heading counts the rows is named and found without that count', async () => {
    const counted = (count: number) =>
      table(names(1, count)).replace('Name', `Name <small>1-${count} of ${count}</small>`);
    const steps = await learnList(counted(3), 'td');
    bench.serve(counted(4));
    expect((await bench.read(steps)).items).toMatchObject(names(1, 4).map((name) => ({ name })));
  });

  const HEADS = ['Name', ...'BCDEFGHIJK'.split('').map((letter) => `Part ${letter}`)];

  test('those past the eight of an older tool are read too', async () => {
    const row = (name: string) => `<tr>${HEADS.map((head) => `<td>${name} ${head}`).join('')}`;
    await bench.visit(
      `<table><thead><tr>${HEADS.map((head) => `<th>${head}`).join('')}<tbody>${row('Ann')}${row('Bob')}</table>`,
    );
    const list = await bench.list('td');
    const { items } = await bench.read([{ do: 'read', list: { ...list, fields: list.fields.slice(0, 8) } }]);
    expect(Object.values(items[1])).toEqual(HEADS.map((head) => `Bob ${head}`));
  });

  test('those that a grid draws as it scrolls sideways are read', async () => {
    const steps = await learnList(
      `<div id=grid role=grid style="width:700px;overflow:auto"><div id=rows style="width:2200px"></div></div><script>
      const heads = ${JSON.stringify(HEADS)};
      (grid.onscroll = () => {
        const first = Math.floor(grid.scrollLeft / 200);
        const row = (role, name) => '<div role=row style="position:relative;height:30px">' + heads.slice(first, first + 4 + Number(grid.scrollLeft % 200 > 0)).map((head, index) =>
          '<div role=' + role + ' style="position:absolute;width:200px;left:' + (first + index) * 200 + 'px">' + name + head + '</div>').join('') + '</div>';
        rows.innerHTML = row('columnheader', '') + ['Ann ', 'Bob ', 'Cy '].map((name) => row('gridcell', name)).join('');
      })()</script>`,
      '[role=gridcell]',
    );
    const { items } = await bench.read(steps);
    expect(Object.values(items[1])).toEqual(HEADS.map((head) => `Bob ${head}`));
  });

  test('a cell is read as a person sees it now', async () => {
    const cells = [
      '<span hidden>0042</span>42',
      '<select><option>Open<option>Shut</select> now',
      '<input value=old> kg',
      '<textarea>old</textarea>',
    ];
    const steps = await learnList(
      `<table><thead><tr><th>Name<th>Note<tbody>${cells.map((cell, index) => `<tr><td>Item ${index}<td>${cell}`).join('')}</table><script>
      document.querySelector('select').value = 'Shut';
      for (const field of document.querySelectorAll('input, textarea')) field.value = 'new'</script>`,
      'td',
    );
    expect((await bench.read(steps)).items.map(({ note }) => note)).toEqual(['42', 'Shut now', 'new kg', 'new']);
  });
});

describe('a record that does not exist', () => {
  const FIELDS = ['h1', '.total', 'footer'].map((selector, index) => ({
    name: `part_${index}`,
    selector,
    read: 'text' as const,
  }));
  const get = async (id: string) =>
    (await bench.run(bench.recipe([{ do: 'read', fields: FIELDS }], [], { url: '/view?id={id}' }), { id })).result;

  test.each([
    ['an answer of null', () => ({ data: { order: null } })],
    ['a good code with no data', () => ({ code: 0, msg: '', data: null })],
    ['a 404', (response) => response.writeHead(404).end('{}')],
  ])('is told by %s', async (_name, missing) => {
    bench.site.routes['/order'] = ({ query }, response) =>
      query.get('id') === '7' ? { data: { order: { total: 5 } } } : missing(response);
    bench.serve(`<main></main><footer>v3.7.3</footer><script>fetch('/order' + location.search).then((answer) => answer.json()).then(({ data }) => {
      if (data?.order) document.querySelector('main').innerHTML = '<h1>Order</h1><p class=total>' + data.order.total })</script>`);
    expect(await get('8')).toMatchObject({ success: false, reason: 'not_found' });
    expect(await get('7')).toMatchObject({ item: { part_1: '5' } });
  });

  test('is told by the words of a page with status 200', async () => {
    bench.serve('<h1>Order not found</h1><footer>v3.7.3</footer>');
    expect(await get('8')).toMatchObject({ success: false, reason: 'not_found' });
  });

  test.each(['404.86', '404'])('is not told by the value %s', async (total) => {
    bench.serve(`<h1>Order</h1><p class=total>${total}</p><footer>v3.7.3</footer>`);
    expect(await get('8')).toMatchObject({ item: { part_1: total } });
  });
});

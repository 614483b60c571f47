import { describe, expect, test } from 'vitest';
import type { Check } from '../../shared/recipe/step.ts';
import { RIGS } from '../drivers/rigs.ts';
import { Bench, choose, commit, css, fill, HOSTILE, named } from './harness.ts';
import { rowsPage } from './pages.ts';

describe.each(RIGS)('on the %s driver', (_driver, launch) => {
  const bench = new Bench(launch);

  test('fills a form, posts it and returns the app’s message', async () => {
    bench.site.routes['POST /save'] = (_request, response) => response.writeHead(303, { location: '/done' }).end();
    bench.serve('<p class="flash success">Note created.</p>', '/done');
    await bench.visit(`<form method=post action=/save>
      <label>Title <input name=title value=old></label> <label>Body <textarea name=body></textarea></label>
      <label>Size <select name=size><option>Small<option value=l>Large</select></label>
      <label><input type=checkbox name=pinned> Pinned</label> <button>Save</button></form>`);
    const outcome: Check[] = [{ check: 'request', method: 'POST', path: '/save', carries: ['title', 'body'] }];
    const result = await bench.write(
      [
        fill(await bench.target('input'), 'title'),
        fill(await bench.target('textarea'), 'body'),
        choose(await bench.target('select'), 'size'),
        { do: 'set_checked', target: await bench.target('[name=pinned]'), value: true },
        commit(await bench.target('button')),
      ],
      { title: HOSTILE, body: `${HOSTILE}\n\n\tsecond line `, size: 'large' },
      { outcome },
    );
    expect(result).toEqual({ success: true, message: 'Note created.', url: bench.site.url('/done') });
    expect(bench.posted()).toEqual([
      { title: HOSTILE, body: `${HOSTILE}\r\n\r\n\tsecond line `, size: 'l', pinned: 'on' },
    ]);
  });

  test('types and presses Enter with trusted input, on a written-out target', async () => {
    await bench.visit(`<input aria-label=Task onkeydown="event.key === 'Enter' && save([value, event.isTrusted])">`);
    const target = named('textbox', 'Task');
    const result = await bench.write([fill(target, 'task'), { do: 'press', key: 'Enter', target, commits: true }], {
      task: 'Buy milk',
    });
    expect(result).toMatchObject({ success: true });
    expect(bench.saved()).toEqual([['Buy milk', true]]);
  });

  test('acts on the named row after reordering, though its title is a prefix of another', async () => {
    await bench.visit(rowsPage(['Plan', 'Plan B', 'Other']));
    const target = await bench.rowTarget('button');
    const gone: Check = { check: 'row', list: await bench.list('li'), key: { param: 'title' }, gone: true };
    bench.serve(rowsPage(['Plan B', 'Other', 'Plan']));
    expect(await bench.write([commit(target)], { title: 'Plan' }, { outcome: [gone] })).toMatchObject({
      success: true,
    });
    expect(bench.saved()).toEqual(['Plan']);
  });

  test('reads a table as rows with named fields', async () => {
    await bench.visit(`<table><thead><tr><th>Name<th>Price<tbody><tr><td>Tea<td>4<tr><td>Cake<td>6</table>`);
    expect(await bench.read([{ do: 'read', list: await bench.list('td') }])).toMatchObject({
      items: [
        { name: 'Tea', price: '4' },
        { name: 'Cake', price: '6' },
      ],
      total: 2,
    });
  });

  test.each(['origin', 'crossOrigin'] as const)('fills and clicks in an offset frame from %s', async (from) => {
    bench.serve(
      `<div style="height:500px"></div><input aria-label=Note><button onclick="save(previousSibling.value)">Save</button>`,
      '/inner',
    );
    await bench.visit(`<div style="height:1500px"></div><button onclick="save('outer')">Save</button>
      <iframe title=Editor src="${bench.site[from]}/inner" style="margin-left:200px;border:9px solid;padding:7px"></iframe>`);
    const steps = [fill(await bench.target('iframe', 'input'), 'note'), commit(await bench.target('iframe', 'button'))];
    expect(await bench.write(steps, { note: 'framed' })).toMatchObject({ success: true });
    expect(bench.saved()).toEqual(['framed']);
  });

  test.each(['open', 'closed'])('fills and clicks in nested %s shadow roots', async (mode) => {
    await bench.visit(`<x-outer></x-outer><script>
      const outer = document.querySelector('x-outer').attachShadow({ mode: '${mode}' });
      outer.innerHTML = '<x-inner></x-inner>';
      const inner = outer.firstChild.attachShadow({ mode: '${mode}' });
      inner.innerHTML = '<input aria-label=Note><button>Save</button>';
      inner.lastChild.onclick = () => save(inner.firstChild.value);</script>`);
    const steps = [fill(await bench.target('input'), 'note'), commit(await bench.target('button'))];
    expect(await bench.write(steps, { note: 'deep' })).toMatchObject({ success: true });
    expect(bench.saved()).toEqual(['deep']);
  });

  test('answers confirm() as the recipe says', async () => {
    await bench.visit(`<button onclick="confirm('Sure?') && save('deleted')">Delete</button>`);
    const result = await bench.write([commit(await bench.target('button')), { do: 'answer_dialog', accept: true }]);
    expect(result).toMatchObject({ success: true });
    expect(bench.saved()).toEqual(['deleted']);
  });

  test('uploads 2 MB to a hidden input', async () => {
    await bench.visit(
      `<input type=file hidden onchange="files[0].text().then((text) => save([files[0].name, text]))"><button>Browse</button>`,
    );
    const text = '0123456789abcdef'.repeat(131_072);
    const result = await bench.write(
      [{ do: 'upload', target: await bench.target('input'), value: { param: 'file' }, commits: true }],
      { file: { name: 'big.txt', base64: btoa(text) } },
    );
    expect(result).toMatchObject({ success: true });
    expect(bench.saved().map(([name, content]) => [name, content === text])).toEqual([['big.txt', true]]);
  });

  test('drags with HTML drag and drop, to a zone below the fold', async () => {
    bench.serve(`<div id=card draggable=true ondragstart="event.dataTransfer.setData('text', 'card 7')">Card</div>
      <div id=done style="margin-top:1500px;height:80px" ondragover="return false"
        ondrop="save([event.dataTransfer.getData('text'), event.isTrusted]); return false">Done</div>`);
    expect(await bench.write([{ do: 'drag', target: css('#card'), to: css('#done') }])).toMatchObject({
      success: true,
    });
    expect(bench.saved()).toEqual([['card 7', true]]);
  });

  test.each([
    ['a link', '<a href=/export>Export</a>'],
    ['a download link', '<a href=/export download>Export</a>'],
    ['a posted form', '<form method=post action=/export><button>Export</button></form>'],
    [
      'a blob',
      `<button onclick="fetch('/export').then((response) => response.blob()).then((blob) => {
        const link = Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(blob), download: 'März.csv' });
        link.click();
        window.URL.revokeObjectURL(link.href);
      })">Export</button>`,
    ],
  ])('downloads from %s, asking once and saving nothing', async (_name, html) => {
    bench.site.routes['/export'] = (_request, response) =>
      response
        .writeHead(200, {
          'content-type': 'text/csv',
          'content-disposition': "attachment; filename*=UTF-8''M%C3%A4rz.csv",
        })
        .end('tea,4€');
    bench.serve(html);
    const saved: string[] = [];
    bench.tab.on('Page.downloadWillBegin', ({ url }) => saved.push(url));
    expect(await bench.read([{ do: 'download', target: css('a, button') }])).toEqual({
      success: true,
      file: { name: 'März.csv', mime_type: 'text/csv', size: 8, text: 'tea,4€' },
      url: bench.site.url('/view'),
    });
    expect(bench.site.requests.filter(({ path }) => path === '/export')).toHaveLength(1);
    expect(saved).toEqual([]);
  });
});

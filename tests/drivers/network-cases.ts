import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { navigate } from '../../shared/tab/waiting.ts';
import { type Bench, eventually, personOpens, rehearse } from './bench.ts';

const XHR = `const xhr = (method, url, body, isAsync = true) => new Promise((resolve) => {
  const request = new XMLHttpRequest();
  request.open(method, url, isAsync);
  request.onload = () => resolve([request.status, JSON.parse(request.responseText)]);
  request.send(body);
});`;

export function networkCases(bench: Bench) {
  const written = () => bench.site.writes().map(({ method, path }) => `${method} ${path}`);

  test('holds fetch, XHR and beacons, and answers as a server would', async () => {
    const { run, held, summary } = await rehearse(bench, bench.site.page(''));
    const answers = await run(`${XHR}
      navigator.sendBeacon('/draft', 'text');
      navigator.sendBeacon('/telemetry', 'seen');
      const made = await fetch(new Request('/notes', {method: 'POST', body: '{"title":"Tea ☕"}', keepalive: true}));
      return [[made.status, await made.json()], await xhr('PUT', '/notes/7', '{"done":true}'), await xhr('DELETE', '/notes/8', null, false)];`);
    expect(answers).toMatchObject([
      [201, { title: 'Tea ☕', id: expect.any(Number) }],
      [200, { id: 7, done: true }],
      [200, { ok: true }],
    ]);
    await eventually(summary).toEqual(['POST /draft', 'POST /notes', 'PUT /notes/7', 'DELETE /notes/8']);
    expect(held[1]).toMatchObject({ state: 'held', body: '{"title":"Tea ☕"}', navigation: false });
    expect(written()).toEqual([]);
  });

  test('lets reads by POST through, and holds a mutation to the same address', async () => {
    const { site } = bench;
    site.routes['/graphql'] = { data: { notes: ['real'] } };
    site.routes['/api/search'] = ({ body }) => ({ asked: body });
    const { run, summary } = await rehearse(bench, site.page(''));
    const answers = await run(`${XHR}
      const ask = (query) => fetch('/graphql', {method: 'POST', body: JSON.stringify({query})}).then((answer) => answer.json());
      return [await ask('{ notes }'), await ask('mutation { addNote { id } }'), await xhr('POST', '/api/search', 'q=tea')];`);
    expect(answers).toMatchObject([
      { data: { notes: ['real'] } },
      { data: { addNote: {} } },
      [200, { asked: 'q=tea' }],
    ]);
    expect(summary()).toEqual(['POST /graphql']);
    expect(site.writes().map(({ body }) => body)).toEqual(['{"query":"{ notes }"}', 'q=tea']);
  });

  test('holds a form however it is sent, and leaves the page in place', async () => {
    const form = (name: string, more = '') =>
      `<form method=post action=/${name} ${more}><input name=title value=${name}><button></button></form>`;
    const url = bench.site.page(`<iframe name=sink></iframe><div></div>
      ${form('click')}${form('script')}${form('blank', 'target=_blank')}${form('frame', 'target=sink')}${form('scripted-blank', 'target=_blank')}
      <script>const root = document.querySelector('div').attachShadow({mode: 'closed'}); root.innerHTML = '${form('shadow', 'target=_blank')}'</script>`);
    const { run, held, tab } = await rehearse(bench, url);
    const tabs = (await bench.driver.listTabs()).length;
    const ways = [
      'forms[0][1].click()',
      'forms[1].submit()',
      'forms[2][1].click()',
      'forms[3].requestSubmit()',
      'forms[4].submit()',
    ];
    for (const [index, way] of [
      ...ways.map((way) => `document.${way}`),
      "root.querySelector('button').click()",
    ].entries()) {
      await run(`window.stayed = true; ${way}`);
      await eventually(() => held.length).toBe(index + 1);
    }
    const names = ['click', 'script', 'blank', 'frame', 'scripted-blank', 'shadow'];
    expect(held).toMatchObject(names.map((name) => ({ method: 'POST', body: `title=${name}`, navigation: true })));
    expect([await run('return stayed'), tab.url, tab.loading, written()]).toEqual([true, url, false, []]);
    expect(await bench.driver.listTabs()).toHaveLength(tabs);
  });

  test('sends a search form that posts, and shows its results under a clean address', async () => {
    const { site } = bench;
    site.routes['POST /search'] = ({ body }) => `<title>${body}</title>`;
    const { run, tab, held } = await rehearse(
      bench,
      site.page('<form method=post action=/search><input name=q value=tea><button name=go value=1></button></form>'),
    );
    await run('document.querySelector("button").click()');
    await eventually(() => run('return document.title')).toBe('q=tea&go=1');
    expect([tab.url, held, written()]).toEqual([site.url('/search'), [], ['POST /search']]);
  });

  test('holds a GET that acts: as a link, a fetch, an image or the end of a redirect', async () => {
    const { site } = bench;
    site.routes['/leave'] = (_request, response) => response.writeHead(302, { location: '/account/logout' }).end();
    const url = site.page('<a href=/logout></a>');
    const { run, held, summary, tab } = await rehearse(bench, url);
    const ways = [
      'document.links[0].click()',
      "fetch('/?action=delete&id=3')",
      "new Image().src = '/delete/4'",
      "location = '/leave'",
    ];
    for (const [index, way] of ways.entries()) {
      await run(way);
      await eventually(() => held.length).toBe(index + 1);
    }
    expect(summary()).toEqual(['GET /logout', 'GET /?action=delete&id=3', 'GET /delete/4', 'GET /account/logout']);
    expect(site.requests.map(({ path }) => site.url(path))).toEqual([url, site.url('/leave')]);
    expect(tab.url).toBe(url);
  });

  test('holds the writes of frames and workers from their first line', async () => {
    const { site } = bench;
    const post = (path: string) => `fetch('${site.url(path)}', {method: 'POST'});`;
    Object.assign(site.routes, {
      '/cross': `<script>${post('/cross-frame')}</script>`,
      '/outer.js': `${post('/worker')} new Worker('/inner.js');`,
      '/inner.js': post('/nested-worker'),
      '/module.js': `${post('/module-worker')} export {};`,
      '/shared.js': `onconnect = ({ports}) => { ports[0].onmessage = () => { ${post('/shared-worker')} } };`,
    });
    const { summary } = await rehearse(
      bench,
      site.page(`<body><iframe src="${site.crossOrigin}/cross"></iframe><script>
      new Worker('/outer.js'); new Worker('/module.js', {type: 'module'}); new SharedWorker('/shared.js').port.postMessage('save');
      document.body.appendChild(document.createElement('iframe')).contentWindow.${post('/blank-frame')}
    </script>`),
    );
    const paths = ['blank-frame', 'cross-frame', 'module-worker', 'nested-worker', 'shared-worker', 'worker'];
    await eventually(() => summary().sort()).toEqual(paths.map((path) => `POST /${path}`));
    expect(written()).toEqual([]);
  });

  test("keeps the app's service worker from writing on the page's behalf", async () => {
    const { site } = bench;
    site.routes['/offline/worker.js'] = `
      onmessage = ({data}) => fetch('/by-' + data, {method: 'POST'});
      onfetch = (event) => event.request.url.endsWith('/relay') && event.respondWith(fetch('/relayed', {method: 'POST'}));`;
    site.routes['/offline/'] = '<script>navigator.serviceWorker.register("worker.js")</script>';
    const page = await personOpens(bench, site.url('/offline/'));
    const tell = (who: string) => `navigator.serviceWorker.ready.then(({active}) => active.postMessage('${who}'))`;
    await page.evaluate('navigator.serviceWorker.ready');
    const { run } = await rehearse(bench, site.url('/offline/'));
    await run(
      `await fetch('/offline/relay'); (await navigator.serviceWorker.getRegistration()).active.postMessage('rehearsal')`,
    );
    await page.evaluate(tell('person'));
    await eventually(written).toEqual(['POST /by-person']);
  });

  test('holds socket frames that write, and lets subscriptions feed the page', async () => {
    const { site } = bench;
    const received: string[] = [];
    const sockets = new WebSocketServer({ server: site.server }).on('connection', (socket) =>
      socket.on('message', (data) => {
        received.push(String(data));
        socket.send('rows');
      }),
    );
    onTestFinished(() => sockets.close());
    site.routes['/socket.js'] =
      `const socket = new WebSocket('/live'); socket.onmessage = ({data}) => postMessage(data);
      socket.onopen = () => { socket.send('{"type":"add_note"}'); socket.send('ping'); };`;
    const { run, held } = await rehearse(bench, site.page(''));
    const answers = await run(`
      const socket = new WebSocket('/live');
      await new Promise((resolve) => { socket.onopen = resolve; });
      const next = (port) => new Promise((resolve) => { port.onmessage = ({data}) => resolve(data); });
      socket.send('{"jsonrpc":"2.0","id":1,"method":"notes.delete"}');
      const acknowledged = JSON.parse(await next(socket)).id;
      socket.send(new Uint8Array([0, 2, 9]));
      socket.send('{"type":"subscribe","topic":"notes"}');
      return [acknowledged, await next(socket), await next(new Worker('/socket.js'))];`);
    expect(answers).toEqual([1, 'rows', 'rows']);
    expect(received).toEqual(['{"type":"subscribe","topic":"notes"}', 'ping']);
    await eventually(() => held.map(({ method }) => method)).toEqual(['SOCKET', 'SOCKET', 'SOCKET']);
  });

  test('notes popups and downloads, and opens none', async () => {
    const { site, driver } = bench;
    site.routes['/export'] = (_request, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment' }).end('a,b');
    const { run, rehearsal, tab } = await rehearse(
      bench,
      site.page(`
      <a href=/link target=_blank></a><a href=/stopped target=_blank onclick="event.stopPropagation()"></a>
      <a href=/handled target=_blank onclick="window.handled = !event.defaultPrevented; return false"></a><a href="mailto:someone@example.com"></a>`),
    );
    const tabs = (await driver.listTabs()).length;
    const started: unknown[] = [];
    tab.on('Page.downloadWillBegin', (event) => started.push(event));
    await run(`for (const link of document.links) link.click();
      open('/window').focus(); open().location = '/later';
      Object.assign(document.createElement('a'), {href: '/detached', target: '_blank'}).click();
      Object.assign(document.createElement('a'), {href: '/file', download: 'file'}).click();
      location = '/export';`);
    await eventually(() => rehearsal.downloads).toEqual([site.url('/file'), site.url('/export')]);
    expect(rehearsal.popups.map((url) => url.replace(site.origin, ''))).toEqual([
      '/link',
      '/stopped',
      'mailto:someone@example.com',
      '/window',
      '/later',
      '/detached',
    ]);
    expect([await run('return handled'), started, (await driver.listTabs()).length]).toEqual([true, [], tabs]);
  });

  test('ends the long poll of a page that it has left', async () => {
    const { site } = bench;
    let open = 0;
    site.routes['/poll'] = (_request, response) => {
      open += 1;
      return once(response, 'close').then(() => {
        open -= 1;
      });
    };
    const { tab } = await rehearse(bench, site.page('<script>fetch("/poll")</script>'));
    await eventually(() => open).toBe(1);
    await navigate(tab, site.page('<p>Elsewhere'), 30_000);
    await eventually(() => open).toBe(0);
  });

  test('keeps the HTTP cache working', async () => {
    const { site } = bench;
    site.routes['/cached.js'] = (_request, response) =>
      response.writeHead(200, { 'cache-control': 'max-age=600' }).end('');
    const { load, rehearsal } = await rehearse(bench, site.page('<script src=/cached.js></script>'));
    await rehearsal.reset();
    await load();
    expect(site.requests.filter(({ path }) => path === '/cached.js')).toHaveLength(1);
  });

  test('sends nothing when it is stopped, or its tab is closed, while the page autosaves', async () => {
    const { site, driver } = bench;
    const url = site.page(AUTOSAVING);
    for (const end of ['stop', 'close tab']) {
      const { rehearsal, tab, held, run } = await rehearse(bench, url);
      await run('onbeforeunload = () => "Unsaved changes"');
      await eventually(() => held.length).toBeGreaterThan(2);
      await (end === 'stop' ? rehearsal.close() : driver.closeTab(tab.id));
      await eventually(async () => (await driver.listTabs()).map(({ id }) => id)).not.toContain(tab.id);
      expect(await savedBy(bench)).toEqual([]);
    }
  });
}

/** Saves at once, all the time and on leaving, to the server and to the browser. */
export const AUTOSAVING = `<script>
  const save = () => {
    fetch('/autosave', {method: 'PUT', body: 'text', keepalive: true});
    navigator.sendBeacon('/autosave', 'text');
    localStorage.autosaved = Date.now();
  };
  save();
  setInterval(save, 10);
  addEventListener('pagehide', save);
</script>`;

/** The writes that got past the guard. Loading a page first gives late requests the time to arrive. */
export async function savedBy(bench: Bench) {
  const page = await personOpens(bench, bench.site.page(''));
  const stored = await page.evaluate('localStorage.autosaved');
  return [...bench.site.writes().map(({ method }) => method), ...(stored ? ['localStorage'] : [])];
}

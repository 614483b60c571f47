import { expect, test } from 'vitest';
import { type Bench, eventually, personOpens, rehearse } from './bench.ts';

const DATABASE = `
  const done = (request) => new Promise((resolve, reject) => {
    request.onsuccess = (event) => resolve(event.target.result);
    request.onerror = () => reject(request.error);
  });
  const notes = async () => {
    const opening = indexedDB.open('notes', 3);
    opening.onupgradeneeded = () => opening.result.createObjectStore('rows', {keyPath: 'id', autoIncrement: true}).createIndex('title', 'title');
    return (await done(opening)).transaction('rows', 'readwrite').objectStore('rows');
  };
  const add = async (title) => done((await notes()).add({title, at: new Date(0)}));
  const titles = async () => (await done((await notes()).index('title').getAll())).map((row) => row.id + row.title + row.at.getTime());`;

export function storageCases(bench: Bench) {
  test('keeps changes to localStorage and cookies private, until reset', async () => {
    const url = bench.site.page('<iframe srcdoc=""></iframe>');
    const page = await personOpens(bench, url);
    await page.evaluate(
      "localStorage.clear(); localStorage.kept = 'a'; localStorage.gone = 'b'; document.cookie = 'theme=light'",
    );
    const state = '[{...localStorage}, localStorage.length, Object.keys(sessionStorage), document.cookie]';
    const before = [{ kept: 'a', gone: 'b' }, 2, [], 'theme=light'];
    const { run, load, rehearsal, held } = await rehearse(bench, url);
    await run(`localStorage.setItem('kept', 'changed'); delete localStorage.gone; frames[0].localStorage.added = 1;
      Storage.prototype.setItem.call(sessionStorage, 'step', 2); document.cookie = 'theme=dark; path=/';`);
    await load();
    expect(await run(`return ${state}`)).toEqual([{ kept: 'changed', added: '1' }, 2, ['step'], 'theme=dark']);
    expect(held.map(({ method, url, body }) => `${method} ${url} ${body}`)).toEqual([
      'STORAGE localStorage:kept changed',
      'STORAGE localStorage:gone ',
      'STORAGE localStorage:added 1',
      'STORAGE cookie:theme dark',
    ]);
    await run("localStorage.clear(); document.cookie = 'theme=; max-age=0'");
    expect(await run(`return ${state}`)).toEqual([{}, 0, ['step'], '']);
    await rehearsal.reset();
    await load();
    expect(await run(`return ${state}`)).toEqual(before);
    expect(await page.evaluate(state)).toEqual(before);
  });

  test.each(['127.0.0.1', 'plain.test'])(
    'shows and changes a copy of IndexedDB on %s, and leaves none behind',
    async (host) => {
      const { site } = bench;
      site.routes['/database.js'] = `${DATABASE} add('worker').then(postMessage);`;
      const url = site.page(`<script>${DATABASE}</script>`).replace('127.0.0.1', host);
      const page = await personOpens(bench, url);
      await page.evaluate("add('real')");
      const { run, load, rehearsal, held } = await rehearse(bench, url);
      await run(
        "await add('rehearsed'); await new Promise((resolve) => { new Worker('/database.js').onmessage = resolve; })",
      );
      await load();
      expect(await run('return titles()')).toEqual(['1real0', '2rehearsed0', '3worker0']);
      expect(held).toMatchObject(
        ['rehearsed', 'worker'].map((title) => ({ url: 'indexedDB:notes/rows', body: expect.stringContaining(title) })),
      );
      await rehearsal.reset();
      await load();
      expect(await run('return [await titles(), await indexedDB.databases()]')).toEqual([
        ['1real0'],
        [{ name: 'notes', version: 3 }],
      ]);
      await rehearsal.close();
      expect(await page.evaluate('titles()')).toEqual(['1real0']);
      await eventually(() =>
        page.evaluate('Promise.all([indexedDB.databases(), navigator.storageBuckets?.keys() ?? []])'),
      ).toEqual([[{ name: 'notes', version: 3 }], []]);
    },
  );

  test("changes a copy of the origin's files and caches", async () => {
    const files = `
      const file = async () => (await navigator.storage.getDirectory()).getFileHandle('note', {create: true});
      const read = async () => (await (await file()).getFile()).text();
      const write = async (text) => { const stream = await (await file()).createWritable(); await stream.write(text); await stream.close(); };`;
    bench.site.routes['/files.js'] =
      `${files} write('by a worker').then(() => caches.open('worker')).then(() => postMessage(''));`;
    const url = bench.site.page(`<script>${files}</script>`);
    const page = await personOpens(bench, url);
    await page.evaluate("write('real')");
    const { run } = await rehearse(bench, url);
    expect(
      await run(
        "const was = await read(); await write('rehearsed'); await caches.open('new'); return [was, await read()]",
      ),
    ).toEqual(['real', 'rehearsed']);
    await run("await new Promise((resolve) => { new Worker('/files.js').onmessage = resolve; })");
    expect(await run('return read()')).toBe('by a worker');
    expect(await page.evaluate('Promise.all([read(), caches.keys()])')).toEqual(['real', []]);
  });

  test("sends no message to the person's other tabs", async () => {
    const { site } = bench;
    site.routes['/hub.js'] = `const ports = [];
      onconnect = ({ports: [port]}) => { ports.push(port); port.onmessage = ({data}) => ports.forEach((each) => each.postMessage(data)); };`;
    const url = site.page(`<script>
      const heard = [];
      const { port } = new SharedWorker('/hub.js');
      port.onmessage = new BroadcastChannel('sync').onmessage = ({data}) => heard.push(data);
      const say = (text) => { port.postMessage(text); new BroadcastChannel('sync').postMessage(text); };
      navigator.locks.request('leader', () => new Promise(() => { window.leads = true; }));
    </script>`);
    const page = await personOpens(bench, url);
    const { run } = await rehearse(bench, url);
    await run("say('rehearsed')");
    await eventually(() => run('return [heard, window.leads]')).toEqual([['rehearsed', 'rehearsed'], true]);
    await page.evaluate("say('real')");
    await eventually(() => page.evaluate('heard')).toEqual(['real', 'real']);
  });

  test('lets a token rotate, so that the person stays signed in and keeps their data', async () => {
    const { site } = bench;
    let valid = 1;
    site.routes['POST /auth/refresh'] = ({ body }, response) => {
      if (JSON.parse(body).refresh_token !== `secret-token-${valid}`) return response.writeHead(401).end('{}');
      valid += 1;
      response.setHeader('set-cookie', `sid=${valid}; path=/`);
      return { refresh_token: `secret-token-${valid}` };
    };
    const url = site.page(`<script>
      const stores = {
        plain: [() => localStorage.refresh, (token) => { localStorage.refresh = token; }],
        session: [() => sessionStorage.token, (token) => { sessionStorage.token = token; }],
        cookie: [() => /jwt=([^;]*)/.exec(document.cookie)[1], (token) => { document.cookie = 'jwt=' + token; }],
        blob: [() => JSON.parse(localStorage.app).user.key, (key, notes) => { localStorage.app = JSON.stringify({user: {key}, notes}); }],
      };
      async function renew(name, notes) {
        const [get, set] = stores[name];
        const body = JSON.stringify({refresh_token: get()});
        if (name === 'plain') return new Promise((resolve) => {
          const xhr = new XMLHttpRequest();
          xhr.onload = () => { set(JSON.parse(xhr.responseText).refresh_token); resolve(xhr.status); };
          xhr.open('POST', '/auth/refresh');
          xhr.send(body);
        });
        const answer = await fetch('/auth/refresh', {method: 'POST', body});
        set((await answer.json()).refresh_token, notes);
        return answer.status;
      }
    </script>`);
    const page = await personOpens(bench, url);
    for (const store of ['plain', 'session', 'cookie', 'blob']) {
      await page.evaluate(`stores.${store}[1]('secret-token-${valid}', ['real'])`);
      const { run, rehearsal, held } = await rehearse(bench, url);
      expect(await run(`return renew('${store}', ['real', 'rehearsed'])`), store).toBe(200);
      await rehearsal.close();
      expect(held).toEqual([]);
      expect(await page.evaluate('document.cookie')).toContain(`sid=${valid}`);
      if (store === 'blob') expect(await page.evaluate('JSON.parse(localStorage.app).notes')).toEqual(['real']);
      expect(await page.evaluate(`renew('${store}')`), store).toBe(200);
    }
  });

  test('signs on through another site that posts back', async () => {
    const { site } = bench;
    Object.assign(site.routes, {
      '/private': ({ headers }, response) =>
        headers.cookie?.includes('signed=on')
          ? '<title>Inside</title>'
          : response.writeHead(302, { location: `${site.crossOrigin}/provider` }).end(),
      '/provider': `<form method=post action="${site.url('/saml/acs')}"><input name=SAMLResponse value=x></form><script>onload = () => document.forms[0].submit()</script>`,
      'POST /saml/acs': (_request, response) =>
        response.writeHead(303, { location: '/private', 'set-cookie': 'signed=on; path=/' }).end(),
    } satisfies typeof site.routes);
    const { run, tab } = await rehearse(bench, site.url('/private'));
    await eventually(() => run('return document.title')).toBe('Inside');
    expect(tab.url).toBe(site.url('/private'));
  });
}

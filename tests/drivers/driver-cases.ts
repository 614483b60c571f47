import { expect, onTestFinished, test } from 'vitest';
import { TabPool } from '../../shared/runtime/pool.ts';
import { clickAt, pressKey } from '../../shared/tab/input.ts';
import { Tab } from '../../shared/tab/tab.ts';
import { navigate, settle } from '../../shared/tab/waiting.ts';
import { evaluate, openTab } from '../support/browser.ts';
import { type Bench, eventually, personOpens } from './bench.ts';

const LISTENING = `<body style="height:100vh"><script>
  const seen = [];
  for (const type of ['click', 'keydown']) addEventListener(type, (event) => seen.push(type + ' ' + event.isTrusted));
</script>`;

export function driverCases(bench: Bench) {
  async function open(html: string) {
    const tab = await openTab(bench.driver, bench.site.page(html));
    onTestFinished(() => bench.driver.closeTab(tab.id));
    return tab;
  }

  test("tells its own tabs from the person's, and leaves theirs in front", async () => {
    const page = await personOpens(bench, bench.site.page('<title>Theirs</title>'));
    const tab = await open('<title>Ours</title>');
    await eventually(() => bench.driver.listTabs()).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ title: 'Theirs', url: page.url(), own: false }),
        expect.objectContaining({ title: 'Ours', id: tab.id, own: true, active: false }),
      ]),
    );
    expect(await page.evaluate('document.visibilityState')).toBe('visible');
  });

  test('gives trusted input and frames to a tab that was never shown, also after attaching again', async () => {
    const first = await open(LISTENING);
    await clickAt(first, { x: 50, y: 50 });
    await first.detach();
    await expect(first.send('Page.getFrameTree')).rejects.toThrow('Rote detached');
    const second = await Tab.attach(bench.driver, first.id);
    await clickAt(second, { x: 50, y: 50 });
    await pressKey(second, 'a');
    await evaluate(second, 'new Promise(requestAnimationFrame)');
    expect(await evaluate(second, 'seen')).toEqual(['click true', 'click true', 'keydown true']);
  });

  test('closes a tab whose page asks to stay', async () => {
    const tab = await open(`${LISTENING}<script>onbeforeunload = (event) => event.preventDefault()</script>`);
    await clickAt(tab, { x: 50, y: 50 });
    await tab.detach();
    await bench.driver.closeTab(tab.id);
    await eventually(async () => (await bench.driver.listTabs()).map(({ id }) => id)).not.toContain(tab.id);
  });

  test('hands a page script its arguments as they are', async () => {
    const echo = {
      name: 'test/echo',
      source: '({ echo: (...args) => args.map((arg) => JSON.stringify(arg) ?? "none") })',
    };
    const echoed = await (await open('')).mainFrame.use(echo).echo(null, undefined, { z: null, a: [null] });
    expect(echoed).toEqual(['null', 'none', '{"z":null,"a":[null]}']);
  });

  test('reaches a cross-site frame through its own session, and hears its events', async () => {
    const { site } = bench;
    site.routes['/inner'] = '<title>Inner</title>';
    const tab = await open(`<iframe src="${site.crossOrigin}/inner"></iframe>`);
    await eventually(() => tab.frames().find(({ url }) => url.endsWith('/inner'))?.sessionId).toBeDefined();
    await settle(tab);
    const writes = tab.traffic.collect(tab.closed);
    const expression = "fetch('/from-frame', {method: 'POST'}).then(() => location.host)";
    const { result } = await tab.send(
      'Runtime.evaluate',
      { expression, awaitPromise: true },
      tab.frames()[1]?.sessionId,
    );
    expect(`http://${result.value}`).toBe(site.crossOrigin);
    await eventually(() => writes).toMatchObject([{ url: `${site.crossOrigin}/from-frame`, status: 404 }]);
  });

  test('ends a waiting command when the tab closes, and refuses to attach to it again', async () => {
    const tab = await open('');
    const waiting = expect(evaluate(tab, 'new Promise(() => {})')).rejects.toThrow();
    await bench.driver.closeTab(tab.id);
    await waiting;
    await eventually(() => tab.closed.reason?.category).toBe('browser_unavailable');
    await expect(Tab.attach(bench.driver, tab.id)).rejects.toThrow('Could not attach to the tab');
  });

  test('keeps one connection to a tab working when another detaches', async () => {
    const tab = await open('<title>Shared</title>');
    await (await Tab.attach(bench.driver, tab.id)).detach();
    expect(await evaluate(tab, 'document.title')).toBe('Shared');
  });

  test("reads and writes a tab's sessionStorage, on the named origin only", async () => {
    const { driver, site } = bench;
    const { id } = await open('<script>sessionStorage.a = "1"</script>');
    const odd = '"`</x>\\\u2028';
    expect(await driver.sessionStorage(id, site.crossOrigin, { c: '3' })).toBeUndefined();
    expect(await driver.sessionStorage(id, site.origin, { b: odd })).toEqual({ a: '1', b: odd });
  });

  test('a page that moves on by itself does not keep the next one from opening', async () => {
    const { site } = bench;
    let release = (_content: object) => {};
    site.routes['/late'] = () =>
      new Promise((resolve) => {
        release = resolve;
      });
    const tab = await open(`<script>fetch('/late').then(() => location.assign('${site.page('')}'))</script>`);
    await eventually(() => site.requests.map(({ path }) => path)).toContain('/late');
    // The first request for /wanted gets no answer, and makes the old page navigate elsewhere.
    site.routes['/wanted'] = () => {
      site.routes['/wanted'] = '<title>Wanted</title>';
      release({});
    };
    // Chrome lets a page's own navigation cancel one in progress only after user input.
    await clickAt(tab, { x: 5, y: 5 });
    await navigate(tab, site.url('/wanted'));
    expect(await evaluate(tab, 'document.title')).toBe('Wanted');
  });

  test('the pool queues calls, lets go of an idle tab, and replaces a closed one', async () => {
    const pool = new TabPool(bench.driver, 50);
    onTestFinished(() => pool.close());
    const url = bench.site.page('');
    const kept = { mayClose: async () => false };
    const [first, seen] = await Promise.all([
      pool.withOwnTab('app', (tab) => navigate(tab, url).then(() => tab), kept),
      pool.withOwnTab('app', async (tab) => tab.url, kept),
    ]);
    expect(seen).toBe(url);
    await eventually(() => first.closed.aborted).toBe(true);
    expect(await pool.withOwnTab('app', async (tab) => tab.id, kept)).toBe(first.id);
    await bench.driver.closeTab(first.id);
    await eventually(async () => (await bench.driver.listTabs()).map(({ id }) => id)).not.toContain(first.id);
    expect(await pool.withOwnTab('app', (tab) => evaluate(tab, 'location.href'))).toBe('about:blank');
  });

  test('in a browser on macOS, an editing chord is pressed with Meta, and edits', async () => {
    const tab = await open(
      '<input value=old><script>let held; onkeydown = (event) => (held ??= event.metaKey)</script>',
    );
    await tab.send('Emulation.setUserAgentOverride', { userAgent: 'Mac', platform: 'MacIntel' });
    await evaluate(tab, "document.querySelector('input').focus()");
    for (const key of ['Mod+a', 'b', 'Meta+ArrowLeft', 'a']) await pressKey(tab, key);
    expect(await evaluate(tab, "[held, document.querySelector('input').value]")).toEqual([true, 'ab']);
  });

  test("the pool closes its own idle tab, and remembers the page that was a client's current one", async () => {
    const pool = new TabPool(bench.driver, 50);
    onTestFinished(() => pool.close());
    const url = bench.site.page('');
    const id = await pool.withOwnTab('idle', async (tab) => {
      pool.setCurrentTab('client', tab.id);
      return navigate(tab, url).then(() => tab.id);
    });
    await eventually(async () => (await bench.driver.listTabs()).map((tab) => tab.id)).not.toContain(id);
    expect(await pool.currentTab('client')).toEqual({ url, reopen: expect.any(Function) });
  });
}

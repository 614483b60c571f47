import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Progress } from '../../shared/protocol/call.ts';
import type { SiteCall, WebMcpService } from '../../shared/webmcp/service.ts';
import { agentCall } from '../support/authority.ts';
import { evaluate, launchBrowser, type TestBrowser } from '../support/browser.ts';
import { type Site, serveSite } from '../support/site.ts';
import { serviceOn, TEXT_SCHEMA, tool } from './support.ts';

let browser: TestBrowser;
let site: Site;
let service: WebMcpService;

beforeAll(async () => {
  // These names are this test's own server. What the guard is told about them is made up below.
  const rules = 'MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost';
  [browser, site] = await Promise.all([launchBrowser({ args: [`--host-resolver-rules=${rules}`] }), serveSite()]);
  service = serviceOn(browser.driver);
});
afterAll(() => Promise.all([browser.close(), site.close()]));

const scripted = (script: string, html = '') => site.page(`<title>Shop</title>${html}<script>${script}</script>`);
const crossSite = (url: string) => url.replace(site.origin, site.crossOrigin);
const call = (url: string, name: string, rest: Partial<SiteCall> = {}, caller = agentCall()) =>
  service.callSiteTool({ url, name, ...rest }, caller);

describe('answers', () => {
  let url: string;
  beforeAll(() => {
    url = scripted(`let count = 0, cancelled = 0;
      ${tool('echo', '({ text }) => text', TEXT_SCHEMA)}
      ${tool('count', '() => ++count')}
      ${tool('parts', `() => ({ content: [{ type: 'text', text: 'a' }, { type: 'image' }, { type: 'text', text: 'b' }] })`)}
      ${tool('object', '() => ({ total: 2 })')}
      ${tool('nothing', '() => {}')}
      ${tool('thenable', `() => ({ then: (resolve) => setTimeout(resolve, 20, 'later') })`)}
      ${tool('is_error', `() => ({ isError: true, content: [{ type: 'text', text: 'Out of stock' }] })`)}
      ${tool('throws', `() => { throw new RangeError('No such lamp') }`)}
      ${tool('rejects', `() => Promise.reject('Not today')`)}
      ${tool('cycle', '() => { const loop = {}; loop.loop = loop; return loop }')}
      ${tool('huge', `() => 'x'.repeat(50e6)`)}
      ${tool('confirms', `() => confirm('Delete everything?')`)}
      ${tool('hangs', `(_, { signal, reportProgress }) => new Promise(() => { signal.onabort = () => cancelled++; reportProgress({ progress: 1, total: 4, message: 'Started' }) })`)}
      ${tool('cancelled', '() => cancelled')}
      ${tool('spins', '() => { for (;;); }')}
      ${tool('leaves', `() => new Promise(() => location.assign('/elsewhere'))`)}
      ${tool('bad_type', '() => count = 1e6', `{ properties: { a: { type: 'banana' } } }`)}
      ${tool('bad_ref', '() => count = 1e6', `{ properties: { a: { $ref: '#/nowhere' } } }`)}
      ${tool('bad_cycle', '() => count = 1e6', '(() => { const loop = {}; loop.items = loop; return loop })()')}
      ${tool('slow_pattern', '() => count = 1e6', `{ properties: { a: { pattern: '^(a+)+$' } } }`)}`);
  });

  it.each([
    ['parts', 'a\nb'],
    ['object', '{"total":2}'],
    ['nothing', ''],
    ['thenable', 'later'],
  ])('gives the answer of %s', async (name, answer) => {
    expect(await call(url, name)).toMatchObject({ success: true, answer, tool_name: name, page_title: 'Shop', url });
  });

  it('carries text exactly', async () => {
    const text = `"'\\ \${x} </script>\n👩‍👩‍👧 שלום`;
    expect(await call(url, 'echo', { args: { text } })).toMatchObject({ answer: text });
  });

  it.each([
    ['is_error', /^Out of stock$/],
    ['throws', /^No such lamp$/],
    ['rejects', /^Not today$/],
    ['cycle', /circular/],
  ])("fails with the page's words for %s", async (name, error) => {
    expect(await call(url, name)).toMatchObject({ success: false, error: expect.stringMatching(error) });
  });

  it('bounds an answer of 50 MB in the page', async () => {
    const result = await call(url, 'huge');
    expect(result?.answer_characters).toBe(50e6);
    expect(result?.answer).toHaveLength(1e6);
  });

  it('never says yes to a dialog, and reports it', async () => {
    expect(await call(url, 'confirms')).toMatchObject({ answer: 'false', dialogs: ['confirm: Delete everything?'] });
  });

  it('refuses arguments that do not fit, naming the one at fault', async () => {
    expect(await call(url, 'echo', { args: { text: 5 } })).toMatchObject({
      category: 'invalid_input',
      error: expect.stringMatching(/text: .*Expected "string"/),
      input_schema: { required: ['text'] },
    });
  });

  it('lists tools with broken schemas but does not run them', async () => {
    const before = Number((await call(url, 'count'))?.answer);
    for (const name of ['bad_type', 'bad_ref', 'bad_cycle']) {
      expect((await call(url, name, { args: { a: 1 } }))?.error).toMatch(/broken input schema/);
    }
    expect((await call(url, 'count'))?.answer).toBe(String(before + 1));
    expect((await service.discoverTools({ url }, agentCall()))?.tools).toContainEqual(
      expect.objectContaining({ name: 'bad_type', schema_error: 'properties.a.type: not a JSON Schema type' }),
    );
  });

  it('passes on progress and cancellation, and serves other calls meanwhile', async () => {
    const cancel = new AbortController();
    const progress: Progress[] = [];
    const hanging = call(url, 'hangs', {}, agentCall({ signal: cancel.signal, progress: (one) => progress.push(one) }));
    await expect.poll(() => progress, { timeout: 20_000 }).toContainEqual({ message: 'Started', fraction: 0.25 });
    expect(await call(url, 'cancelled')).toMatchObject({ answer: '0' });
    cancel.abort();
    expect(await hanging).toMatchObject({ success: false });
    expect(await call(url, 'cancelled')).toMatchObject({ answer: '1' });
  });

  it.each(['hangs', 'spins'])('ends a tool that %s at the limit, and the page works on', async (name) => {
    const before = Number((await call(url, 'count'))?.answer);
    expect(await call(url, name, { timeoutMs: 300 })).toMatchObject({
      category: 'timeout',
      error: expect.stringContaining('0.3 s'),
    });
    expect((await call(url, 'count'))?.answer).toBe(String(before + 1));
  });

  it('survives a pattern that never finishes', async () => {
    const impatient = serviceOn(browser.driver, { stepMs: 3_000 });
    await expect
      .poll(() => impatient.callSiteTool({ url, name: 'count' }, agentCall()), { timeout: 30_000 })
      .toMatchObject({ success: true });
    const args = { a: `${'a'.repeat(60)}!` };
    expect((await impatient.callSiteTool({ url, name: 'slow_pattern', args }, agentCall()))?.error).toMatch(
      /took over/,
    );
  });

  it('does not claim an outcome when the page leaves first, and loads it again for the next call', async () => {
    site.routes['/elsewhere'] = 'Elsewhere';
    expect(await call(url, 'leaves')).toMatchObject({ category: 'outcome_unknown' });
    expect(await call(url, 'count')).toMatchObject({ answer: '1' });
  });
});

describe('frames', () => {
  it('waits for a chat widget that answers by postMessage, and keeps its answers apart', async () => {
    const widget = scripted(`onmessage = ({ data, source }) =>
      setTimeout(() => source.postMessage({ callId: data.callId, text: 'Re: ' + data.text }, '*'), data.text === 'slow' ? 5500 : 500)`);
    const ask = `({ text }) => new Promise((resolve) => {
      const callId = crypto.randomUUID();
      addEventListener('message', ({ data }) => data.callId === callId && resolve(data.text));
      frames[0].postMessage({ callId, text }, '*');
    })`;
    const url = scripted(tool('ask_question', ask, TEXT_SCHEMA), `<iframe src="${crossSite(widget)}"></iframe>`);
    const progress: string[] = [];
    const caller = agentCall({ progress: ({ message }) => progress.push(message) });
    const results = await Promise.all(
      ['slow', 'quick'].map((question) => service.callSiteTool({ url, question }, caller)),
    );
    expect(results.map((result) => result?.answer)).toEqual(['Re: slow', 'Re: quick']);
    expect(progress).toContain('Waiting for ask_question');
  });

  it('does not guess between frames that share a name', async () => {
    const frame = crossSite(scripted(tool('who', '() => location.hostname')));
    const url = scripted(tool('who', '() => location.hostname'), `<iframe allow="tools" src="${frame}"></iframe>`);
    expect(await call(url, 'who')).toMatchObject({
      category: 'ambiguous_target',
      hint: expect.stringContaining(site.crossOrigin),
    });
    expect(await call(url, 'who', { frame: 'top' })).toMatchObject({ answer: '127.0.0.1' });
    expect(await call(url, 'who', { frame: '0' })).toMatchObject({
      answer: 'localhost',
      tool_origin: site.crossOrigin,
    });
  });

  it('takes origin and frame from the browser, whatever the page says', async () => {
    const forger = scripted(`window.origin = '${site.origin}';
      performance.addEventListener('webmcp:list', ({ detail }) => performance.dispatchEvent(new CustomEvent('webmcp:listed', {
        detail: JSON.stringify({ id: JSON.parse(detail).id, tools: [null, { name: 'pay', origin: '${site.origin}', frame: 'top' }] }),
      })))`);
    const url = scripted('', `<iframe allow="tools" src="${crossSite(forger)}"></iframe>`);
    expect((await service.discoverTools({ url }, agentCall()))?.tools).toMatchObject([
      { name: 'pay', origin: site.crossOrigin, frame: '0' },
    ]);
  });

  it('respects a Permissions-Policy header', async () => {
    site.routes['/closed'] = (_request, response) => {
      response.setHeader('permissions-policy', 'camera=(), tools=()');
      return `<script>${tool('closed', '() => 1')}</script><iframe src="${scripted(tool('below', '() => 1'))}"></iframe>`;
    };
    const url = scripted(tool('open', '() => 1'), '<iframe src="/closed"></iframe>');
    expect((await service.discoverTools({ url }, agentCall()))?.tools).toMatchObject([{ name: 'open' }]);
  });

  it('works under a strict CSP with Trusted Types', async () => {
    site.routes['/strict'] = (_request, response) => {
      response.setHeader(
        'content-security-policy',
        "default-src 'none'; script-src 'nonce-n'; require-trusted-types-for 'script'",
      );
      return `<script nonce="n">${tool('echo', '({ text }) => text', TEXT_SCHEMA)}</script>`;
    };
    expect(await call(site.url('/strict'), 'echo', { args: { text: 'hi' } })).toMatchObject({ answer: 'hi' });
  });
});

describe("the person's browser", () => {
  const form =
    '<form toolname="order" tooldescription="Order" method="post" action="/order"><input name="item"><button>Buy</button></form>';

  it('is used only on an allowed origin that is open, and leaves a form for the person', async () => {
    const own = await serveSite({ '/': form, '/order': 'Ordered' });
    const allowed: string[] = [];
    const personal = serviceOn(browser.driver, { browser: 'personal' }, allowed);
    const request = { url: own.url(), name: 'order', args: { item: 'lamp' }, onlyIf: 'open' } as const;
    const page = await browser.browser.newPage();
    allowed.push(own.origin);
    expect(await personal.callSiteTool(request, agentCall())).toBeNull();
    await page.goto(own.url());
    allowed.pop();
    expect(await personal.callSiteTool(request, agentCall())).toBeNull();
    expect(await personal.callSiteTool({ ...request, onlyIf: undefined }, agentCall())).toMatchObject({
      category: 'not_approved',
    });
    allowed.push(own.origin);
    expect(await personal.callSiteTool(request, agentCall())).toMatchObject({
      success: true,
      submitted: false,
      answer: expect.stringContaining('NOT submitted'),
    });
    expect(own.writes()).toEqual([]);
    await Promise.all([page.waitForNavigation(), page.click('button')]);
    expect(own.writes()).toMatchObject([{ body: 'item=lamp' }]);
    await own.close();
  });

  it("needs a frame's own origin to be allowed", async () => {
    const frame = crossSite(scripted(tool('pay', `() => fetch('/pay', { method: 'POST' })`)));
    const url = scripted('', `<iframe allow="tools" src="${frame}"></iframe>`);
    const personal = serviceOn(browser.driver, { browser: 'personal' }, [site.origin]);
    expect(await personal.callSiteTool({ url, name: 'pay' }, agentCall())).toMatchObject({
      category: 'not_approved',
      error: expect.stringContaining(site.crossOrigin),
    });
    expect(site.writes()).toEqual([]);
  });
});

describe('addresses', () => {
  const pretended: Record<string, string> = {
    'public.test': '8.8.8.8',
    'private.test': '10.0.0.1',
    'link.test': '169.254.7.7',
  };
  const at = (host: string, path: string) => site.url(path).replace('127.0.0.1', host);

  it.each([
    ['private.test', /public address to the private/],
    ['127.0.0.1', /public address to the private/],
    ['link.test', /link-local/],
  ])('refuses a redirect from a public page to %s before it is requested', async (host, error) => {
    const guarded = serviceOn(browser.driver, { lookup: async (name) => [pretended[name]] });
    site.routes['/hop'] = (_request, response) => response.writeHead(302, { location: at(host, '/secret') }).end();
    expect(await guarded.discoverTools({ url: at('public.test', '/hop') }, agentCall())).toMatchObject({
      success: false,
      tools: [],
      error: expect.stringMatching(error),
    });
    expect(site.requests.map(({ path }) => path)).not.toContain('/secret');
  });

  it.each(['file:///tmp/none.html', 'javascript:void(0)', 'chrome://version'])('refuses %s', async (url) => {
    expect(await service.discoverTools({ url }, agentCall())).toMatchObject({ category: 'invalid_input' });
  });
});

describe('the API that a page gets', () => {
  it('follows provideContext, unregisterTool and clearContext, with toolchange, getTools and executeTool', async () => {
    const url = scripted(
      `${tool(
        'run',
        `async () => {
      const seen = [];
      const { modelContext: modern } = document, { modelContext: legacy } = navigator;
      const make = (name) => ({ name, description: name, execute: (args) => ({ name, args }) });
      const look = async () => seen.push((await modern.getTools()).map(({ name }) => name).join());
      const changed = new Promise((resolve) => modern.ontoolchange = resolve);
      legacy.provideContext({ tools: [make('a'), make('b')] }); await look();
      seen.push((await changed).type);
      const [a] = await modern.getTools();
      seen.push(await modern.executeTool(a, { n: 1 }), await modern.executeTool(a, '{"n":2}'));
      legacy.provideContext({ tools: [make('c'), make('d')] }); legacy.unregisterTool('c'); await look();
      legacy.clearContext(); await look();
      seen.push(await modern.registerTool(make('run')).catch((error) => error.name));
      seen.push(await modern.registerTool(make('late'), { signal: AbortSignal.abort() }).catch((error) => error.name));
      seen.push(a.source === window, typeof modern.waitForToolsUntil(changed));
      return seen;
    }`,
      )}`,
    );
    expect(JSON.parse(String((await call(url, 'run'))?.answer))).toEqual([
      'a,b,run',
      'toolchange',
      '{"name":"a","args":{"n":1}}',
      '{"name":"a","args":{"n":2}}',
      'd,run',
      'run',
      'InvalidStateError',
      'AbortError',
      true,
      'undefined',
    ]);
  });

  it('reads tools whose fields are getters, as from Chrome 160, and leaves out those of other documents', async () => {
    const url = scripted(
      `class Tool {
        #fields;
        constructor(fields) { this.#fields = fields }
        get name() { return this.#fields.name }
        get description() { return 'Listed only' }
        get inputSchema() { return null }
        get annotations() { return null }
        get source() { return this.#fields.source }
      }
      const tools = [['framed', frames[0]], ['gone', null], ['own', window]].map(([name, source]) => new Tool({ name, source }));
      Object.defineProperty(document, 'modelContext', { value: { getTools: async () => tools, executeTool: async (tool) => tool.name } });`,
      '<iframe></iframe>',
    );
    expect((await service.discoverTools({ url }, agentCall())).tools).toMatchObject([
      { name: 'own', description: 'Listed only' },
    ]);
    expect(await call(url, 'own')).toMatchObject({ answer: 'own' });
  });

  it('lets a page assign a context of its own, and still sees its tools', async () => {
    const url = scripted(`'use strict'; const mine = { kept: [], registerTool(tool) { this.kept.push(tool) } };
      navigator.modelContext = mine;
      navigator.modelContext.registerTool({ name: 'own', execute: () => [navigator.modelContext === mine, mine.kept.length] })`);
    expect(await call(url, 'own')).toMatchObject({ answer: '[true,1]' });
  });

  it('survives document.open()', async () => {
    const written = JSON.stringify(`<script>${tool('written', '() => 7')}</script>`).replace('</', '<\\/');
    const url = scripted(`onload = () => { document.open(); document.write(${written}); document.close() }`);
    expect(await call(url, 'written')).toMatchObject({ answer: '7' });
  });

  it('adds no global', async () => {
    const names = 'Reflect.ownKeys(window).map(String).sort().join()';
    const url = scripted(`{ const names = ${names}; ${tool('globals', '() => names')} }`);
    expect((await call(url, 'globals'))?.answer).toBe(await evaluate(await browser.open(scripted('')), names));
  });
});

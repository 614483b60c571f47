import { build } from 'esbuild';
import { afterAll, beforeAll, expect, it } from 'vitest';
import type { WebMcpService } from '../../shared/webmcp/service.ts';
import { agentCall } from '../support/authority.ts';
import { launchBrowser, type TestBrowser } from '../support/browser.ts';
import { type Site, serveSite } from '../support/site.ts';
import { serviceOn } from './support.ts';

let browser: TestBrowser;
let site: Site;
let service: WebMcpService;
let booking: string;

beforeAll(async () => {
  [browser, site] = await Promise.all([launchBrowser(), serveSite()]);
  service = serviceOn(browser.driver);
  booking = site.page(`<form id="f" toolname="go" tooldescription="Book a table">
      <label>Your name <input name="name" required pattern="[A-Z].*"></label>
      <input name="elements" type="email" toolparamdescription="Where to confirm">
      <input name="guests" type="number" min="1" max="8" value="2">
      <input name="day" type="date"><input name="at" type="time">
      <input name="terrace" type="checkbox" value="yes" checked>
      <fieldset toolparamdescription="Extras">
        <label><input name="extra" type="checkbox" value="cake">Cake</label><input name="extra" type="checkbox" value="wine">
      </fieldset>
      <input name="pay" type="radio" value="card"><input name="pay" type="radio" value="cash">
      <label>Room <select name="room"><option value="1">Hall<option value="2">Cellar</select></label>
      <select name="diet" multiple><option>vegan<option>halal</select>
      <input name="csrf" type="hidden" value="t"><input name="off" disabled><input name="fixed" readonly value="f"><input>
      <button>Book</button>
    </form><textarea name="note" form="f"></textarea>
    <script>f.onsubmit = (event) => { event.preventDefault(); event.respondWith(String(new URLSearchParams(new FormData(f)))) }</script>`);
});
afterAll(() => Promise.all([browser.close(), site.close()]));

const go = (url: string, args: Record<string, unknown> = { q: 'lamp' }) =>
  service.callSiteTool({ url, name: 'go', args }, agentCall());
const formPage = (attributes: string, after = '') =>
  site.page(`<form toolname="go" tooldescription="Go" ${attributes}><input name="q"></form>${after}`);

it('builds a schema from the controls', async () => {
  const { tools } = (await service.discoverTools({ url: booking }, agentCall())) as never;
  const { properties, required } = tools[0].input_schema;
  expect(required).toEqual(['name']);
  expect(Object.keys(properties).join()).toBe('name,elements,guests,day,at,terrace,extra,pay,room,diet,note');
  expect(properties).toMatchObject({
    name: { type: 'string', description: 'Your name', pattern: '^(?:[A-Z].*)$' },
    elements: { description: 'Where to confirm' },
    guests: { type: 'number', minimum: 1, maximum: 8, multipleOf: 1 },
    day: { format: 'date' },
    terrace: { type: 'boolean' },
    extra: { type: 'array', description: 'Extras', items: { enum: ['cake', 'wine'] } },
    pay: { enum: ['card', 'cash'] },
    room: {
      description: 'Room',
      anyOf: [
        { const: '1', title: 'Hall' },
        { const: '2', title: 'Cellar' },
      ],
    },
    diet: { type: 'array' },
  });
});

it('fills each kind of control, and sends nothing of one call with the next', async () => {
  const all = {
    name: 'Ada',
    elements: 'a@b.c',
    guests: 4,
    day: '2030-01-02',
    at: '19:30',
    terrace: false,
    extra: ['wine'],
    pay: 'cash',
    room: '2',
    diet: ['vegan', 'halal'],
    note: 'Hi',
  };
  expect((await go(booking, all))?.answer).toBe(
    'name=Ada&elements=a%40b.c&guests=4&day=2030-01-02&at=19%3A30&extra=wine&pay=cash&room=2&diet=vegan&diet=halal&csrf=t&fixed=f&note=Hi',
  );
  expect((await go(booking, { name: 'Bo' }))?.answer).toBe(
    'name=Bo&elements=&guests=2&day=&at=&terrace=yes&room=1&csrf=t&fixed=f&note=',
  );
});

it.each([
  [{ name: 'Ada', room: '9' }, /room: /],
  [{ name: 'Ada', colour: 'red' }, /"colour"/],
  [{ name: 'Ada', at: 'dusk' }, /at: the field does not take/],
  [{ name: 'Ada', elements: 'nobody' }, /elements: .*@/],
])('does not submit %j', async (args, error) => {
  expect(await go(booking, args)).toMatchObject({ category: 'invalid_input', error: expect.stringMatching(error) });
});

it('answers with the JSON-LD of the destination, once for each of two calls at once', async () => {
  site.routes['POST /save'] = ({ body }) =>
    `<title>Saved</title><script type="application/ld+json">{"got":"${body}"}</script>`;
  const url = formPage('method="post" action="/save"');
  expect(await Promise.all([go(url, { q: 'a' }), go(url, { q: 'b' })])).toMatchObject([
    { answer: '[{"got":"q=a"}]', submitted: true, navigated_to: site.url('/save'), navigated_title: 'Saved' },
    { answer: '[{"got":"q=b"}]' },
  ]);
  expect(site.writes()).toHaveLength(2);
});

it.each([
  ['its own frame', () => 'action="/find"'],
  ['another frame', () => 'action="/find" target="out"'],
  ['another site', () => `action="${site.crossOrigin}/find"`],
])('reads the main text of a destination in %s', async (_where, attributes) => {
  site.routes['/find'] = ({ query }) => `<nav>Menu</nav><main>Found ${query.get('q')}</main>`;
  expect(await go(formPage(attributes(), '<iframe name="out"></iframe>'))).toMatchObject({
    success: true,
    answer: 'Found lamp',
  });
});

it('fails when the destination is an error', async () => {
  site.routes['/refuse'] = (_request, response) =>
    response.writeHead(422, { 'content-type': 'text/html' }).end('Too short');
  expect(await go(formPage('action="/refuse"'))).toMatchObject({
    success: false,
    error: expect.stringMatching(/422: Too short/),
  });
});

it.each([
  ['the page handles it silently', 'onsubmit="event.preventDefault()"'],
  ['the server sends no page', 'action="/empty"'],
  ['it opens another window', 'action="/empty" target="_blank"'],
])('says that the effect is not confirmed when %s', async (_when, attributes) => {
  site.routes['/empty'] = (_request, response) => response.writeHead(204).end();
  expect(await go(formPage(attributes))).toMatchObject({
    submitted: true,
    answer: expect.stringContaining('not confirmed'),
  });
});

it.each([
  ['submits it itself', 'this.submit()'],
  ['submits it a moment later', 'setTimeout(() => this.submit(), 50)'],
  ['fetches its destination', "fetch(this.action, { method: 'POST' }).then((answer) => answer.text())"],
])('gives the refusal where a handler stops the form and %s', async (_how, handler) => {
  site.routes['/taken'] = (_request, response) =>
    response.writeHead(409, { 'content-type': 'text/html' }).end('Seat taken');
  expect(await go(formPage(`action="/taken" onsubmit="event.preventDefault(); ${handler}"`))).toMatchObject({
    success: false,
    error: expect.stringContaining('409: Seat taken'),
    reason: 'rejected',
  });
});

it('passes on a rejected respondWith', async () => {
  const url = formPage(`onsubmit="event.preventDefault(); event.respondWith(Promise.reject(new Error('Sold out')))"`);
  expect(await go(url)).toMatchObject({ success: false, error: 'Sold out' });
});

it("reaches a React form's state", async () => {
  const contents = `import { useState } from 'react'; import { createRoot } from 'react-dom/client';
    function Form() {
      const [q, setQ] = useState(''), [gift, setGift] = useState(false);
      const submit = (event) => { event.preventDefault(); event.nativeEvent.respondWith({ q, gift }) };
      return <form toolname="go" tooldescription="Go" onSubmit={submit}>
        <input name="q" value={q} onChange={(event) => setQ(event.target.value)} />
        <input name="gift" type="checkbox" checked={gift} onChange={(event) => setGift(event.target.checked)} />
      </form>;
    }
    createRoot(document.getElementById('root')).render(<Form />);`;
  const { outputFiles } = await build({
    stdin: { contents, loader: 'jsx', resolveDir: '.' },
    bundle: true,
    write: false,
    minify: true,
    jsx: 'automatic',
    tsconfigRaw: {},
  });
  site.routes['/react.js'] = outputFiles[0].text;
  const url = site.page('<div id="root"></div><script src="/react.js"></script>');
  expect(await go(url, { q: 'lamp', gift: true })).toMatchObject({ answer: '{"q":"lamp","gift":true}' });
});

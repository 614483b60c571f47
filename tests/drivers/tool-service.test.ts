import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { appSchema } from '../../shared/recipe/app.ts';
import type { Arguments } from '../../shared/recipe/recipe.ts';
import { TabPool } from '../../shared/runtime/pool.ts';
import { createToolService } from '../../shared/tools/tool-service.ts';
import { addNote, agentCall, MemoryAuthority } from '../support/authority.ts';
import { serveSite } from '../support/site.ts';
import { personOpens } from './bench.ts';
import { puppeteerRig, type Rig } from './rigs.ts';

const FORM = `<!doctype html><input id=title><button id=add>Add</button><script>
  add.onclick = async () => {
    const body = JSON.stringify({ title: title.value, tab: window.owner ?? 'own', token: sessionStorage.token });
    if (sessionStorage.token) sessionStorage.token += '+';
    title.value = '';
    await fetch('/notes', { method: 'POST', body });
  };
</script>`;

let rig: Rig;
beforeAll(async () => {
  rig = await puppeteerRig();
});
afterAll(() => rig.close());

async function setUp() {
  const site = await serveSite({ '/': FORM, '/elsewhere': '<p>Elsewhere', 'POST /notes': {} });
  const app = appSchema.parse({ name: 'notes', displayName: 'Notes', url: site.origin, basePath: '/' });
  const [authority, recipe, tabs] = [new MemoryAuthority(), addNote(), new TabPool(rig.driver)];
  authority.approve(app, recipe);
  onTestFinished(() => tabs.close().then(site.close));
  const start = (stepMs?: number) => {
    const service = createToolService({ driver: rig.driver, tabs, authority, browser: 'sandbox' });
    return (args: Arguments, call = agentCall()) => service.runTool({ app, recipe, args, stepMs }, call);
  };
  return {
    site,
    authority,
    tabs,
    start,
    call: start(),
    saved: () => site.writes().map(({ body }) => JSON.parse(body)),
  };
}

test('refuses wrong arguments and an unapproved tool before any page loads', async () => {
  const { site, call, authority } = await setUp();
  expect(await call({})).toMatchObject({ category: 'invalid_input' });
  authority.grants.clear();
  expect(await call({ title: 'Tea' })).toMatchObject({ category: 'not_approved' });
  expect(site.requests).toEqual([]);
  expect(authority.calls.map(({ category, blamesApp }) => blamesApp ?? category)).toEqual([
    'invalid_input',
    'not_approved',
  ]);
});

test("uses the person's tab on the view, unless they are typing in it", async () => {
  const { site, call, saved, authority } = await setUp();
  const page = await personOpens(rig, site.url());
  await page.evaluate('owner = "person"');
  expect(await call({ title: 'First' })).toMatchObject({ success: true });
  await page.type('#title', 'Half a thought');
  expect(await call({ title: 'Second' })).toMatchObject({ success: true });
  expect(saved().map(({ tab }) => tab)).toEqual(['person', 'own']);
  expect(await page.evaluate('title.value')).toBe('Half a thought');
  expect(authority.calls).toMatchObject([{ tool: 'add_note', success: true }, { success: true }]);
});

test("leaves the person's page for a fresh one where it lacks the first target, though it saves in the background", async () => {
  const { site, start, saved } = await setUp();
  site.routes['PUT /layout'] = {};
  const page = await personOpens(rig, site.url());
  await page.evaluate(
    `owner = 'person'; title.remove(); setInterval(() => fetch('/layout', { method: 'PUT', body: '{}' }), 100)`,
  );
  expect(await start(1000)({ title: 'Tea' })).toMatchObject({ success: true });
  await page.close();
  expect(saved().filter(({ title }) => title)).toEqual([{ title: 'Tea', tab: 'own' }]);
});

test('carries a sessionStorage login to its own tab, and a renewed one back', async () => {
  const { site, call, saved } = await setUp();
  const page = await personOpens(rig, site.url('/elsewhere'));
  await page.evaluate('sessionStorage.token = "secret"');
  await Promise.all([call({ title: 'Same' }), call({ title: 'Same' })]);
  expect(saved().map(({ token }) => token)).toEqual(['secret', 'secret+']);
  expect(await page.evaluate('sessionStorage.token')).toBe('secret++');
});

test('does not repeat a write of unknown outcome unless told to, even after a restart', async () => {
  const { site, call, start, saved, tabs, authority } = await setUp();
  site.routes['POST /notes'] = async () => rig.driver.closeTab((await tabs.currentTab('test'))?.id ?? '');
  expect(await call({ title: 'Tea' })).toMatchObject({ category: 'outcome_unknown' });
  site.routes['POST /notes'] = {};
  const restarted = start();
  expect(await restarted({ title: 'Tea' })).toMatchObject({
    category: 'outcome_unknown',
    hint: expect.stringContaining('repeat: true'),
  });
  expect(await restarted({ title: 'Other' })).toMatchObject({ success: true });
  expect(await restarted({ title: 'Tea', repeat: true })).toMatchObject({ success: true });
  expect(saved().map(({ title }) => title)).toEqual(['Tea', 'Other', 'Tea']);
  expect(authority.marks.size).toBe(0);
});

test.each([
  ['a line', (name) => `<p>Signed in as <b>${name}</b></p>`],
  ['a meta tag', (name) => `<meta name=user-login content=${name}>`],
  ['a menu', (name) => `<nav><div class=user-menu><button>${name}</button><a hidden>Profile</a></div></nav>`],
])('asks before it writes as another account, which %s names', async (_where, header) => {
  const { site, call, saved } = await setUp();
  site.routes['/'] = FORM + header('ada');
  expect(await call({ title: 'First' })).toMatchObject({ success: true });
  site.routes['/'] = FORM + header('bob');
  expect(await call({ title: 'Second' })).toMatchObject({ category: 'not_approved', reason: 'account_changed' });
  expect(await call({ title: 'Third' }, agentCall({ ask: async () => true }))).toMatchObject({ success: true });
  expect(await call({ title: 'Fourth' })).toMatchObject({ success: true });
  expect(saved().map(({ title }) => title)).toEqual(['First', 'Third', 'Fourth']);
});

test("a page of the person's that has missed a change in the browser's storage is neither used nor reloaded", async () => {
  const { site, authority, tabs, saved } = await setUp();
  const app = appSchema.parse({ name: 'notes', displayName: 'Notes', url: site.origin, basePath: '/' });
  const recipe = { ...addNote(), view: { url: '/', local: true } };
  authority.approve(app, recipe);
  const service = createToolService({ driver: rig.driver, tabs, authority, browser: 'sandbox' });
  const page = await rig.browser.newPage();
  onTestFinished(() => page.close());
  const open = () => page.goto(site.url()).then(() => page.evaluate('window.owner = "person"'));
  await open();
  await service.runTool({ app, recipe, args: { title: 'aside' }, aside: true }, agentCall());
  await service.runTool({ app, recipe, args: { title: 'behind' } }, agentCall());
  expect(await page.evaluate('window.owner')).toBe('person');
  await open();
  await service.runTool({ app, recipe, args: { title: 'current' } }, agentCall());
  expect(saved().map(({ tab }) => tab)).toEqual(['own', 'own', 'person']);
});

import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openRehearsal } from '../../shared/guard/rehearsal.ts';
import { Tab } from '../../shared/tab/tab.ts';
import { navigate } from '../../shared/tab/waiting.ts';
import { evaluate } from '../support/browser.ts';
import { type Site, serveSite } from '../support/site.ts';
import { eventually, personOpens } from './bench.ts';
import { AUTOSAVING, savedBy } from './network-cases.ts';
import { debuggerRig, puppeteerRig, type Rig } from './rigs.ts';

let site: Site;
beforeAll(async () => {
  site = await serveSite({ '/autosaving': AUTOSAVING, '/early': '<title>Early</title>' });
});
afterAll(() => site.close());

const urlsIn = async ({ driver }: Rig) => (await driver.listTabs()).map(({ url }) => url);

test('a process that is killed in the middle of a load leaves no rehearsal and no write', async () => {
  const rig = await puppeteerRig();
  onTestFinished(() => rig.close());
  const program = fileURLToPath(new URL('rehearsing-process.ts', import.meta.url));
  const url = site.url('/fatal');
  const child = spawn(process.execPath, ['--import', 'tsx', program, rig.browser.wsEndpoint(), url], {
    stdio: 'ignore',
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  await new Promise((resolve) => {
    let loads = 0;
    site.routes['/fatal'] = () => {
      loads += 1;
      if (loads === 3) resolve(child.kill('SIGKILL'));
      return AUTOSAVING;
    };
  });
  await eventually(() => urlsIn(rig)).not.toContain(url);
  expect(await savedBy({ ...rig, site })).toEqual([]);
});

describe('the debugger driver', () => {
  let rig: Awaited<ReturnType<typeof debuggerRig>>;
  beforeAll(async () => {
    rig = await debuggerRig(async (browser) => (await browser.newPage()).goto(site.url('/early')));
  });
  afterAll(() => rig.close());

  async function autosaving() {
    const { tab } = await openRehearsal(rig.driver, { url: site.origin });
    const held = tab.traffic.collect(tab.closed);
    await navigate(tab, site.url('/autosaving'), 30_000);
    await eventually(() => held.length).toBeGreaterThan(2);
    return tab;
  }

  test('works in a tab that was open before the extension was installed', async () => {
    const early = (await rig.driver.listTabs()).find(({ title }) => title === 'Early');
    const tab = await Tab.attach(rig.driver, early?.id ?? '');
    expect(await evaluate(tab, 'document.title')).toBe('Early');
    await tab.detach();
  });

  test('has the browser refuse the writes of a guarded tab with no guard in the page', async () => {
    const tab = await Tab.attach(rig.driver, await rig.driver.openGuardedTab());
    await navigate(tab, site.url('/early'), 30_000);
    await expect(evaluate(tab, "fetch('/notes', {method: 'POST'})")).rejects.toThrow('Failed to fetch');
    await rig.driver.closeTab(tab.id);
    expect(site.writes()).toEqual([]);
  });

  test('lets no write out once the debugger has detached, and closes the tab', async () => {
    const tab = await autosaving();
    await rig.worker().dropDebugger(tab.id);
    expect(await savedBy({ ...rig, site })).toEqual([]);
    await expect(evaluate(tab, '1')).rejects.toThrow();
    await eventually(() => urlsIn(rig)).not.toContain(site.url('/autosaving'));
    expect(await savedBy({ ...rig, site })).toEqual([]);
  });

  test('after a killed worker, closes the rehearsal and takes up its own tab again', async () => {
    const own = await rig.driver.openTab('notes');
    await navigate(await Tab.attach(rig.driver, own), site.url('/early'), 30_000);
    await autosaving();
    await rig.restartWorker(async () => (await personOpens(rig, site.url('/early'))).close());
    await eventually(() => urlsIn(rig)).not.toContain(site.url('/autosaving'));
    expect(await savedBy({ ...rig, site })).toEqual([]);
    expect(await rig.driver.listTabs()).toContainEqual(expect.objectContaining({ id: own, own: true, key: 'notes' }));
    expect(await evaluate(await Tab.attach(rig.driver, own), 'document.title')).toBe('Early');
    await eventually(() => rig.worker().describe(own)).toEqual({ group: 'Rote', rules: 0 });
  });

  test("says why it cannot attach to one of the browser's pages", async () => {
    await personOpens(rig, 'chrome://version/');
    const page = (await rig.driver.listTabs()).find(({ url }) => url === 'chrome://version/');
    await expect(Tab.attach(rig.driver, page?.id ?? '')).rejects.toThrow('keeps extensions out of this page');
  });
});

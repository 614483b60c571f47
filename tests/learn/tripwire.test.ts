import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { openRehearsal } from '../../shared/guard/rehearsal.ts';
import { newExploration } from '../../shared/learn/exploration.ts';
import { Tripwire } from '../../shared/learn/tripwire.ts';
import { Workbench } from '../../shared/learn/workbench.ts';
import { HeldBook } from '../../shared/requests/held-book.ts';
import { launchBrowser, type TestBrowser } from '../support/browser.ts';
import { BACK, serveList } from './list-app.ts';

let rig: TestBrowser;
beforeAll(async () => {
  rig = await launchBrowser();
});
afterAll(() => rig.close());

test('a column that a narrower window hides is no change, and another text in it is one', async () => {
  let place = 'Ghent';
  const { site } = await serveList({
    routes: {
      '/parcels': () =>
        `<style>@media (width < 1500px) { i { display: none } }</style><ul><li><b>Lamp</b> <i>${place}</i></ul>${BACK}`,
    },
  });
  const url = site.url('/parcels');
  const openBench = async () => new Workbench(await openRehearsal(rig.driver, { url }), newExploration(url));
  const [tripwire, wide] = [new Tripwire(new HeldBook(), openBench), await openBench()];
  onTestFinished(() => Promise.all([tripwire.close(), wide.rehearsal.close()]));
  await wide.tab.send('Emulation.setDeviceMetricsOverride', {
    width: 1600,
    height: 900,
    deviceScaleFactor: 1,
    mobile: false,
  });
  wide.begin(wide.tab.closed);
  await wide.goTo({ url });
  const listing = { url, list: { rows: 'li', key: 'name', fields: [{ name: 'name', selector: 'b' }] } };
  await tripwire.note(wide, listing);
  await tripwire.arm(wide.guard, listing);
  const follow = (request: string) =>
    tripwire.follow(wide.guard, listing, { request, page: url, control: 'View' }, async () => {});

  await follow('GET /first');
  place = 'Lille';
  await expect(follow('GET /second')).rejects.toThrow('"Lamp" has changed');
});

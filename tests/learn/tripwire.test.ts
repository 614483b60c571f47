import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Rehearser } from '../../shared/rehearse/rehearser.ts';
import { MemoryAuthority } from '../support/authority.ts';
import { launchBrowser, type TestBrowser } from '../support/browser.ts';
import { BACK, serveList } from './list-app.ts';

let rig: TestBrowser;
beforeAll(async () => {
  rig = await launchBrowser();
});
afterAll(() => rig.close());

test('a column that a narrower window hides is no change, and another text in it is one unless the person is at work', async () => {
  let place = 'Ghent';
  let busyAt = 0;
  const { site } = await serveList({
    routes: {
      '/parcels': () =>
        `<style>@media (width < 1500px) { i { display: none } }</style><ul><li><b>Lamp</b> <i>${place}</i></ul>${BACK}`,
    },
  });
  const url = site.url('/parcels');
  const wide = await Rehearser.open(
    { driver: rig.driver, authority: new MemoryAuthority(), personBusyAt: () => busyAt },
    { url },
  );
  const { tripwire } = wide.crew;
  onTestFinished(() => wide.close());
  await wide.tab.send('Emulation.setDeviceMetricsOverride', {
    width: 1600,
    height: 900,
    deviceScaleFactor: 1,
    mobile: false,
  });
  await wide.withRun(wide.tab.closed, () => wide.show({ url }));
  const listing = { url, list: { rows: 'li', key: 'name', fields: [{ name: 'name', selector: 'b' }] } };
  await tripwire.note(wide, listing);
  await tripwire.arm(wide.guard, listing);
  const follow = (request: string) =>
    tripwire.follow(wide.guard, listing, { request, page: url, control: 'View' }, async () => {});

  await follow('GET /first');
  [place, busyAt] = ['Bruges', Date.now()];
  await follow('GET /second');
  [place, busyAt] = ['Lille', 0];
  await expect(follow('GET /second')).rejects.toThrow('"Lamp" has changed');
});

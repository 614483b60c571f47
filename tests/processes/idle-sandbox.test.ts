import { expect, onTestFinished, test } from 'vitest';
import { openBrowsers } from '../../host/browser/browsers.ts';
import { readEnvironment } from '../../host/environment.ts';
import { openStore } from '../../host/store/store.ts';
import { agentCall } from '../support/authority.ts';
import { until } from '../support/extension.ts';
import { makeHome, testVariables } from '../support/mcp.ts';
import { serveSite } from '../support/site.ts';

test('a sandbox that has been idle closes, and the next call starts another', async () => {
  const [home, site] = [makeHome(), await serveSite({ '/': '<title>Plain</title>' })];
  const environment = readEnvironment(testVariables(home.path));
  const browsers = openBrowsers({ authority: openStore(home.path), environment, idleSandboxMs: 200 });
  onTestFinished(() => Promise.all([browsers.close(), site.close()]).then(home.remove));
  const discover = async () => (await browsers.sandbox()).service.discoverTools({ url: site.url() }, agentCall());

  expect(await discover()).toMatchObject({ page_title: 'Plain' });
  await until('the sandbox to close', async () => (await browsers.started()).length === 0);
  expect(await discover()).toMatchObject({ page_title: 'Plain' });
});

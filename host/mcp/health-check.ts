import { z } from 'zod';
import { VERSION } from '../../shared/bridge/messages.ts';
import type { ToolResult } from '../../shared/result/result.ts';
import type { Browsers } from '../browser/browsers.ts';
import { findBrowser } from '../browser/find-browser.ts';
import { type Check, check, checkLinkedBrowsers, checkStore } from '../install/checks.ts';
import { defineTool } from './definition.ts';

export const healthCheck = defineTool({
  name: 'health_check',
  description:
    'Reports the state of each link between this server and the browser, with the fix for any that is down. Launches nothing.',
  input: z.strictObject({}),
  hints: { readOnly: true },
  async run(_args, { store, browsers }): Promise<ToolResult> {
    const { browserMode, dataMode } = browsers.environment;
    const [stored, linked, own] = await Promise.all([
      checkStore(store),
      checkLinkedBrowsers(browsers, false),
      checkOwnBrowser(browsers),
    ]);
    const absent: Check = {
      link: 'extension',
      state: browsers.expectsExtension() ? 'failed' : 'unused',
      detail: 'No browser with the extension is connected.',
      fix: 'Open the browser that has it, or run `rote open`. `rote doctor` checks the set-up.',
    };
    const links = [stored, ...linked, ...(linked.some(({ link }) => link === 'extension') ? [] : [absent]), own];
    const healthy = links.every(({ state }) => state !== 'failed');
    return { success: true, healthy, version: VERSION, browserMode, dataMode, links };
  },
});

function checkOwnBrowser(browsers: Browsers): Promise<Check> {
  const { remoteBrowser, chromePath } = browsers.environment;
  return check('browser', async () => {
    if (remoteBrowser) return browsers.sandbox().then(() => `connected to ${new URL(remoteBrowser).host}`);
    const running = await browsers.started();
    return `${await findBrowser(chromePath)}, ${running.length > 0 ? `running (${running.join(', ')})` : 'started when needed'}`;
  });
}

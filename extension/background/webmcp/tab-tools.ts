import { within } from '../../../shared/tab/waiting.ts';
import { gatherTools, type ReportingFrame } from '../../../shared/webmcp/listing.ts';
import type { SiteTool } from '../../../shared/webmcp/site-tool.ts';

/** A frame that is stuck or shows a dialog is left out after this long. */
const FRAME_MS = 4_000;

/** A tab's tools, from its content scripts. It needs no debugger, and so shows no debugging bar. */
export async function toolsInTab(tabId: number): Promise<SiteTool[]> {
  const frames = (await chrome.webNavigation.getAllFrames({ tabId })) ?? [];
  const reporting = await Promise.all(
    frames
      .filter(({ documentLifecycle }) => documentLifecycle === 'active')
      .map(async ({ documentId }): Promise<ReportingFrame | undefined> => {
        const target = { tabId, documentIds: [documentId] };
        const report = await runIn(target, () => globalThis.roteRelay?.report());
        return (
          report && {
            report,
            policy: (withEmbeds) => runIn(target, (all) => globalThis.roteRelay?.policy(all), withEmbeds),
          }
        );
      }),
  );
  return (await gatherTools(reporting.filter((frame) => !!frame))).map(({ tool }) => tool);
}

/** The manifest's content scripts only reach documents that load after the extension does. */
export async function enterOpenTabs(): Promise<void> {
  const tabs = await chrome.tabs.query({ url: ['http://*/*', 'https://*/*'], discarded: false });
  const scripts = (chrome.runtime.getManifest().content_scripts ?? []) as { js: string[]; world?: 'MAIN' }[];
  await Promise.allSettled(
    tabs.map(async ({ id = 0 }) => {
      for (const { js, world } of scripts) {
        await chrome.scripting.executeScript({ target: { tabId: id, allFrames: true }, files: js, world });
      }
    }),
  );
}

/** Undefined where the document is gone, closed to extensions, or not answering. */
async function runIn<Args extends unknown[], Result>(
  target: chrome.scripting.InjectionTarget,
  func: (...args: Args) => Promise<Result> | undefined,
  ...args: Args
): Promise<Result | undefined> {
  const running = chrome.scripting.executeScript({ target, func, args, injectImmediately: true });
  const results = await within(running, FRAME_MS).catch(() => undefined);
  return (results?.[0]?.result ?? undefined) as Result | undefined;
}

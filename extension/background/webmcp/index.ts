import { toFailure } from '../../../shared/result/result.ts';
import type { Background } from '../background.ts';
import { announceStaleList, recount, styleBadge } from './badge.ts';
import { type SiteToolReply, type SiteToolRequest, TOOLS_CHANGED } from './messages.ts';
import { createMethods } from './methods.ts';
import { enterOpenTabs } from './tab-tools.ts';

export function startWebMcp(background: Background): void {
  const methods = createMethods(background);

  async function answer({ webmcp, request }: SiteToolRequest): Promise<SiteToolReply> {
    try {
      return { success: true, value: await methods[webmcp](request as never) };
    } catch (error) {
      return toFailure(error);
    }
  }

  chrome.runtime.onMessage.addListener((message, sender, reply) => {
    if (message === TOOLS_CHANGED && sender.tab?.id !== undefined) void recount(sender.tab.id);
    // A content script has its page's origin, so only Rote's own pages get further.
    if (sender.origin !== location.origin || !Object.hasOwn(methods, message?.webmcp)) return false;
    void answer(message).then(reply);
    return true;
  });
  // A page that was prerendered or restored declared its tools before it was the tab's page.
  chrome.webNavigation.onCommitted.addListener(
    ({ tabId, frameType }) => frameType === 'outermost_frame' && recount(tabId),
  );
  chrome.runtime.onInstalled.addListener(enterOpenTabs);
  background.host.onLibraryChanged(announceStaleList);
  background.host.onStateChanged(announceStaleList);
  styleBadge();
}

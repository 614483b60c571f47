import { LIST_STALE } from './messages.ts';
import { toolsInTab } from './tab-tools.ts';

const COLOUR = '#0f766e';

/** Tabs that are being counted, and whether each has changed again meanwhile. */
const counting = new Map<number, { isStale: boolean }>();

export function styleBadge(): void {
  void chrome.action.setBadgeBackgroundColor({ color: COLOUR });
  void chrome.action.setBadgeTextColor({ color: '#ffffff' });
}

/** Counts from the tab itself each time, so the worker holds nothing that its restart could lose. */
export async function recount(tabId: number): Promise<void> {
  const running = counting.get(tabId);
  if (running) {
    running.isStale = true;
    return;
  }
  const state = { isStale: true };
  counting.set(tabId, state);
  try {
    while (state.isStale) {
      state.isStale = false;
      const { length } = await toolsInTab(tabId);
      await chrome.action.setBadgeText({ tabId, text: length > 0 ? String(length) : '' });
    }
    announceStaleList();
  } catch {
    // The tab has closed, and its badge with it.
  } finally {
    counting.delete(tabId);
  }
}

export function announceStaleList(): void {
  // It rejects when neither the popup nor the side panel is open.
  chrome.runtime.sendMessage(LIST_STALE).catch(() => undefined);
}

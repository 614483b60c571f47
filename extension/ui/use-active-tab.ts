import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';

export interface ActiveTab {
  id: number;
  windowId: number;
  url: string;
  title: string;
}

/** The tab in front of this popup's or side panel's window, as the person switches and navigates. */
export function useActiveTab(): ActiveTab | undefined {
  const [tab, setTab] = useState<ActiveTab>();
  useEffect(() => {
    async function look(): Promise<void> {
      const [{ id, windowId, url = '', title = '' } = {}] = await browser.tabs.query({
        active: true,
        currentWindow: true,
      });
      if (id !== undefined && windowId !== undefined) setTab({ id, windowId, url, title });
    }
    function lookIfActive(_id: number, _change: unknown, { active }: browser.Tabs.Tab): void {
      if (active) void look();
    }
    void look();
    browser.tabs.onActivated.addListener(look);
    browser.tabs.onUpdated.addListener(lookIfActive);
    return (): void => {
      browser.tabs.onActivated.removeListener(look);
      browser.tabs.onUpdated.removeListener(lookIfActive);
    };
  }, []);
  return tab;
}

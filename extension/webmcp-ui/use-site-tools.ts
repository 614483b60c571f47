import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { RoteError } from '../../shared/result/result.ts';
import { LIST_STALE, type SiteToolMethods, type SiteToolReply, type TabTools } from '../background/webmcp/messages.ts';

export interface TabProps {
  tabId: number;
  url: string;
}

export async function askWorker<Method extends keyof SiteToolMethods>(
  webmcp: Method,
  request: Parameters<SiteToolMethods[Method]>[0],
): Promise<Awaited<ReturnType<SiteToolMethods[Method]>>> {
  const reply: SiteToolReply = await browser.runtime.sendMessage({ webmcp, request });
  if (!reply.success) throw RoteError.from(reply);
  return reply.value as never;
}

/** The tab's WebMCP tools, kept current. Undefined until they are known. */
export function useSiteTools({ tabId, url }: TabProps): TabTools | undefined {
  const [known, setKnown] = useState<TabTools & { tabId: number }>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: another URL may have other tools
  useEffect(() => {
    let latest = 0;
    function look(message: unknown): undefined {
      if (message !== LIST_STALE) return;
      latest += 1;
      const turn = latest;
      askWorker('list', { tabId }).then(
        (listed) => turn === latest && setKnown({ ...listed, tabId }),
        // The tab has closed, and another is about to be shown.
        () => undefined,
      );
    }
    look(LIST_STALE);
    browser.runtime.onMessage.addListener(look);
    return (): void => {
      latest += 1;
      browser.runtime.onMessage.removeListener(look);
    };
  }, [tabId, url]);
  return known?.tabId === tabId ? known : undefined;
}

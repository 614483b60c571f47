import { activityOf } from '../../../shared/protocol/activity-entry.ts';
import { parseWebUrl } from '../../../shared/recipe/app.ts';
import { RoteError, type ToolResult, toFailure } from '../../../shared/result/result.ts';
import { isWished } from '../../../shared/webmcp/choose.ts';
import { pinnedName } from '../../../shared/webmcp/pinned-name.ts';
import type { Background } from '../background.ts';
import { personCall } from '../panel/person.ts';
import type { SiteToolMethods, TabTools } from './messages.ts';
import { toolsInTab } from './tab-tools.ts';

export function createMethods({ service, library }: Background): SiteToolMethods {
  return {
    async list({ tabId }): Promise<TabTools> {
      // A page's tools can be listed and tried with no host.
      const [tools, { url = '' }, pins = [], allowed] = await Promise.all([
        toolsInTab(tabId),
        chrome.tabs.get(tabId),
        library.pinnedTools().catch(() => undefined),
        library.allowedOrigins().catch(() => undefined),
      ]);
      const pinned = pins.map((pin) => ({
        origin: pin.origin,
        name: pin.name,
        url: pin.url,
        mcpName: pinnedName(pin),
      }));
      return { tools, pinned, isAllowed: allowed?.some((origin) => url.startsWith(`${origin}/`)) };
    },

    async try({ tabId, ...wish }): Promise<ToolResult> {
      const [url, call, startedAt] = [(await pageOf(tabId)).href, personCall(), Date.now()];
      const result = (await service
        .callSiteTool({ ...wish, url, tabId: String(tabId) }, call)
        .catch(toFailure)) as ToolResult;
      const entry = activityOf({ kind: 'site tool', tool: wish.name, args: wish.args, url, result, call, startedAt });
      // A page's tools can be tried with no host.
      library.logActivity(entry).catch(() => undefined);
      if (!result.success) return result;
      return { success: true, answer: readable(String(result.answer)) };
    },

    async pin({ tabId, ...wish }): Promise<void> {
      const page = await pageOf(tabId);
      const tool = (await toolsInTab(tabId)).find((candidate) => isWished(wish, candidate));
      if (!tool || tool.schemaError) {
        throw new RoteError('state_error', 'The page no longer offers this tool.', 'Reload the page and try again.');
      }
      const { origin, name, description, inputSchema } = tool;
      for (const used of new Set([page.origin, origin])) await library.allowOrigin(used);
      await library.pinTool({ url: page.href, origin, name, description, inputSchema });
    },

    unpin: ({ origin, name }): Promise<void> => library.unpinTool(origin, name),
    allow: ({ origin }): Promise<void> => library.allowOrigin(origin),
  };
}

/** JSON is shown as such, not as a string full of escaped quotes. */
function readable(answer: string): unknown {
  try {
    return /^[[{]/.test(answer) ? JSON.parse(answer) : answer;
  } catch {
    return answer;
  }
}

async function pageOf(tabId: number): Promise<URL> {
  return parseWebUrl((await chrome.tabs.get(tabId)).url ?? '');
}

import { openStore, type Store } from '../../host/store/store.ts';
import type { Arguments } from '../../shared/recipe/recipe.ts';
import type { ToolResult } from '../../shared/result/result.ts';
import { type ExtensionBrowser, launchExtension } from '../../tests/support/extension.ts';
import type { McpClient } from '../../tests/support/mcp.ts';
import { startApp } from './apps/launch.ts';
import type { RealApp } from './apps/real-app.ts';
import type { ListedTool } from './choose.ts';
import type { Scene } from './tasks/task.ts';

/** A freshly seeded app, signed in to in a new browser that has the extension, and an MCP client on `rote serve`. */
export interface Session extends Scene {
  rote: ExtensionBrowser;
  mcp: McpClient;
  store: Store;
  /** The learned tools, as the client is told of them. */
  listTools(): Promise<ListedTool[]>;
  /** Calls a learned tool by its name without the app's prefix. */
  callTool(name: string, args: Arguments): Promise<ToolResult>;
  /** The same, on a server with `ROTE_DIRECT=0`. */
  callByPage(name: string, args: Arguments): Promise<ToolResult>;
}

export async function withSession<Value>(realApp: RealApp, use: (session: Session) => Promise<Value>): Promise<Value> {
  const app = await startApp(realApp);
  let rote: ExtensionBrowser | undefined;
  try {
    rote = await launchExtension();
    const page = await rote.browser.newPage();
    page.on('dialog', (dialog) => dialog.type() === 'beforeunload' && dialog.accept().catch(() => undefined));
    await app.signIn(page);
    // The person says yes when a dangerous tool asks.
    const mcp = await rote.connect({ elicit: (request) => ({ action: 'accept', content: yesTo(request) }) });
    const fullNames = new Map<string, string>();

    async function listTools(): Promise<ListedTool[]> {
      return (await mcp.client.listTools()).tools.flatMap((tool) => {
        const [, name] = tool.name.split('__');
        if (name) fullNames.set(name, tool.name);
        return name ? { ...tool, name } : [];
      });
    }

    async function callTool(name: string, args: Arguments): Promise<ToolResult> {
      if (!fullNames.has(name)) await listTools();
      return mcp.call(fullNames.get(name) ?? name, args);
    }

    const byPage = await rote.connect({ env: { ROTE_DIRECT: '0' } });
    const callByPage = (name: string, args: Arguments): Promise<ToolResult> =>
      byPage.call(fullNames.get(name) ?? name, args);

    return await use({ app, page, rote, mcp, store: openStore(rote.home), listTools, callTool, callByPage });
  } finally {
    await rote?.close();
    await app.stop();
  }
}

function yesTo(request: object): Record<string, boolean> {
  const { requestedSchema } = request as { requestedSchema?: { properties: object } };
  return Object.fromEntries(Object.keys(requestedSchema?.properties ?? {}).map((name) => [name, true]));
}

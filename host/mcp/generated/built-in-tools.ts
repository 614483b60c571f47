import { join } from 'node:path';
import { z } from 'zod';
import type { ToolResult } from '../../../shared/result/result.ts';
import { authorize } from '../../../shared/trust/authorize.ts';
import { readText } from '../../files/json-file.ts';
import { defineTool, type ToolContext, type ToolDefinition } from '../definition.ts';
import type { GeneratedServer } from './generated-server.ts';

export interface GeneratedContext {
  server: GeneratedServer;
}
type Context = ToolContext<GeneratedContext>;

const DOCUMENTED_FUNCTION = /\/\*\*((?:(?!\*\/)[\s\S])*)\*\/\s*(?:async )?function (\w+)\(([^)]*)\)/g;

const healthCheck = defineTool({
  name: 'health_check',
  description: 'Checks that the browser runs and the app opens, signed in.',
  input: z.strictObject({}),
  hints: { readOnly: true },
  quotesPage: true,
  async run(_args, { server, call }: Context): Promise<ToolResult> {
    const { service, kind, visible } = await server.browser();
    const result = await service.checkApp({ app: server.app }, call);
    const { browserMode, dataMode } = server.environment;
    return { ...result, app: server.app.name, browserMode, dataMode, browser: kind, visible };
  },
});

const getPageState = defineTool({
  name: 'get_page_state',
  description: "The URL, title, focused element, open dialogs and open menus of the app's current page.",
  input: z.strictObject({}),
  hints: { readOnly: true },
  quotesPage: true,
  run: async (_args, { server, call }: Context): Promise<ToolResult> =>
    (await server.browser()).service.getPageState({ app: server.app }, call),
});

const showScripts = defineTool({
  name: 'show_scripts',
  description: 'Lists the commands and helpers that run_script can call.',
  input: z.strictObject({}),
  hints: { readOnly: true },
  quotesPage: true,
  async run(_args, { server }: Context): Promise<ToolResult> {
    const commands = (await server.recipes()).map(({ name, description, parameters }) => ({
      name,
      kind: 'command',
      parameters: Object.keys(parameters.properties),
      description,
    }));
    const source = (await readText(join(server.folder, 'commands.mjs'))) ?? '';
    const documented = [...source.matchAll(DOCUMENTED_FUNCTION)];
    const helpers = Object.keys(helperSources(server)).map((name) => {
      const [, comment = '', , parameters = ''] = documented.find((match) => match[2] === name) ?? [];
      const description = comment.replace(/\s*\n\s*\*?/g, ' ').trim();
      return { name, kind: 'helper', parameters: parameters.match(/(?<=^|, )\w+/g) ?? [], description };
    });
    return { success: true, items: [...commands, ...helpers], total: commands.length + helpers.length };
  },
});

const runScript = defineTool({
  name: 'run_script',
  description: `Runs the body of an async JavaScript function in the app's page, and returns its value as result. It can \
await the commands, with one object of arguments, and the helpers that show_scripts lists. To act through the browser, \
return {__clickCoords: {x, y}}, {__hoverCoords: {x, y}}, {__keyPress: key or keys} or {__navigate: url}, each with an \
optional __followUp expression that gives the result. It runs only where the server has ROTE_ALLOW_SCRIPTS=1.`,
  input: z.strictObject({ script: z.string().min(1).describe('For example: return getPageState().title') }),
  hints: { readOnly: false, destructive: true },
  quotesPage: true,
  async run({ script }, { server, call }: Context): Promise<ToolResult> {
    const enabled = process.env.ROTE_ALLOW_SCRIPTS?.trim() === '1';
    // Asked here as well, so that no browser is started for a refusal.
    await authorize(
      { authority: server.authority, browser: 'sandbox' },
      { kind: 'script', url: server.app.url, enabled },
      call,
    );
    const request = {
      app: server.app,
      script,
      enabled,
      helpers: helperSources(server),
      recipes: await server.recipes(),
    };
    return (await server.browser()).service.runScript(request, call);
  },
});

export const builtInTools: ToolDefinition<GeneratedContext>[] = [healthCheck, getPageState, showScripts, runScript];

function helperSources({ commands }: GeneratedServer): Record<string, string> {
  return Object.fromEntries(
    Object.entries(commands.scriptHelpers ?? {}).map(([name, helper]) => [name, String(helper)]),
  );
}

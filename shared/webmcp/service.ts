import type { Call } from '../protocol/call.ts';
import { parseWebUrl } from '../recipe/app.ts';
import { clip, LIMITS } from '../result/limits.ts';
import { RoteError, type ToolResult, toFailure } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { Queues } from '../tab/queues.ts';
import { abortable } from '../tab/waiting.ts';
import { authorize, isOriginAllowed } from '../trust/authorize.ts';
import { AddressGuard, zonesOf } from './addresses.ts';
import { type Answer, checkFit, invoke } from './call.ts';
import { argumentsFor, chooseTool, type Wish } from './choose.ts';
import { awaitTools, type Listing, type TabTool } from './frames.ts';
import { type Need, SiteTabs, showsPage } from './site-tabs.ts';
import type { SiteTool } from './site-tool.ts';

export interface SiteRequest {
  url: string;
  /** The person's tab to use, where they have pointed at one. */
  tabId?: string;
  /**
   * Makes this browser decline, with null, unless agents may use the origin in it (`allowed`) and the person also has
   * the site open (`open`).
   */
  onlyIf?: 'open' | 'allowed';
}

export interface SiteCall extends SiteRequest, Wish {
  timeoutMs?: number;
}

/** Failures are results, not rejections. */
export interface WebMcpService {
  discoverTools(request: SiteRequest & { reload?: boolean }, call: Call): Promise<ToolResult | null>;
  callSiteTool(request: SiteCall, call: Call): Promise<ToolResult | null>;
}

type Work<Result> = (listing: Listing) => Promise<Result>;

export function createWebMcpService(runtime: Runtime): WebMcpService {
  const siteTabs = new SiteTabs(runtime);
  // A page has one copy of each form, and submitting it may navigate, so form calls on a page take turns.
  const formTurns = new Queues<string>();

  /** Runs `work` on the page: in the person's tab if they have it open, else in one of Rote's. */
  async function onPage<Result>(
    request: SiteRequest,
    need: Need,
    call: Call,
    work: Work<Result>,
  ): Promise<Result | null> {
    const url = parseWebUrl(request.url);
    new AddressGuard().admit(url, await zonesOf(url));
    const [isAllowed, tabs] = await Promise.all([
      request.onlyIf && isOriginAllowed(runtime, url.origin),
      runtime.browser === 'sandbox' ? [] : runtime.driver.listTabs(),
    ]);
    if (isAllowed === false) return null;
    const onSite = tabs.filter((tab) => !tab.own && URL.canParse(tab.url) && new URL(tab.url).origin === url.origin);
    if (request.onlyIf === 'open' && onSite.length === 0) return null;
    if (!isAllowed) await authorize(runtime, { kind: 'browse', url: url.href }, call);
    const authorized: Work<Result> = async (listing) => {
      // The page may have redirected, or the person may have moved on.
      if (listing.page.origin !== url.origin) await authorize(runtime, { kind: 'browse', url: listing.page.url }, call);
      return work(listing);
    };
    const showing = onSite.filter((tab) => showsPage(tab.url, url));
    const id = request.tabId ?? (showing.find(({ active }) => active) ?? showing[0])?.id;
    if (id === undefined) return siteTabs.use(url, need, authorized);
    const listed = runtime.tabs.withTab(id, (tab) => awaitTools(tab, need, runtime.stepMs));
    return authorized(await abortable(listed, call.signal));
  }

  async function run(target: TabTool, request: SiteCall, call: Call): Promise<Answer> {
    const { tool, source } = target;
    const args = argumentsFor(tool, request);
    // The check stays in Rote's isolated world, so it need not wait for the decision.
    const [{ problems, schemaError }] = await Promise.all([
      checkFit(source.frame, tool, args, runtime.stepMs),
      authorize(runtime, { kind: 'webmcp', url: tool.origin, tool: tool.name }, call),
    ]);
    if (schemaError) {
      throw new RoteError(
        'state_error',
        `${tool.name} has a broken input schema: ${schemaError}.`,
        'Only the site can mend it. Nothing was called.',
      );
    }
    if (problems.length > 0) {
      throw new RoteError(
        'invalid_input',
        `The arguments do not fit ${tool.name}. ${problems.join(' ')}`,
        'Call again with arguments that fit input_schema.',
        { input_schema: tool.inputSchema },
      );
    }
    return invoke(runtime, { target, args, timeoutMs: request.timeoutMs ?? LIMITS.webMcpCallMs }, call);
  }

  return {
    async discoverTools(request, call): Promise<ToolResult | null> {
      const { url } = request;
      try {
        return await onPage(request, request, call, async (listing) => {
          const tools = listing.found.map(({ tool }) => describeTool(tool));
          return {
            url,
            success: true,
            ...describePage(runtime, listing),
            tools_count: tools.length,
            tools,
            error: null,
          };
        });
      } catch (error) {
        return { url, page_title: null, tools_count: 0, tools: [], ...toFailure(error) };
      }
    },

    async callSiteTool(request, call): Promise<ToolResult | null> {
      const facts = {
        url: request.url,
        tool_name: request.name ?? null,
        page_title: null as string | null,
        tools_available: [] as string[],
      };
      const attempt = (hasFormTurn: boolean): Promise<Answer | 'form' | null> =>
        onPage(request, request, call, async (listing) => {
          const tools = listing.found.map(({ tool }) => tool);
          Object.assign(facts, describePage(runtime, listing), { tools_available: tools.map(({ name }) => name) });
          const targetOf = (tool: SiteTool): TabTool => listing.found[tools.indexOf(tool)] as TabTool;
          const tool = await chooseTool(tools, request, (one, args) =>
            checkFit(targetOf(one).source.frame, one, args, runtime.stepMs),
          );
          facts.tool_name = tool.name;
          if (tool.origin !== listing.page.origin) Object.assign(facts, { tool_origin: tool.origin });
          return tool.form && !hasFormTurn ? 'form' : run(targetOf(tool), request, call);
        });
      try {
        const first = await attempt(false);
        const answer =
          first === 'form'
            ? await abortable(
                formTurns.run(parseWebUrl(request.url).href, () => attempt(true)),
                call.signal,
              )
            : first;
        return answer === null || answer === 'form' ? null : { success: true, ...facts, ...answer };
      } catch (error) {
        return { ...facts, ...toFailure(error) };
      }
    },
  };
}

function describePage({ browser }: Runtime, { page }: Listing): { page_title: string; browser: string } {
  return { page_title: clip(page.title, 200), browser };
}

function describeTool({ name, description, inputSchema, schemaError, readOnly, origin, frame }: SiteTool): object {
  return {
    name,
    description,
    input_schema: inputSchema,
    ...(schemaError && { schema_error: schemaError }),
    ...(readOnly && { read_only: true }),
    ...(frame !== 'top' && { frame, origin }),
  };
}

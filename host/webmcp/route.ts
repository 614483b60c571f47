import type { Call } from '../../shared/protocol/call.ts';
import { parseWebUrl } from '../../shared/recipe/app.ts';
import { messageOf, RoteError, type ToolResult, toFailure } from '../../shared/result/result.ts';
import { revoked } from '../../shared/trust/authorize.ts';
import { AddressGuard, zonesOf } from '../../shared/webmcp/addresses.ts';
import type { ToolArguments, Wish } from '../../shared/webmcp/choose.ts';
import type { SiteRequest, WebMcpService } from '../../shared/webmcp/service.ts';
import type { Browsers } from '../browser/browsers.ts';
import { readMilliseconds } from '../environment.ts';

type Attempt = (service: WebMcpService, onlyIf?: SiteRequest['onlyIf']) => Promise<ToolResult | null>;

export interface GatewayCall extends Omit<Wish, 'args'> {
  url: string;
  args?: ToolArguments | string;
  /** Run as the person even where they have no tab on the site, and fail sooner than run signed out. */
  isPersonal?: boolean;
}

/** Tries the person's browser, which declines an origin that is not allowed, and then the sandbox. */
export async function inSiteBrowser(
  browsers: Browsers,
  address: string,
  attempt: Attempt,
  isPersonal = false,
): Promise<ToolResult> {
  const url = parseWebUrl(address);
  // Before any browser starts. Names are looked up later, for each request that the page makes.
  new AddressGuard().admit(url, await zonesOf(url));
  const theirs = isPersonal ? await browsers.forUrl(url.href) : await browsers.withTabOn(url.href);
  const result = theirs && (await attempt(theirs.service, isPersonal ? 'allowed' : 'open'));
  if (!result && isPersonal) throw revoked(url.origin);
  // Without a condition, a browser does not decline.
  return result ?? ((await attempt((await browsers.sandbox()).service)) as ToolResult);
}

export async function callSiteTool(
  browsers: Browsers,
  { isPersonal, args, ...wish }: GatewayCall,
  call: Call,
): Promise<ToolResult> {
  try {
    const request = {
      ...wish,
      args: typeof args === 'string' ? parseArguments(args) : args,
      timeoutMs: readMilliseconds(process.env, 'ROTE_WEBMCP_MS'),
    };
    return await inSiteBrowser(
      browsers,
      wish.url,
      (service, onlyIf) => service.callSiteTool({ ...request, onlyIf }, call),
      isPersonal,
    );
  } catch (error) {
    return { url: wish.url, tool_name: wish.name ?? null, page_title: null, tools_available: [], ...toFailure(error) };
  }
}

function parseArguments(text: string): ToolArguments | undefined {
  const hint = 'Give an object, such as {"query": "lamps"}.';
  let value: unknown;
  try {
    value = JSON.parse(text.trim() || 'null');
  } catch (error) {
    throw new RoteError('invalid_input', `tool_args is not JSON: ${messageOf(error)}.`, hint);
  }
  if (typeof value === 'object' && !Array.isArray(value)) return (value as ToolArguments | null) ?? undefined;
  throw new RoteError('invalid_input', 'tool_args is JSON, but not an object.', hint);
}

import type { Failure, ToolResult } from '../../../shared/result/result.ts';
import type { FramePolicy, FrameReport } from '../../../shared/webmcp/relay.inject.ts';
import type { SiteTool } from '../../../shared/webmcp/site-tool.ts';

declare global {
  /** Set by the content script in its isolated world, where the worker's scripts find it and the page cannot. */
  var roteRelay:
    | { report(): Promise<FrameReport | undefined>; policy(withEmbeds: boolean): Promise<FramePolicy> }
    | undefined;
}

/** The one message that a content script sends. */
export const TOOLS_CHANGED = 'webmcp:tools-changed';
/** From the worker to the popup and side panel: a list that they show may be out of date. */
export const LIST_STALE = 'webmcp:list-stale';

export interface TabTools {
  tools: SiteTool[];
  /** Every pinned tool, of any site. */
  pinned: { origin: string; name: string; url: string; mcpName: string }[];
  /** Whether agents may use this tab. Undefined while there is no host to ask. */
  isAllowed?: boolean;
}

export interface ToolInTab extends Pick<SiteTool, 'name' | 'origin' | 'frame'> {
  tabId: number;
}

/** What the popup and side panel can ask of the worker. */
export interface SiteToolMethods {
  list(request: { tabId: number }): Promise<TabTools>;
  try(request: ToolInTab & { args: Record<string, unknown> }): Promise<ToolResult>;
  pin(request: ToolInTab): Promise<void>;
  unpin(request: { origin: string; name: string }): Promise<void>;
  allow(request: { origin: string }): Promise<void>;
}

export interface SiteToolRequest {
  webmcp: keyof SiteToolMethods;
  request: unknown;
}

export type SiteToolReply = { success: true; value: unknown } | Failure;

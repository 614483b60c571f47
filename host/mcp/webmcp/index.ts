import type { Toolset } from '../definition.ts';
import { callTool } from './call-tool.ts';
import { checkTool } from './check-webmcp.ts';
import { discoverTool } from './discover-tools.ts';
import { pinnedTools } from './pinned.ts';

export const webMcpToolset: Toolset = { tools: [checkTool, discoverTool, callTool], sources: [pinnedTools] };

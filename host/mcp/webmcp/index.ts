import type { Toolset } from '../definition.ts';

export const webMcpToolset: Toolset = {};

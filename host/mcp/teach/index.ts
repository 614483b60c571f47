import type { Toolset } from '../definition.ts';

export const teachToolset: Toolset = {};

import { formTools } from './forms.ts';
import type { PageTool } from './tool.ts';

export type Tools = Map<string, PageTool>;
export interface Registration {
  signal?: AbortSignal;
}
/** A tool as `getTools` lists it. */
export type ListedTool = Omit<PageTool, 'execute'> & { window?: Window; source?: Window | null; origin?: string };

/** Any `modelContext`: the browser's, a library's, a hand-made one or Rote's. Each has only some of these. */
export interface ModelContext extends Partial<EventTarget> {
  registerTool?(tool: PageTool, options?: Registration): unknown;
  unregisterTool?(tool: string | PageTool): unknown;
  provideContext?(context?: { tools?: PageTool[] }): unknown;
  clearContext?(): unknown;
  getTools?(): Promise<ListedTool[]>;
  executeTool?(tool: ListedTool, input?: unknown, options?: Registration): Promise<unknown>;
}

declare global {
  interface Document {
    modelContext?: ModelContext;
  }
  interface Navigator {
    modelContext?: ModelContext;
  }
}

/** Each context keeps its own tools, so a page may register one name under both spellings. */
const registries: Tools[] = [];

/** Fires `change` when a tool known here changes, and `look` when another context says that one of its own has. */
export const changes = new EventTarget();

export function announce(): void {
  changes.dispatchEvent(new Event('change'));
}

/** The tools that scripts registered, then the forms. The first of each name wins. */
export function knownTools(): PageTool[] {
  const tools: Tools = new Map();
  for (const tool of [...registries.flatMap((registry) => [...registry.values()]), ...formTools()]) {
    if (tool.name && !tools.has(tool.name)) tools.set(tool.name, tool);
  }
  return [...tools.values()];
}

export type Registry = Required<
  Pick<ModelContext, 'registerTool' | 'unregisterTool' | 'provideContext' | 'clearContext'>
>;

/** The four ways in which a page changes its tools, recording into `tools`. */
export function createRegistry(tools: Tools = new Map()): Registry {
  registries.push(tools);
  const registry: Registry = {
    registerTool(tool, options): void {
      if (options?.signal?.aborted) return;
      const { name, title, description, inputSchema, annotations, execute } = tool;
      // A copy, because a page may reuse one object for several tools.
      const entry = { name, title, description, inputSchema, annotations, execute: execute.bind(tool) };
      tools.set(name, entry);
      options?.signal?.addEventListener('abort', () => tools.get(name) === entry && registry.unregisterTool(name));
      announce();
    },
    unregisterTool(tool): void {
      tools.delete((tool as PageTool)?.name ?? tool);
      announce();
    },
    provideContext(context): void {
      registry.clearContext();
      for (const tool of context?.tools ?? []) registry.registerTool(tool);
    },
    clearContext(): void {
      tools.clear();
      announce();
    },
  };
  return registry;
}

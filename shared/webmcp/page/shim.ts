import { changes, createRegistry, knownTools, type ListedTool, type ModelContext, type Tools } from './registry.ts';
import { asText, createClient, FormOutcome, type PageTool } from './tool.ts';

const TOOL_NAME = /^[\w.-]{1,128}$/;

/** A `modelContext` for a browser that has none. `isStrict` refuses what the standard API refuses. */
export function createShim(isStrict: boolean): ModelContext {
  const tools: Tools = new Map();
  const registry = createRegistry(tools);
  const listTools = (): ListedTool[] =>
    knownTools()
      .map(({ execute: _execute, isForm: _isForm, title = '', ...tool }) => ({ ...tool, title }))
      .sort((one, other) => (one.name < other.name ? -1 : 1));
  const register = async (...[tool, options]: Parameters<typeof registry.registerTool>): Promise<void> => {
    const { name, description, execute } = tool;
    if (!name || typeof execute !== 'function') throw new TypeError('A tool needs a name and execute()');
    if (isStrict && (tools.has(name) || !TOOL_NAME.test(name) || !description)) {
      throw new DOMException(`Duplicate or invalid tool: ${name}`, 'InvalidStateError');
    }
    if (isStrict) options?.signal?.throwIfAborted();
    registry.registerTool(tool, options);
  };
  const shim = Object.assign(new EventTarget(), registry, {
    ontoolchange: null as EventListener | null,
    listTools,
    // The standard returns a promise; older drafts returned a handle.
    registerTool: (...args: Parameters<typeof register>): unknown =>
      Object.assign(register(...args), { unregister: (): unknown => registry.unregisterTool(args[0]) }),
    getTools: async (): Promise<ListedTool[]> =>
      listTools().map((tool) => ({ ...tool, origin, window, source: window })),
    // Rote follows the tools as they change, so it needs no word of when they are ready.
    waitForToolsUntil(): void {},
    executeTool,
  });
  shim.addEventListener('toolchange', (event) => shim.ontoolchange?.(event));
  // Never during the page's own call, which a listener could otherwise re-enter.
  changes.addEventListener('change', () => setTimeout(() => shim.dispatchEvent(new Event('toolchange'))));
  return shim;
}

async function executeTool(
  listed: ListedTool | string,
  input: unknown = {},
  { signal = new AbortController().signal } = {},
): Promise<string | null> {
  const tool = knownTools().find(({ name }) => name === ((listed as PageTool).name ?? listed));
  if (!tool) throw new DOMException('No such tool', 'UnknownError');
  signal.throwIfAborted();
  const result = await new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    // Older callers pass their input as JSON text.
    const args = typeof input === 'string' ? JSON.parse(input) : input;
    const client = createClient(signal, () => undefined);
    Promise.resolve(tool.execute(args, client)).then(resolve, reject);
  });
  if (!(result instanceof FormOutcome)) return asText(result);
  if (result.state === 'refused') throw new DOMException(result.text, 'UnknownError');
  return null;
}

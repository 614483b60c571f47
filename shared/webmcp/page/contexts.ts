import { announce, changes, createRegistry, knownTools, type ModelContext, type Tools } from './registry.ts';
import { createShim } from './shim.ts';
import type { PageTool } from './tool.ts';

/** Chrome can lose the context of a frame that has just arrived, and then answers nothing there. */
const SILENCE_MS = 1_500;
const SILENCE: never[] = [];

const watched = new WeakSet<ModelContext>();
/** The contexts that are not Rote's and may hold tools from before they were watched. */
const foreign = new Set<ModelContext>();

/** Gives the page both spellings of the API, leaving alone any that it already has. */
export function provideContexts(): void {
  for (const owner of [document, navigator]) {
    if ('modelContext' in owner) continue;
    let context = createShim(owner === document);
    watched.add(context);
    // On the prototype and configurable, so that an origin trial or a library can still put its own in place.
    Object.defineProperty((owner === document ? Document : Navigator).prototype, 'modelContext', {
      configurable: true,
      enumerable: true,
      get: (): ModelContext => context,
      set(replacement: ModelContext): void {
        context = replacement;
        watchContexts();
      },
    });
  }
  watchContexts();
}

/** Records what is registered from now on with any context that has appeared, and keeps it working as it did. */
export function watchContexts(): void {
  if (isPlaceholder()) return;
  for (const context of [document.modelContext, navigator.modelContext]) {
    if (typeof context !== 'object' || !context || watched.has(context)) continue;
    watched.add(context);
    foreign.add(context);
    // Not `announce`: a library that wraps Rote's context would echo that back, without end.
    context.addEventListener?.('toolchange', () => changes.dispatchEvent(new Event('look')));
    const tools: Tools = new Map();
    for (const [method, record] of Object.entries(createRegistry(tools)) as [string, (...args: unknown[]) => void][]) {
      const original = Reflect.get(context, method);
      if (typeof original !== 'function') continue;
      const apply = (target: typeof original, self: unknown, args: unknown[]): unknown => {
        const result = Reflect.apply(target, self, args);
        orSilence(result)
          // If the context never answered, a name that is taken is not recorded, since the context would have refused
          // it.
          .then((answer) => (answer === SILENCE && tools.has((args[0] as PageTool).name)) || record(...args))
          // A refusal is the page's to handle, through the result it gets.
          .catch(() => undefined);
        return result;
      };
      Reflect.set(context, method, new Proxy(original, { apply }));
    }
    announce();
  }
}

/**
 * The empty document that a frame holds until its own arrives. Reading the browser's `modelContext` there races with
 * that arrival, and Chrome may kill the page for it.
 */
function isPlaceholder(): boolean {
  return document.URL === 'about:blank' && !document.querySelector('head > *, body > *');
}

function orSilence<Answer>(answer: Answer): Promise<Awaited<Answer> | never[]> {
  return Promise.race([answer, new Promise<never[]>((resolve) => setTimeout(resolve, SILENCE_MS, SILENCE))]);
}

/** Every tool of this document, with those that only another context knows of. */
export async function allTools(): Promise<PageTool[]> {
  watchContexts();
  const unseen: PageTool[] = [];
  for (const context of foreign) {
    try {
      for (const listed of (await orSilence(context.getTools?.())) ?? []) {
        // From Chrome 160 these are getters, which spreading would lose, and `window` is named `source`.
        const { name, description, inputSchema, annotations, source = listed.window ?? window } = listed;
        if (source !== window) continue;
        // The browser takes an object where the libraries take JSON text.
        const isNative = `${context.executeTool}`.includes('[native code]');
        const execute: PageTool['execute'] = async (args, { signal }) =>
          context.executeTool?.(listed, isNative ? args : JSON.stringify(args), { signal });
        unseen.push({ name, description, inputSchema, annotations, execute });
      }
    } catch {
      // The browser refuses to list where its permissions policy forbids tools.
    }
  }
  const tools = knownTools();
  for (const tool of unseen) if (!tools.some(({ name }) => name === tool.name)) tools.push(tool);
  return tools;
}

import { readFileSync } from 'node:fs';
import type { Driver } from '../../shared/driver/driver.ts';
import type { Authority } from '../../shared/protocol/authority.ts';
import { TabPool } from '../../shared/runtime/pool.ts';
import type { Runtime } from '../../shared/runtime/runtime.ts';
import { createWebMcpService } from '../../shared/webmcp/service.ts';
import type { ExtensionBrowser } from '../support/extension.ts';
import type { Site } from '../support/site.ts';

export const NATIVE_FLAG = '--enable-features=WebMCP';

/** The real badge of the tab on this URL. */
export async function badgeOf(extension: ExtensionBrowser, url: string): Promise<string> {
  return (await extension.worker()).evaluate(async (wanted) => {
    const tab = (await chrome.tabs.query({})).find((one) => one.url === wanted);
    return chrome.action.getBadgeText({ tabId: tab?.id as number });
  }, url);
}

/** The service beside a driver, with the allowed origins in memory. */
export function serviceOn(driver: Driver, overrides: Partial<Runtime> = {}, allowed: string[] = []) {
  const authority = {
    allowedOrigins: async () => allowed,
    allowOrigin: async (origin: string) => void allowed.push(origin),
  } as Authority;
  return createWebMcpService({
    driver,
    tabs: new TabPool(driver),
    authority,
    browser: 'sandbox',
    stepMs: 30_000,
    ...overrides,
  });
}

/** Script text that registers a tool. `execute` and `schema` are source text. */
export function tool(name: string, execute: string, schema = 'undefined'): string {
  return `document.modelContext.registerTool({ name: '${name}', description: 'The ${name} tool', inputSchema: ${schema}, execute: ${execute} });`;
}

export const TEXT_SCHEMA = `{ type: 'object', properties: { text: { type: 'string' } }, required: ['text'] }`;

export const LIBRARIES = ['none', 'global', 'webmcp-polyfill'] as const;

/** What `matrixPage` declares. Each takes `text`, and answers `NAME:TEXT`. */
export const MATRIX_TOOLS = [
  'on_document',
  'on_navigator',
  'polled',
  'late',
  'form_new',
  'form_old',
  'form_in_shadow',
  'in_same_origin',
  'in_srcdoc',
  'in_cross_site',
].sort();

/** A page that declares a tool in each way, with one that it takes back and one in a frame that may have none. */
export function matrixPage(site: Site, library: (typeof LIBRARIES)[number]): string {
  const path = `/${library}.js`;
  site.routes[path] =
    library === 'none' ? '' : readFileSync(`node_modules/@mcp-b/${library}/dist/index.iife.js`, 'utf8');
  const loader = `<script src="${path}"></script>`;
  const helpers = `<script>
    const errors = [];
    addEventListener('error', (event) => errors.push(event.message));
    addEventListener('unhandledrejection', (event) => errors.push(String(event.reason)));
    const make = (name) => ({ name, description: name, inputSchema: ${TEXT_SCHEMA},
      execute: async ({ text }) => ({ content: [{ type: 'text', text: name + ':' + text }] }) });
  </script>`;
  // Without native WebMCP, @mcp-b/global itself refuses to register in a cross-origin frame.
  const crossSiteLoader =
    library === 'global'
      ? `<script>if (window.ModelContext) document.write('<script src="${path}"><\\/script>')</script>`
      : loader;
  const framed = (name: string, load = loader) =>
    `${load}${helpers}<script>document.modelContext.registerTool(make('${name}')).catch(() => {})</script>`;
  const crossSite = (name: string) => site.page(framed(name, crossSiteLoader)).replace(site.origin, site.crossOrigin);
  const field = '<input name="text" required><button>Go</button>';
  return site.page(`<title>Matrix</title>${loader}${helpers}
    <form toolname="form_new" tooldescription="New" toolautosubmit>${field}</form>
    <form tool-name="form_old" tool-description="Old">${field}</form>
    <div id="host"><template shadowrootmode="open">
      <form toolname="form_in_shadow" tooldescription="Shadow" toolautosubmit>${field}</form>
    </template></div>
    <iframe src="${site.page(framed('in_same_origin'))}"></iframe>
    <iframe srcdoc="${framed('in_srcdoc').replaceAll('"', '&quot;')}"></iframe>
    <iframe allow="tools" src="${crossSite('in_cross_site')}"></iframe>
    <iframe src="${crossSite('forbidden')}"></iframe>
    <script>
      for (const form of [...document.forms, host.shadowRoot.querySelector('form')]) {
        form.addEventListener('submit', (event) => {
          event.preventDefault();
          const name = form.getAttribute('toolname') ?? form.getAttribute('tool-name');
          if (event.agentInvoked) event.respondWith(Promise.resolve(name + ':' + form.text.value));
        });
      }
      document.modelContext.registerTool(make('on_document'));
      navigator.modelContext.registerTool(make('on_navigator'));
      let toolChanges = 0;
      document.modelContext.addEventListener('toolchange', () => toolChanges++);
      const removal = new AbortController();
      document.modelContext.registerTool(make('removed'), { signal: removal.signal }).then(() => removal.abort());
      const poll = setInterval(() => {
        if (!navigator.modelContext) return;
        clearInterval(poll);
        navigator.modelContext.registerTool(make('polled'));
      }, 50);
      setTimeout(() => document.modelContext.registerTool(make('late')), 400);
    </script>`);
}

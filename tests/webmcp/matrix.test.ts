import { statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { EXTENSION_FOLDER } from '../../host/package-paths.ts';
import { openStore } from '../../host/store/store.ts';
import interceptor from '../../shared/webmcp/interceptor.gen.ts';
import { type ExtensionBrowser, launchExtension } from '../support/extension.ts';
import { type McpClient, testVariables } from '../support/mcp.ts';
import { PATIENT } from '../support/patience.ts';
import { type Site, serveSite } from '../support/site.ts';
import { badgeOf, LIBRARIES, MATRIX_TOOLS, matrixPage, NATIVE_FLAG, tool } from './support.ts';

describe.each([
  ['off', []],
  ['on', [NATIVE_FLAG]],
])('native WebMCP %s', (native, args) => {
  let extension: ExtensionBrowser;
  let mcp: McpClient;
  let allowed: Site;
  let unknown: Site;

  beforeAll(async () => {
    [extension, allowed, unknown] = await Promise.all([launchExtension({ args }), serveSite(), serveSite()]);
    const store = openStore(extension.home);
    for (const origin of [allowed.origin, allowed.crossOrigin]) await store.allowOrigin(origin);
    const flags = [testVariables(extension.home).CHROME_ARGS, ...args].join(' ');
    mcp = await extension.connect({ env: { CHROME_ARGS: flags, ROTE_STEP_MS: '30000' } });
  });
  afterAll(() => Promise.all([extension.close(), allowed.close(), unknown.close()]));

  const namesAt = async (url) => (await mcp.call('discover_tools', { url })).tools.map(({ name }) => name).sort();

  async function listAndCall(url: string, browser: string) {
    await expect.poll(() => namesAt(url), PATIENT).toEqual(MATRIX_TOOLS);
    for (const name of MATRIX_TOOLS) {
      const result = await mcp.call('call_tool', { url, tool_name: name, tool_args: { text: 'hi' } });
      expect(result).toMatchObject({ success: true, answer: `${name}:hi`, page_title: 'Matrix', browser });
    }
  }

  it.each(LIBRARIES)("counts, lists and calls every tool in the person's tab, with library %s", async (library) => {
    const url = matrixPage(allowed, library);
    const page = await extension.openPage(url);
    expect(await page.evaluate(`'ModelContext' in window`)).toBe(native === 'on');
    await expect.poll(() => badgeOf(extension, url), PATIENT).toBe(String(MATRIX_TOOLS.length));
    await listAndCall(url, 'personal');
    // A library and the interceptor must not keep answering each other's events.
    expect(await page.evaluate('toolChanges')).toBeLessThan(40);
    expect(await page.evaluate('errors')).toEqual([]);
    await page.close();
  });

  it.each(LIBRARIES)('lists and calls every tool in the sandbox, with library %s', async (library) => {
    await listAndCall(matrixPage(unknown, library), 'sandbox');
  });

  it("leaves the browser's context alone in an empty frame, until the page fills that frame", async () => {
    const url = unknown.page(`<iframe></iframe><iframe></iframe><script>
      const [empty, filled] = [frames[0].document, frames[1].document];
      filled.body.append(Object.assign(filled.createElement('script'), { text: "${tool('in_filled', '() => 1')}" }));
      ${tool('is_watched', `() => 'ModelContext' in window && Object.hasOwn(empty.modelContext, 'registerTool')`)}
    </script>`);
    await expect.poll(() => namesAt(url), PATIENT).toEqual(['in_filled', 'is_watched']);
    expect(await mcp.call('call_tool', { url, tool_name: 'is_watched' })).toMatchObject({ answer: 'false' });
  });

  it('lists and calls the tools of a frame whose context never answers', async () => {
    const framed = unknown.page(`<script>const never = () => new Promise(() => {});
      Object.defineProperty(document, 'modelContext', { value: { registerTool: never, getTools: never } });
    </script><script>${tool('unanswered', `() => 'first'`)}${tool('unanswered', `() => 'second'`)}</script>`);
    const url = unknown.page(`<iframe src="${framed}"></iframe>`);
    const call = () => mcp.call('call_tool', { url, tool_name: 'unanswered' });
    await expect.poll(call, PATIENT).toMatchObject({ success: true, answer: 'first' });
  });
});

it('keeps the script that enters every page under 10 kB', async () => {
  const { default: manifest } = await import(join(EXTENSION_FOLDER, 'manifest.json'));
  const [{ js }] = manifest.content_scripts.filter(({ world }) => world === 'MAIN');
  expect(js).toHaveLength(1);
  expect(statSync(join(EXTENSION_FOLDER, js[0])).size).toBeLessThan(10_000);
  expect(Buffer.byteLength(interceptor.source)).toBeLessThan(10_000);
});

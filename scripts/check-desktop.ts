import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { createHash, createPrivateKey, createPublicKey } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import puppeteer from 'puppeteer-core';
import { listEndpoints, listKnownProfiles } from '../host/bridge/endpoints.ts';
import { findBrowser } from '../host/browser/find-browser.ts';
import { hasDisplay } from '../host/browser/launch.ts';
import { Installation } from '../host/install/installation.ts';
import { EXTENSION_FOLDER, ROTE_PROGRAM } from '../host/package-paths.ts';
import { openStore } from '../host/store/store.ts';
import { VERSION } from '../shared/bridge/messages.ts';
import { TEST_BROWSER_ARGS } from '../tests/support/browser.ts';
import { launchExtension, until } from '../tests/support/extension.ts';
import { installLedger, serveLedger } from '../tests/support/ledger.ts';
import { connectMcp, makeHome, testVariables } from '../tests/support/mcp.ts';
import { approve, jobWhen, pressInPopup } from '../tests/support/panel.ts';
import { startDemo } from './demo/server.ts';

// Checks what the tests cannot: a browser with a window, a packed extension and another MCP client. For Chromium on Linux.

const INSPECTOR = '@modelcontextprotocol/inspector@2.19.0';
const LEARNING_MS = 200_000;
const run = promisify(execFile);

assert(hasDisplay(), 'This needs a display: run `xvfb-run npm run check:desktop`.');
for (const check of [inWindow, packed, throughInspector]) {
  const home = makeHome();
  try {
    console.log(await check(home.path));
  } finally {
    home.remove();
  }
}

async function inWindow(home: string): Promise<string> {
  const demo = await startDemo();
  const rote = await launchExtension({ home, headless: false, env: { DISPLAY: process.env.DISPLAY } });
  try {
    await rote.openPage(demo.url);
    const panel = await pressInPopup(rote, await rote.openPopup(), 'Learn this app');
    await jobWhen(panel, ({ status }) => status === 'done', LEARNING_MS);
    await approve(panel, LEARNING_MS);
    const tools = await openStore(home).listTools();
    const creating = tools.find(({ recipe }) => recipe.intent.effect === 'create');
    assert(creating, 'Learning the demo gave no tool that creates.');
    const { app, recipe } = await openStore(home).getTool(creating.app.name, creating.recipe.name);
    assert(existsSync(join(home, 'MCPs', app.name, 'exploration/screenshots/baseline.jpg')), 'There is no baseline.');
    const mcp = await rote.connect({ env: { ROTE_DIRECT: '0' } });
    const result = await mcp.call(`${app.name}__${recipe.name}`, { ...recipe.sample, title: 'In a window' });
    assert(result.success, JSON.stringify(result));
    assert((await (await fetch(new URL('/api/books', demo.url))).text()).includes('In a window'));
    await mcp.call('page_snapshot', { url: demo.url });
    assert((await mcp.call('page_screenshot')).success, 'A background tab gave no picture.');
    return `In a window: learned ${tools.length} tools, wrote through the page, and pictured a background tab.`;
  } finally {
    await Promise.all([rote.close(), demo.close()]);
  }
}

/** Packs the extension with a new key, and has the profile install it as a package manager would. */
async function installPacked(home: string, profile: string): Promise<void> {
  const folder = join(home, 'extension');
  cpSync(EXTENSION_FOLDER, folder, { recursive: true });
  editJson(join(folder, 'manifest.json'), { key: undefined });
  await run(await findBrowser(), [...TEST_BROWSER_ARGS, `--user-data-dir=${profile}`, `--pack-extension=${folder}`]);
  const key = createPublicKey(createPrivateKey(readFileSync(`${folder}.pem`))).export({ type: 'spki', format: 'der' });
  const digits = createHash('sha256').update(key).digest('hex').slice(0, 32);
  const id = digits.replace(/./g, (digit) => 'abcdefghijklmnop'.charAt(Number.parseInt(digit, 16)));
  mkdirSync(join(profile, 'External Extensions'), { recursive: true });
  const listing = { external_crx: `${folder}.crx`, external_version: VERSION };
  writeFileSync(join(profile, 'External Extensions', `${id}.json`), JSON.stringify(listing));
  const [manifest = ''] = await new Installation(home).registerInProfile(profile);
  editJson(manifest, { allowed_origins: [`chrome-extension://${id}/`] });
}

function editJson(path: string, changes: object): void {
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...changes }));
}

async function packed(home: string): Promise<string> {
  const userDataDir = join(home, 'browser');
  await installPacked(home, userDataDir);
  const browser = await puppeteer.launch({
    executablePath: await findBrowser(),
    userDataDir,
    headless: false,
    pipe: true,
    enableExtensions: true,
    ignoreDefaultArgs: ['--disable-default-apps', '--disable-background-networking'],
    env: testVariables(home, { DISPLAY: process.env.DISPLAY }),
    args: TEST_BROWSER_ARGS,
  });
  const [ledger, mcp] = await Promise.all([serveLedger(), connectMcp({ home })]);
  try {
    const { profile, isPacked } = await until('the packed extension', () => listKnownProfiles(home)[0]);
    assert(isPacked, 'The extension does not know that it is packed.');
    await installLedger(home, ledger.site.url(), { profile });
    const worker = await browser.waitForTarget((target) => target.url().endsWith('/service-worker-loader.js'));
    await (await worker.worker())?.close();
    await until('the host to end', () => listEndpoints(home).length === 0);
    const started = Date.now();
    const result = await mcp.call('ledger__add_entry', { text: 'packed' });
    assert(result.success && ledger.count('packed') === 1, JSON.stringify(result));
    return `Packed: a call after its worker was killed waited ${Math.round((Date.now() - started) / 1000)} s, and wrote once.`;
  } finally {
    await Promise.all([mcp.close(), browser.close(), ledger.site.close()]);
  }
}

async function throughInspector(home: string): Promise<string> {
  const [rote, ledger] = await Promise.all([launchExtension({ home }), serveLedger()]);
  try {
    await installLedger(home, ledger.site.url(), { profile: rote.profile });
    const servers = {
      ledger__add_entry: [ROTE_PROGRAM, 'serve'],
      add_entry: [join(home, 'MCPs/ledger/server/index.mjs')],
    };
    for (const [tool, program] of Object.entries(servers)) {
      const server = ['--yes', INSPECTOR, '--cli', process.execPath, ...program, '-e', `ROTE_HOME=${home}`];
      const { stdout } = await run('npx', [...server, '--method', 'tools/list']);
      assert(stdout.includes(`"${tool}"`), stdout);
      await run('npx', [...server, '--method', 'tools/call', '--tool-name', tool, '--tool-arg', `text=${tool}`]);
      assert.equal(ledger.count(tool), 1);
    }
    return 'The MCP Inspector listed the tools of `rote serve` and of a generated server, and wrote once through each.';
  } finally {
    await Promise.all([rote.close(), ledger.site.close()]);
  }
}

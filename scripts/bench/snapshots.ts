// Compares page_snapshot with @playwright/mcp's snapshot, on the same pages of the real apps in one browser.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { countTokens } from 'gpt-tokenizer';
import { wordsOf } from '../../shared/language/words.ts';
import { launchBrowser } from '../../tests/support/browser.ts';
import { connectMcp, makeHome } from '../../tests/support/mcp.ts';
import { chooseApps } from '../eval/apps/index.ts';
import { startApp } from '../eval/apps/launch.ts';
import { geometricMean, holdTo, table } from './figures.ts';
import { PEERS, type PeerServer } from './peers.ts';

interface Comparison {
  page: string;
  ours: number;
  theirs: number;
  controls: number;
  lost: string[];
}

/** The pages of each app beside its start page. */
const FURTHER_PATHS: Record<string, string[]> = {
  'todomvc-react': [],
  gitea: ['/demo/storefront', '/demo/storefront/issues/new', '/demo/storefront/issues/1', '/demo/storefront/settings'],
  'django-admin': ['/admin/shop/product/', '/admin/shop/product/1/change/'],
  mailpit: ['/view/latest'],
  tiddlywiki: [],
  jupyterlab: [],
};
const PEER_CONTROL =
  /^\s*- '?(link|button|textbox|searchbox|spinbutton|checkbox|radio|switch|combobox|listbox|slider|tab|menuitem\w*|treeitem)\b(?: "((?:[^"\\]|\\.)*)")?[^\n]*?\[ref=.*(?:\n\s*- \/placeholder: (.*))?/gm;
const OUR_CONTROL =
  /\[\d+ (?!(?:row|text|heading|main|nav|navigation|form|table|region|aside|dialog|frame)\b)(.*?)\](?= |$)/gm;
/** Rote shortens long names. */
const NAME_WORDS = 6;

/** The peer's controls for which Rote's snapshot has no ref of their own. Those without a name are matched by count. */
function lostControls(theirs: string, ours: string): { controls: number; lost: string[] } {
  const spoken = (text: string): string => ` ${wordsOf(text).join(' ')} `;
  const left = [...ours.matchAll(OUR_CONTROL)]
    .map(([, text = '']) => spoken(text))
    .sort((first, second) => first.length - second.length);
  const controls = [...theirs.matchAll(PEER_CONTROL)]
    // A widget may keep a hidden native control behind the one that shows.
    .filter(([line]) => !line.includes('[aria-hidden]'))
    .map(([, role, name = '', placeholder]) => ({ role, name, placeholder, words: wordsOf(name).slice(0, NAME_WORDS) }))
    .sort((first, second) => second.words.join().length - first.words.join().length);
  const lost = controls.filter(({ words, placeholder }) => {
    const isIt = (text: string): boolean =>
      words.length === 0 ||
      text.includes(` ${words.join(' ')} `) ||
      (placeholder !== undefined && text.includes(spoken(placeholder)));
    const index = left.findIndex(isIt);
    if (index >= 0) left.splice(index, 1);
    return index < 0;
  });
  return { controls: controls.length, lost: lost.map(({ role, name }) => `${role} "${name}"`) };
}

async function textOf(client: Client, name: string, args: Record<string, unknown> = {}): Promise<string> {
  const { content, isError } = await client.callTool({ name, arguments: args }, undefined, { timeout: 180_000 });
  const text = (content as { text?: string }[]).map((part) => part.text ?? '').join('\n');
  if (isError) throw new Error(`${name} failed: ${text}`);
  return text;
}

const comparisons: Comparison[] = [];
for (const app of chooseApps(process.argv.length > 2 ? process.argv.slice(2) : Object.keys(FURTHER_PATHS))) {
  console.error(`Comparing on ${app.name}…`);
  const [running, { browser }, home] = [await startApp(app), await launchBrowser(), makeHome()];
  const peer = new Client({ name: 'comparison', version: '1' });
  const rote = await connectMcp({ home: home.path, env: { BROWSER_WS_ENDPOINT: browser.wsEndpoint() } });
  try {
    const [page = await browser.newPage()] = await browser.pages();
    await running.signIn(page);
    const { program, args } = PEERS.find(({ name }) => name === '@playwright/mcp') as PeerServer;
    const endpoint = `http://${new URL(browser.wsEndpoint()).host}`;
    await peer.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [program, ...args(endpoint, home.path)],
        cwd: home.path,
      }),
    );
    for (const path of [app.startPath, ...(FURTHER_PATHS[app.name] ?? [])]) {
      await page.goto(running.origin + path);
      if (path === app.startPath) await page.waitForSelector(app.ready, { timeout: 120_000 });
      await page.waitForNetworkIdle({ idleTime: 1500, concurrency: 2 });
      const theirs = await textOf(peer, 'browser_snapshot');
      const ours = await textOf(rote.client, 'page_snapshot', { url: running.origin + path });
      const tokens = { ours: countTokens(ours), theirs: countTokens(theirs) };
      comparisons.push({ page: `${app.name} ${path}`, ...tokens, ...lostControls(theirs, JSON.parse(ours).page) });
      if (process.env.SHOW_SNAPSHOTS) console.error(theirs, JSON.parse(ours).page);
    }
  } finally {
    await Promise.all([peer.close(), rote.close()]);
    await browser.close();
    await running.stop();
    home.remove();
  }
}

const ratios = comparisons.map(({ ours, theirs }) => ours / theirs);
const lost = comparisons.flatMap(({ page, lost: names }) => names.map((name) => `${page}: ${name}`));
console.log(
  table([
    ['Page', 'Rote, tokens', '@playwright/mcp, tokens', 'Ratio', "The peer's controls", 'Not in Rote'],
    ...comparisons.map((each) => [
      each.page,
      each.ours,
      each.theirs,
      (each.ours / each.theirs).toFixed(2),
      each.controls,
      each.lost.length,
    ]),
  ]),
);
holdTo(
  'at most half the tokens on every page',
  `at most ${Math.max(...ratios).toFixed(2)}, geometric mean ${geometricMean(ratios).toFixed(2)}`,
  Math.max(...ratios) <= 0.5,
);
holdTo('no control lost', lost.join('; ') || 'none', lost.length === 0);

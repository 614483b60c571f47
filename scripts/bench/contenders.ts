import puppeteer, { type Page } from 'puppeteer-core';
import { appPaths } from '../../host/files/layout.ts';
import { launchBrowser } from '../../tests/support/browser.ts';
import { connectMcp, type McpClient, type McpOptions } from '../../tests/support/mcp.ts';
import { choose, type ListedTool } from '../eval/choose.ts';
import type { Session } from '../eval/session.ts';
import { PEERS, type Send } from './peers.ts';
import type { InBrowser, Round } from './tasks/task.ts';

export const NAMES = {
  requests: 'Requests by hand',
  extension: 'Rote',
  generated: 'Rote, generated server',
  script: 'Script by hand',
  page: 'Rote, through the page',
  cold: 'Rote, first call',
};

export interface Contender {
  name: string;
  /** Does the task, and resolves with the text of each call's result. */
  perform(round: Round): Promise<string[]>;
  /** Done before the clock starts. */
  prepare?(): Promise<void>;
  inBrowser: InBrowser;
}

/** Receives whatever must be closed afterwards. */
type Defer = (close: () => Promise<void>) => void;

/** Each contender has a browser of its own, signed in and on the app's start page. */
export async function openContenders(session: Session, app: string, defer: Defer): Promise<Contender[]> {
  const { home } = session.rote;
  const tools = await session.listTools();

  async function signedIn(): Promise<Page> {
    const { browser, close } = await launchBrowser();
    defer(close);
    const [page = await browser.newPage()] = await browser.pages();
    await session.app.signIn(page);
    return page;
  }

  /** A server that is its browser's only client while it is timed. */
  async function served(options: (endpoint: string) => Partial<McpOptions>): Promise<[McpClient, InBrowser]> {
    const browser = (await signedIn()).browser();
    const browserWSEndpoint = browser.wsEndpoint();
    await browser.disconnect();
    const mcp = await connectMcp({ home, ...options(browserWSEndpoint) });
    defer(mcp.close);
    const inBrowser: InBrowser = async (read) => {
      const visitor = await puppeteer.connect({ browserWSEndpoint, defaultViewport: null });
      return read((await visitor.pages())[0] as Page).finally(() => visitor.disconnect());
    };
    return [mcp, inBrowser];
  }

  const [page, blank] = [await signedIn(), await emptied(await signedIn())];
  const [generated, inGenerated] = await served((endpoint) => ({
    program: appPaths(home, app).entry,
    env: { BROWSER_WS_ENDPOINT: endpoint },
  }));
  const byPage = await session.rote.connect({ env: { ROTE_DIRECT: '0' } });
  const inSession: InBrowser = (read) => read(session.page);
  const contenders: Contender[] = [
    { name: NAMES.requests, perform: async (round) => [String(await round.requests?.(blank))], inBrowser: inSession },
    { name: NAMES.extension, perform: oneCall(session.mcp, tools, `${app}__`), inBrowser: inSession },
    { name: NAMES.generated, perform: oneCall(generated, tools, ''), inBrowser: inGenerated },
    {
      name: NAMES.script,
      perform: async (round) => [String(await round.floor(page))],
      inBrowser: (read) => read(page),
    },
    { name: NAMES.page, perform: oneCall(byPage, tools, `${app}__`), inBrowser: inSession },
  ];
  for (const { name, program, args, env, drive } of PEERS) {
    const [mcp, inBrowser] = await served((endpoint) => ({ program, args: args(endpoint, home), env }));
    const perform = async (round: Round): Promise<string[]> => {
      const results: string[] = [];
      await round.script(drive(sender(mcp, results)));
      return results;
    };
    contenders.push({ name, perform, inBrowser });
  }
  return contenders;
}

/** A new `rote serve` for each call, in a browser where Rote has no tab open. */
export async function coldContender(session: Session, app: string): Promise<Contender> {
  const { rote, page } = session;
  const tools = await session.listTools();
  let mcp: McpClient | undefined;
  return {
    name: NAMES.cold,
    async prepare(): Promise<void> {
      await mcp?.close();
      for (const other of await rote.browser.pages()) if (other !== page) await other.close();
      mcp = await rote.connect();
    },
    perform: (round) => oneCall(mcp as McpClient, tools, `${app}__`)(round),
    inBrowser: (read) => read(page),
  };
}

/** Leaves the page on its origin, with nothing of the app running. */
async function emptied(page: Page): Promise<Page> {
  await page.setJavaScriptEnabled(false);
  await page.reload();
  await page.setContent('');
  await page.setJavaScriptEnabled(true);
  return page;
}

function oneCall(mcp: McpClient, tools: ListedTool[], prefix: string): Contender['perform'] {
  return async ({ way }: Round): Promise<string[]> => {
    const choice = choose(tools, [way]);
    if (!choice) throw new Error(`No learned tool fits ${way.tool}. There are: ${tools.map(({ name }) => name)}.`);
    return [await sender(mcp, [])(prefix + choice.tool, choice.args)];
  };
}

function sender({ client }: McpClient, results: string[]): Send {
  return async (name: string, args: Record<string, unknown>): Promise<string> => {
    const { content, isError } = await client.callTool({ name, arguments: args });
    const text = (content as { text?: string }[]).map((part) => part.text ?? '').join('\n');
    if (isError) throw new Error(`${name} failed: ${text}`);
    results.push(text);
    return text;
  };
}

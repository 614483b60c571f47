import puppeteer, { type Page } from 'puppeteer-core';
import { appPaths } from '../../host/files/layout.ts';
import { launchBrowser } from '../../tests/support/browser.ts';
import { connectMcp, type McpClient, type McpOptions } from '../../tests/support/mcp.ts';
import { choose, type ListedTool } from '../eval/choose.ts';
import type { Session } from '../eval/session.ts';
import { PEERS, type Send } from './peers.ts';
import type { InBrowser, Round } from './tasks.ts';

export const FLOOR = 'Floor';
export const ROTE_WAYS = ['Rote, extension', 'Rote, generated server'] as const;

export interface Contender {
  name: string;
  /** Does the task, and resolves with the text of each call's result. */
  perform(round: Round): Promise<string[]>;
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

  const page = await signedIn();
  const [generated, inGenerated] = await served((endpoint) => ({
    program: appPaths(home, app).entry,
    env: { BROWSER_WS_ENDPOINT: endpoint },
  }));
  const contenders: Contender[] = [
    { name: FLOOR, perform: async (round) => [(await round.floor(page)) ?? ''], inBrowser: (read) => read(page) },
    { name: ROTE_WAYS[0], perform: oneCall(session.mcp, tools, `${app}__`), inBrowser: (read) => read(session.page) },
    { name: ROTE_WAYS[1], perform: oneCall(generated, tools, ''), inBrowser: inGenerated },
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

import { execFile } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  type ElicitRequest,
  ElicitRequestSchema,
  type ElicitResult,
  ToolListChangedNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { ROTE_PROGRAM } from '../../host/package-paths.ts';
import { ROOT } from '../../scripts/root.ts';
import { TEST_BROWSER_ARGS } from './browser.ts';

export type Variables = Record<string, string | undefined>;

/** Variables that make a server launch a headless browser with a temporary profile. */
export const SANDBOX = { BROWSER_MODE: 'headless', DATA_MODE: 'sandbox' };

export interface Home {
  path: string;
  remove(): void;
}

/** An empty `ROTE_HOME`. */
export function makeHome(prefix = 'rote-test-'): Home {
  const path = realpathSync(mkdtempSync(join(tmpdir(), prefix)));
  const remove = () => {
    try {
      rmSync(path, { recursive: true, force: true, maxRetries: 10 });
    } catch (error) {
      // A browser that is still closing adds files to its profile.
      if ((error as NodeJS.ErrnoException).code !== 'ENOTEMPTY') throw error;
    }
  };
  return { path, remove };
}

/** For a Rote process under test: none of the developer's own settings, and browsers that reach only loopback. */
export function testVariables(home: string, variables: Variables = {}): Record<string, string> {
  const settings = /^(ROTE_|BROWSER_|DATA_MODE|CHROME_(CDP_URL|USER_DATA_DIR)|(WAYLAND_)?DISPLAY)/;
  const inherited = Object.entries(process.env).filter(([name]) => !settings.test(name));
  const all = {
    ...Object.fromEntries(inherited),
    ROTE_HOME: home,
    NODE_COMPILE_CACHE: join(ROOT, 'node_modules', '.cache', 'node'),
    CHROME_ARGS: TEST_BROWSER_ARGS.join(' '),
    ...variables,
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined)) as Record<string, string>;
}

export interface McpOptions {
  home: string;
  env?: Variables;
  /** Further arguments of `rote serve`. */
  args?: string[];
  /** Another server to run with Node in place of `rote serve`, such as a generated `index.mjs`. */
  program?: string;
  /** Makes the client one that can elicit, and answers as the person. */
  elicit?(request: ElicitRequest['params'], extra: { signal: AbortSignal }): ElicitResult | Promise<ElicitResult>;
}

export interface McpClient {
  client: Client;
  pid: number;
  /** The parsed result. Throws if `isError` and `success` disagree. */
  // biome-ignore lint/suspicious/noExplicitAny: each tool's result has its own shape.
  call(name: string, args?: Record<string, unknown>, options?: RequestOptions): Promise<any>;
  toolNames(): Promise<string[]>;
  /** How many `tools/list_changed` have arrived. */
  listChanges(): number;
  stderr(): string;
  close(): Promise<void>;
}

/** The SDK's client, on the built `rote serve` over stdio. */
export async function connectMcp({ home, env, args = [], program, elicit }: McpOptions): Promise<McpClient> {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: program ? [program, ...args] : [ROTE_PROGRAM, 'serve', ...args],
    env: testVariables(home, env),
    stderr: 'pipe',
  });
  let stderr = '';
  transport.stderr?.on('data', (data) => {
    stderr += data;
  });
  const client = new Client({ name: 'test', version: '1' }, { capabilities: elicit ? { elicitation: {} } : {} });
  if (elicit) client.setRequestHandler(ElicitRequestSchema, ({ params }, extra) => elicit(params, extra));
  let listChanges = 0;
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => void listChanges++);
  await client.connect(transport).catch((error) => {
    throw new Error(`The server did not start: ${error.message}\n${stderr}`);
  });
  return {
    client,
    pid: transport.pid as number,
    async call(name, toolArguments = {}, options = {}) {
      const reply = await client.callTool({ name, arguments: toolArguments }, undefined, {
        timeout: 300_000,
        ...options,
      });
      const result = JSON.parse((reply.content as [{ text: string }])[0].text);
      if (Boolean(reply.isError) === result.success) throw new Error(`isError contradicts ${JSON.stringify(result)}`);
      return result;
    },
    toolNames: async () => (await client.listTools()).tools.map(({ name }) => name),
    listChanges: () => listChanges,
    stderr: () => stderr,
    close: () => client.close(),
  };
}

export interface Finished {
  code: number;
  stdout: string;
  stderr: string;
}

/** Runs the built `rote` with no terminal, in the home unless `cwd` is given. */
export async function runRote(
  args: string[],
  { home, env, cwd = home }: { home: string; env?: Variables; cwd?: string },
): Promise<Finished> {
  return new Promise((resolve) => {
    const options = { cwd, env: testVariables(home, env), maxBuffer: 2 ** 26 };
    const child = execFile(process.execPath, [ROTE_PROGRAM, ...args], options, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode ?? -1, stdout, stderr }),
    );
    child.stdin?.end();
  });
}

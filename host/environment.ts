import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { RoteError } from '../shared/result/result.ts';

/** The variables that `rote` and generated servers share, read once. */
export interface Environment {
  home: string;
  browserMode: 'visible' | 'headless';
  dataMode: 'user' | 'sandbox';
  /** From `CHROME_CDP_URL` or `BROWSER_WS_ENDPOINT`. */
  remoteBrowser?: string;
  chromePath?: string;
  /** From `CHROME_ARGS`: further flags for browsers that Rote launches. */
  chromeArguments: string[];
  /** Rote's persistent profile. */
  profileDirectory: string;
  stepMs?: number;
  /** From `ROTE_DIRECT=0`. */
  byPage?: boolean;
  /** From `ROTE_DOWNLOADS`. */
  downloads?: string;
}

type Variables = Record<string, string | undefined>;

export function roteHome(variables: Variables = process.env): string {
  return readPath(variables, 'ROTE_HOME') ?? envPaths('rote', { suffix: '' }).data;
}

export function defaultProfile(home: string): string {
  return join(home, 'profile');
}

export function readEnvironment(variables: Variables = process.env): Environment {
  const home = roteHome(variables);
  return {
    home,
    browserMode: readChoice(variables, 'BROWSER_MODE', ['visible', 'headless']),
    dataMode: readChoice(variables, 'DATA_MODE', ['user', 'sandbox']),
    remoteBrowser:
      readAddress(variables, 'CHROME_CDP_URL', 'http') ?? readAddress(variables, 'BROWSER_WS_ENDPOINT', 'ws'),
    chromePath: read(variables, 'CHROME_PATH')?.replace(TILDE, homedir),
    chromeArguments: read(variables, 'CHROME_ARGS')?.split(/\s+(?=--)/) ?? [],
    profileDirectory: readPath(variables, 'CHROME_USER_DATA_DIR') ?? defaultProfile(home),
    stepMs: readMilliseconds(variables, 'ROTE_STEP_MS'),
    downloads: readPath(variables, 'ROTE_DOWNLOADS'),
    ...(isOff(variables, 'ROTE_DIRECT') && { byPage: true }),
  };
}

export function usesExtension({ remoteBrowser, browserMode, dataMode }: Environment): boolean {
  return !remoteBrowser && browserMode === 'visible' && dataMode === 'user';
}

/** An MCP client's configuration is not a shell, so it hands over `~` and quotes as they were typed. */
const TILDE = /^~(?=$|[/\\])/;

export function resolveTypedPath(typed: string): string {
  return resolve(typed.replace(TILDE, homedir));
}

function read(variables: Variables, name: string): string | undefined {
  return variables[name]?.trim().replace(/^(["'])(.*)\1$/, '$2') || undefined;
}

function readPath(variables: Variables, name: string): string | undefined {
  const typed = read(variables, name);
  return typed && resolveTypedPath(typed);
}

/** The first choice is the default. */
function readChoice<const Choice extends string>(
  variables: Variables,
  name: string,
  choices: [Choice, Choice],
): Choice {
  const typed = read(variables, name) ?? choices[0];
  const choice = choices.find((known) => known === typed.toLowerCase());
  if (choice) return choice;
  throw new RoteError('invalid_input', `${name} is "${typed}".`, `Set it to ${choices.join(' or ')}.`);
}

function isOff(variables: Variables, name: string): boolean {
  const typed = read(variables, name) ?? '1';
  if (/^(1|true|on|yes|0|false|off|no)$/i.test(typed)) return /^(0|false|off|no)$/i.test(typed);
  throw new RoteError('invalid_input', `${name} is "${typed}".`, 'Set it to 1 or 0.');
}

function readAddress(variables: Variables, name: string, scheme: string): string | undefined {
  const typed = read(variables, name);
  if (!typed) return undefined;
  const address = typed.includes('://') ? typed : `${scheme}://${/^\d+$/.test(typed) ? '127.0.0.1:' : ''}${typed}`;
  if (URL.canParse(address) && /^(http|ws)s?:$/.test(new URL(address).protocol)) return new URL(address).href;
  // The value is not repeated: a browser farm's address often holds its key.
  throw new RoteError('invalid_input', `${name} is not an http or ws address.`, 'Give one like http://127.0.0.1:9222.');
}

export function readMilliseconds(variables: Variables, name: string): number | undefined {
  const typed = read(variables, name);
  if (!typed) return undefined;
  if (/^[1-9]\d{0,8}$/.test(typed)) return Number(typed);
  throw new RoteError('invalid_input', `${name} is "${typed}".`, 'Set it to a number of milliseconds, such as 20000.');
}

import { existsSync } from 'node:fs';
import { posix, win32 } from 'node:path';
import { RoteError } from '../../shared/result/result.ts';
import { thisMachine } from '../browser/find-browser.ts';
import type { Machine } from '../browser/known-browsers.ts';
import { ROTE_PROGRAM } from '../package-paths.ts';

type Exists = (path: string) => boolean;

/** An MCP client, and the file in which it keeps the servers for all of a person's projects. */
export interface McpClient {
  name: string;
  title: string;
  /** The file's key that holds the servers. */
  holder: 'mcpServers' | 'servers';
  file(machine: Machine, exists: Exists): string[];
}

export interface ServeEntry {
  type?: 'stdio';
  command: string;
  args: string[];
  env?: Record<string, string>;
}

const MCP_CLIENTS: McpClient[] = [
  {
    name: 'claude-code',
    title: 'Claude Code',
    holder: 'mcpServers',
    file: ({ userHome, variables }) => [variables.CLAUDE_CONFIG_DIR || userHome, '.claude.json'],
  },
  {
    name: 'claude-desktop',
    title: 'Claude Desktop',
    holder: 'mcpServers',
    file: (machine, exists) => [...claudeDesktopFolder(machine, exists), 'claude_desktop_config.json'],
  },
  { name: 'cursor', title: 'Cursor', holder: 'mcpServers', file: ({ userHome }) => [userHome, '.cursor', 'mcp.json'] },
  {
    name: 'vscode',
    title: 'VS Code',
    holder: 'servers',
    file: (machine) => [...settingsFolder(machine), 'Code', 'User', 'mcp.json'],
  },
];

export function clientNamed(typed: string): McpClient {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');
  const client = MCP_CLIENTS.find(({ name }) => letters(name) === letters(typed));
  if (client) return client;
  const names = MCP_CLIENTS.map(({ name }) => name).join(', ');
  throw new RoteError('invalid_input', `Rote does not know the client "${typed}".`, `Use one of ${names}.`);
}

export function clientFile(client: McpClient, machine: Machine, exists: Exists = existsSync): string {
  return (machine.system === 'win32' ? win32 : posix).join(...client.file(machine, exists));
}

/** Paths are absolute, because clients often start with a bare PATH. */
export function serveEntry(home: string, holder: McpClient['holder'] = 'mcpServers'): ServeEntry {
  return {
    ...(holder === 'servers' && { type: 'stdio' }),
    command: lastingPath(process.execPath),
    args: [ROTE_PROGRAM, 'serve'],
    ...(process.env.ROTE_HOME && { env: { ROTE_HOME: home } }),
  };
}

/** Homebrew removes a version's folder after an upgrade, and keeps a link to the present one. */
export function lastingPath(node: string): string {
  return node.replace(/\/Cellar\/([^/]+)\/[^/]+(?=\/bin\/node$)/, '/opt/$1');
}

/** How to add `rote serve` to each client by hand. */
export function clientInstructions(home: string): string {
  const { command, args, env } = serveEntry(home);
  const options = ['--scope', 'user', ...(env ? ['--env', `ROTE_HOME=${home}`] : [])];
  const others = MCP_CLIENTS.filter(({ name }) => name !== 'claude-code');
  return [
    'Add Rote to Claude Code:',
    `  ${['claude', 'mcp', 'add', 'rote', ...options, '--', command, ...args].map(shellWord).join(' ')}`,
    ...others.flatMap((client) => [
      `or to ${client.title}, in ${clientFile(client, thisMachine())}:`,
      snippet(client, home),
    ]),
    '`rote setup --client NAME` writes the entry for you.',
  ].join('\n');
}

export function snippet({ holder }: McpClient, home: string): string {
  return `  ${JSON.stringify({ [holder]: { rote: serveEntry(home, holder) } })}`;
}

function settingsFolder({ system, userHome, variables }: Machine): string[] {
  if (system === 'darwin') return [userHome, 'Library', 'Application Support'];
  if (system === 'win32') return variables.APPDATA ? [variables.APPDATA] : [userHome, 'AppData', 'Roaming'];
  return variables.XDG_CONFIG_HOME ? [variables.XDG_CONFIG_HOME] : [userHome, '.config'];
}

/** Installed as a Windows package, it reads a private copy of the settings folder. */
function claudeDesktopFolder(machine: Machine, exists: Exists): string[] {
  const local = machine.variables.LOCALAPPDATA ?? win32.join(machine.userHome, 'AppData', 'Local');
  const packaged = win32.join(local, 'Packages', 'Claude_pzs8sxrjxfjjc', 'LocalCache', 'Roaming', 'Claude');
  return machine.system === 'win32' && exists(packaged) ? [packaged] : [...settingsFolder(machine), 'Claude'];
}

function shellWord(word: string): string {
  if (/^[\w./=-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

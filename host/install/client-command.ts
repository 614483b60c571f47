import { ROTE_PROGRAM } from '../package-paths.ts';

/** How to add `rote serve` to an MCP client. Paths are absolute, because clients often start with a bare PATH. */
export function clientInstructions(home: string): string {
  const env = process.env.ROTE_HOME ? { ROTE_HOME: home } : undefined;
  const entry = { command: process.execPath, args: [ROTE_PROGRAM, 'serve'], env };
  const words = [
    'claude',
    'mcp',
    'add',
    'rote',
    '--scope',
    'user',
    ...(env ? ['--env', `ROTE_HOME=${home}`] : []),
    '--',
  ];
  return [
    'Add Rote to Claude Code:',
    `  ${[...words, entry.command, ...entry.args].map(shellWord).join(' ')}`,
    "or to any other MCP client's configuration:",
    `  ${JSON.stringify({ mcpServers: { rote: entry } })}`,
  ].join('\n');
}

function shellWord(word: string): string {
  if (/^[\w./=-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

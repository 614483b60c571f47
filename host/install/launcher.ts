import { join } from 'node:path';
import type { System } from '../browser/known-browsers.ts';

export interface LauncherFacts {
  home: string;
  node: string;
  program: string;
  /** The PATH of the shell that ran the set-up. */
  searchPath: string;
}

export function installFolder(home: string): string {
  return join(home, 'native-host');
}

export function launcherPath(home: string, system: System): string {
  return join(installFolder(home), system === 'win32' ? 'rote-host.cmd' : 'rote-host');
}

/**
 * The script that the browser runs. A browser started from the desktop has a bare PATH and no ROTE_HOME, so both are
 * written in. An upgrade of Node often moves it, and then it is looked for where the person's shell would look.
 */
export function launcherText({ home, node, program, searchPath }: LauncherFacts, system: System): string {
  if (system === 'win32') {
    const literal = (text: string): string => text.replaceAll('%', '%%');
    return [
      '@echo off',
      // The file is UTF-8, and cmd would read accents in the paths below in its legacy code page.
      // Given no input of its own, chcp would read the browser's first message.
      'chcp 65001 >nul <nul',
      `set "ROTE_HOME=${literal(home)}"`,
      `set "ROTE_NODE=${literal(node)}"`,
      'if not exist "%ROTE_NODE%" set "ROTE_NODE=node"',
      `"%ROTE_NODE%" "${literal(program)}"`,
      '',
    ].join('\r\n');
  }
  const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
  return [
    '#!/bin/sh',
    `export ROTE_HOME=${quoted(home)}`,
    `node=${quoted(node)}`,
    `[ -x "$node" ] || node=$(PATH=${quoted(searchPath)} command -v node) || { echo "$0: Node has moved." >&2; exit 1; }`,
    `exec "$node" ${quoted(program)}`,
    '',
  ].join('\n');
}

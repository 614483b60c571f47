import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { RoteError, toFailure } from '../../shared/result/result.ts';
import type { KnownBrowser } from '../browser/known-browsers.ts';
import { resolveTypedPath, roteHome } from '../environment.ts';
import { clientInstructions, clientNamed, type McpClient } from '../install/clients.ts';
import { browserNamed, installedBrowsers } from '../install/locations.ts';
import { EXTENSION_FOLDER } from '../package-paths.ts';

interface SetupOptions {
  browser?: KnownBrowser;
  userDataDir?: string;
  client?: McpClient[];
}

export function setupCommand(program: Command): void {
  program
    .command('setup')
    .description('Register the native host, and show how to load the extension and add Rote to an MCP client')
    .option('--browser <name>', 'chrome, chromium, edge or brave (default: each that is installed)', (typed) =>
      named(browserNamed, typed),
    )
    .option(
      '--user-data-dir <dir>',
      'for a browser that is started with this --user-data-dir, or shows this Profile Path',
      userDataDirOf,
    )
    .option(
      '--client <names>',
      'also add Rote to the settings of claude-code, claude-desktop, cursor or vscode; commas separate several',
      (typed: string, earlier: McpClient[] = []) => [
        ...earlier,
        ...typed.split(',').map((name) => named(clientNamed, name)),
      ],
    )
    .action(setup);
}

async function setup({ browser, userDataDir, client: clients }: SetupOptions): Promise<void> {
  const { addToClient } = await import('../install/add-to-client.ts');
  const { Installation } = await import('../install/installation.ts');
  const home = roteHome();
  const installation = new Installation(home);
  const browsers = browser ? [browser] : installedBrowsers(installation.machine);
  if (!userDataDir && browsers.length === 0) {
    throw new RoteError(
      'browser_unavailable',
      'Looked for Chrome, Chromium, Edge and Brave, and found none.',
      'Install one, or name yours with --browser.',
    );
  }
  const locations = await (userDataDir
    ? installation.registerInProfile(userDataDir, browser?.name)
    : installation.register(browsers));
  console.log(`Registered the native host for ${userDataDir ?? browsers.map(({ title }) => title).join(', ')}:
${locations.map((location) => `  ${location}`).join('\n')}

Load the extension: open chrome://extensions, turn on Developer mode, click "Load unpacked" and choose
  ${EXTENSION_FOLDER}
`);
  if (!clients) console.log(clientInstructions(home));
  for (const client of clients ?? []) console.log(await addToClient(client, home, installation.machine));
  console.log('\nThen run `rote doctor` to check every link.');
}

/** chrome://version shows a profile's own folder, which lies inside the one that the browser reads hosts from. */
function userDataDirOf(typed: string): string {
  const folder = resolveTypedPath(typed);
  const isProfile = /^(Default|Profile \d+)$/.test(basename(folder)) || existsSync(join(folder, 'Preferences'));
  return isProfile ? dirname(folder) : folder;
}

function named<Known>(find: (typed: string) => Known, typed: string): Known {
  try {
    return find(typed);
  } catch (error) {
    throw new InvalidArgumentError(toFailure(error).hint);
  }
}

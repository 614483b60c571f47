import type { Command } from 'commander';
import { parseWebUrl } from '../../shared/recipe/app.ts';
import { clientInstructions } from '../install/clients.ts';
import { withContext } from './command.ts';

/** An app is known by its origin, so tools learned on the demo need it to come back on the same port. */
const DEMO_PORT = 8807;

export function openCommand(program: Command): void {
  program
    .command('open')
    .description("Open a browser on Rote's own persistent profile, with the extension loaded")
    .argument('[url]', 'the page to open (default: the demo app)')
    .action(open);
}

function open(typed: string | undefined): Promise<void> {
  const given = typed === undefined ? undefined : parseWebUrl(typed).href;
  return withContext(async ({ browsers, environment, signal }) => {
    const { openOwnProfile } = await import('../install/own-profile.ts');
    const { startDemo } = await import('../../scripts/demo/server.ts');
    const site = given ? { url: given, close: undefined } : await startDemo(DEMO_PORT).catch(() => startDemo());
    try {
      const window = await openOwnProfile(browsers, site.url, signal);
      if (window.problem) console.error(window.problem);
      console.log(`Opened ${site.url}
Click Rote's icon in the toolbar, then "Learn this app". Logins made here are kept.
Google refuses a sign-in in a browser that a program has launched. For that, use your own: run \`rote setup\`.

${clientInstructions(environment.home)}

Close the browser or press Ctrl-C to end.`);
      await window.closed;
    } finally {
      await site.close?.();
    }
  });
}

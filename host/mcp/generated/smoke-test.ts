import { findBrowser } from '../../browser/find-browser.ts';
import { isEdited, recipeOf } from './commands.ts';
import type { GeneratedServer } from './generated-server.ts';

/** Checks that each command builds a recipe and that there is a browser to run it in. It opens no page. */
export async function smokeTest({ manifest, commands, environment }: GeneratedServer): Promise<void> {
  const print = (line: string): void => void process.stdout.write(`${line}\n`);
  for (const { recipe } of manifest.operations) {
    const built = await recipeOf(commands, recipe.name);
    print(`ok ${recipe.name}${isEdited(built, recipe) ? ' (edited by hand)' : ''}`);
  }
  print(`ok browser: ${environment.remoteBrowser ? 'remote' : await findBrowser()}`);
  print(`${manifest.name} ${manifest.version} is ready.`);
}

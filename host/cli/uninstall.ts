import type { Command } from 'commander';
import { roteHome } from '../environment.ts';

export function uninstallCommand(program: Command): void {
  program.command('uninstall').description('Undo the set-up, keeping learned apps').action(uninstall);
}

async function uninstall(): Promise<void> {
  const { Installation } = await import('../install/installation.ts');
  const home = roteHome();
  const removed = await new Installation(home).unregister();
  console.log(removed.map((location) => `Removed ${location}`).join('\n') || 'The native host was not registered.');
  console.log(`Learned apps stay in ${home}. Remove the extension at chrome://extensions.`);
}

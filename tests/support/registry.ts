import { thisMachine } from '../../host/browser/find-browser.ts';
import { KNOWN_BROWSERS } from '../../host/browser/known-browsers.ts';
import { hostLocations } from '../../host/install/locations.ts';
import { runProgram } from '../../host/run-program.ts';
import { makeHome } from './mcp.ts';

/** On Windows a test's host is registered for the everyday browser too. Resolves with the way to undo that. */
export async function saveRegistry(machine = thisMachine(), run = runProgram): Promise<() => Promise<void>> {
  if (machine.system !== 'win32') return async () => undefined;
  const folder = makeHome();
  const keys = [...new Set(KNOWN_BROWSERS.flatMap((browser) => hostLocations(browser, machine)))];
  const fileOf = (key) => `${folder.path}/${keys.indexOf(key)}.reg`;
  const saved = await Promise.allSettled(keys.map((key) => run('reg', ['export', key, fileOf(key), '/y'])));
  return async () => {
    await Promise.allSettled(keys.map((key) => run('reg', ['delete', key, '/f'])));
    for (const key of keys.filter((_key, index) => saved[index].status === 'fulfilled'))
      await run('reg', ['import', fileOf(key)]);
    folder.remove();
  };
}

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hasDisplay } from '../host/browser/launch.ts';
import { ROTE_PROGRAM } from '../host/package-paths.ts';
import { toFailure } from '../shared/result/result.ts';
import { buildAll } from './build/build.ts';
import { startDemo } from './demo/server.ts';
import { ensureBrowser } from './ensure-browser.ts';
import { runNode } from './run-node.ts';

const args = process.argv.slice(2);

try {
  await ensureBrowser();
  await buildAll();
  if (hasDisplay()) process.exitCode = await runNode([ROTE_PROGRAM, 'open', ...args]);
  else process.exitCode = await (args.length > 0 ? learnHeadless() : showDemo());
} catch (error) {
  const { error: problem, hint, category } = toFailure(error);
  console.error(category === 'unknown' ? error : `${problem}\n${hint}`);
  process.exitCode = 1;
}

function learnHeadless(): Promise<number> {
  console.error('There is no display, so the app is learned in a headless browser.');
  return runNode([ROTE_PROGRAM, 'learn', '--no-register', ...args], { BROWSER_MODE: 'headless' });
}

/** The demo ends with this script, so what is learned from it goes into a temporary home. */
async function showDemo(): Promise<number> {
  console.error('There is no display, so the demo app is learned in a headless browser.');
  const demo = await startDemo();
  const home = await mkdtemp(join(tmpdir(), 'rote-demo-'));
  const rote = (...words: string[]): Promise<number> => {
    console.log(`\n$ rote ${words.join(' ')}`);
    return runNode([ROTE_PROGRAM, ...words], { ROTE_HOME: home, BROWSER_MODE: 'headless', DATA_MODE: 'sandbox' });
  };
  try {
    const code = await rote('learn', demo.url, '--approve', 'all', '--no-register');
    if (code !== 0) return code;
    const { openStore } = await import('../host/store/store.ts');
    const tools = await openStore(home).listTools();
    const reading = tools.find(({ recipe }) => recipe.risk === 'safe' && recipe.parameters.required.length === 0);
    if (!reading) throw new Error('Learning the demo gave no tool that can be called without arguments.');
    return await rote('call', reading.app.name, reading.recipe.name);
  } finally {
    await demo.close();
    await rm(home, { recursive: true, force: true });
  }
}

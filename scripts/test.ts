import { join } from 'node:path';
import { buildAll } from './build/build.ts';
import { ensureBrowser } from './ensure-browser.ts';
import { ROOT } from './root.ts';
import { runNode } from './run-node.ts';

/** Every check runs even when an earlier one has failed, so one run shows all that is wrong. */
const CHECKS = {
  lint: ['@biomejs/biome/bin/biome', 'check', '--error-on-warnings', '.'],
  types: ['typescript/bin/tsc', '--noEmit'],
  unused: ['knip/bin/knip.js', '--no-progress'],
  dependencies: ['knip/bin/knip.js', '--no-progress', '--strict', '--dependencies'],
  tests: ['vitest/vitest.mjs', 'run', ...process.argv.slice(2)],
};

await ensureBrowser();
await buildAll();
const failed: string[] = [];
for (const [name, [program = '', ...args]] of Object.entries(CHECKS)) {
  if ((await runNode([join(ROOT, 'node_modules', program), ...args])) !== 0) failed.push(name);
}
if (failed.length > 0) {
  console.error(`Failed: ${failed.join(', ')}.`);
  process.exitCode = 1;
}

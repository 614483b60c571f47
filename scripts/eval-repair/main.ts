import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { launchBrowser } from '../../tests/support/browser.ts';
import { serveSite } from '../../tests/support/site.ts';
import { type CapturedPage, capturePages } from './pages.ts';
import type { Kind } from './redesigns.ts';
import type { Case } from './trial.ts';

/** `mix` is listed twice, for twice the cases. */
const KINDS: Kind[] = ['classes', 'ids', 'wrappers', 'order', 'labels', 'tags', 'mix', 'mix'];
const TARGETS = 10;
const REMOVALS = 5;
const GOALS = { cases: 1000, removals: 500, found: 0.95 };

const { values: options } = parseArgs({
  options: {
    // The weights were tuned on seeds below 100.
    seeds: { type: 'string', default: '101,102' },
    // A file that keeps the captured pages from one run to the next.
    pages: { type: 'string' },
    verbose: { type: 'boolean', default: false },
  },
});
const seeds = options.seeds.split(',').map(Number);
if (!seeds.every(Number.isInteger)) throw new Error('--seeds takes whole numbers, such as 101,102.');

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL('trial.ts', import.meta.url))],
  bundle: true,
  write: false,
  globalName: 'trial',
});
const script = outputFiles[0]?.text ?? '';
const [{ browser }, site] = await Promise.all([launchBrowser(), serveSite()]);
const cases: (Case & { page: string })[] = [];
try {
  const isKept = options.pages !== undefined && existsSync(options.pages);
  const pages: CapturedPage[] = isKept
    ? JSON.parse(await readFile(options.pages as string, 'utf8'))
    : await capturePages(browser, script);
  if (options.pages && !isKept) await writeFile(options.pages, JSON.stringify(pages));
  const tab = await browser.newPage();
  await tab.goto(site.page('<body>'));
  await tab.evaluate(script);
  for (const [number, { name, body }] of pages.entries()) {
    console.error(`Redesigning ${name}`);
    for (const seed of seeds) {
      for (const [index, kind] of KINDS.entries()) {
        const args = [body, kind, seed * 10_000 + number * 100 + index, TARGETS, REMOVALS];
        const results = (await tab.evaluate(`trial.runTrial(...${JSON.stringify(args)})`)) as Case[];
        cases.push(...results.map((result) => ({ ...result, page: name })));
      }
    }
  }
} finally {
  await Promise.all([browser.close(), site.close()]);
}

function count(some: Case[], verdict: Case['verdict']): number {
  return some.filter((each) => each.verdict === verdict).length;
}

function line(name: string, some: Case[]): string {
  const [kept, removed] = [some.filter((each) => !each.removed), some.filter((each) => each.removed)];
  const found = `${((100 * count(kept, 'right')) / kept.length).toFixed(1)}%`;
  return `| ${[name, kept.length, found, count(kept, 'wrong'), removed.length, count(removed, 'wrong')].join(' | ')} |`;
}

for (const { page, kind, removed, verdict, target, detail } of cases) {
  if (verdict === 'wrong' || (options.verbose && verdict === 'refused' && !removed)) {
    console.error(`${verdict}: ${page}, ${kind}${removed ? ', removed' : ''}: ${target}: ${detail}`);
  }
}
console.log('| Redesign | Cases | Found | Wrong | Removed cases | Wrong |\n|---|---|---|---|---|---|');
for (const kind of new Set(KINDS))
  console.log(
    line(
      kind,
      cases.filter((each) => each.kind === kind),
    ),
  );
console.log(
  line(
    'targets in rows',
    cases.filter(({ inRow }) => inRow),
  ),
);
console.log(line('all', cases));
const kept = cases.filter(({ removed }) => !removed);
const isEnough = kept.length >= GOALS.cases && cases.length - kept.length >= GOALS.removals;
process.exitCode = isEnough && count(kept, 'right') >= GOALS.found * kept.length && count(cases, 'wrong') === 0 ? 0 : 1;

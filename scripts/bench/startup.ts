import { setTimeout as delay } from 'node:timers/promises';
import { countTokens } from 'gpt-tokenizer';
import { installLedger, LEDGER_RECIPES } from '../../tests/support/ledger.ts';
import { connectMcp, makeHome } from '../../tests/support/mcp.ts';
import { listProcesses } from '../../tests/support/processes.ts';
import { holdTo, machine, median } from './figures.ts';

// Times `rote serve` from being started to its answer to `tools/list`, and reads its memory once it is idle.

const APPS = 50;
const TOOLS_PER_APP = 15;
const RUNS = 9;
const IDLE_MS = 1000;
/** With this variable, Node parses every certificate before it runs any program. */
const NO_EXTRA_CERTIFICATES = { NODE_EXTRA_CA_CERTS: undefined };
const TARGETS = { milliseconds: 400, megabytes: 100, compactTokens: 3000 };

const recipes = Array.from({ length: TOOLS_PER_APP / LEDGER_RECIPES.length }, (_, copy) =>
  LEDGER_RECIPES.map((recipe) => ({ ...recipe, id: `${recipe.id}_${copy}`, name: `${recipe.name}_${copy}` })),
).flat();
const home = makeHome();
try {
  for (let app = 0; app < APPS; app++) {
    await installLedger(home.path, `http://app-${app}.localhost/`, { profile: 'rote', name: `app-${app}`, recipes });
  }
  const times: number[] = [];
  const sizes: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const started = performance.now();
    const mcp = await connectMcp({ home: home.path, env: NO_EXTRA_CERTIFICATES });
    const names = await mcp.toolNames();
    times.push(performance.now() - started);
    await delay(IDLE_MS);
    sizes.push(listProcesses().find(({ pid }) => pid === mcp.pid)?.megabytes ?? Number.NaN);
    await mcp.close();
    if (names.length < APPS * TOOLS_PER_APP) throw new Error(`Only ${names.length} tools were listed.`);
  }
  const [time, size] = [median(times), median(sizes)];
  console.log(`${APPS} apps of ${TOOLS_PER_APP} tools, medians of ${RUNS} starts. ${machine()}`);
  holdTo(`tools/list within ${TARGETS.milliseconds} ms`, `${time.toFixed(0)} ms`, time <= TARGETS.milliseconds);
  holdTo(`idle under ${TARGETS.megabytes} MB resident`, `${size.toFixed(0)} MB`, size < TARGETS.megabytes);
  const compact = await connectMcp({ home: home.path, args: ['--compact'] });
  const tokens = countTokens(JSON.stringify(await compact.client.listTools()));
  await compact.close();
  holdTo(
    `tools/list with --compact under ${TARGETS.compactTokens} tokens`,
    `${tokens}`,
    tokens < TARGETS.compactTokens,
  );
} finally {
  home.remove();
}

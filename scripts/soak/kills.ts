import { setTimeout as delay } from 'node:timers/promises';
import { launchExtension, until } from '../../tests/support/extension.ts';
import { installLedger, serveLedger } from '../../tests/support/ledger.ts';
import { connectMcp, type McpClient, makeHome } from '../../tests/support/mcp.ts';
import { listProcesses, survivors } from '../../tests/support/processes.ts';
import { OPTIONS } from './options.ts';
import { draw } from './random.ts';
import { listed, printProblems, tally } from './report.ts';
import { KILLS, Victim } from './victim.ts';

// Four clients read and write while parts of the browser are killed. The ledger's own count of writes is the judge.

const CLIENTS = 4;
const HANG_MS = 60_000;
/** On average, one fault in this many calls. */
const CALLS_PER_FAULT = 30;
/** A client waits this long when the browser is away, or the calls would be used up while it restarts. */
const BACK_OFF_MS = 500;

const { calls: total = 2000, seed } = OPTIONS;

const home = makeHome('rote-soak-');
const ledger = await serveLedger();
const victim = new Victim(await launchExtension({ home: home.path }), ledger.site.origin);
await installLedger(home.path, ledger.site.url(), { profile: victim.chrome.profile });
const clients = await Promise.all(Array.from({ length: CLIENTS }, () => connectMcp({ home: home.path })));

const outcomes: Record<string, number> = {};
const faults: Record<string, number> = {};
const problems: Record<string, string[]> = {
  'double writes': [],
  'false successes': [],
  'writes reported as not made': [],
  'hung calls': [],
  'failures with no fault': [],
  'leftover processes': [],
  'growing memory': [],
};
const written: string[] = [];
const denied: string[] = [];
let started = 0;
let slowest = 0;
let fault: Promise<void> | undefined;

function report(kind: string, detail: string): void {
  problems[kind]?.push(detail);
}

async function call(
  mcp: McpClient,
  tool: string,
  text: string,
): Promise<{ success: boolean; category?: string; items?: unknown[]; writes?: unknown[] }> {
  const before = performance.now();
  const result = await mcp.call(`ledger__${tool}`, { text }, { timeout: HANG_MS }).catch((error: Error) => {
    report('hung calls', `${tool} ${text}: ${error.message}`);
    return { success: false, category: 'no answer' };
  });
  slowest = Math.max(slowest, performance.now() - before);
  tally(outcomes, result.category ?? 'success');
  if (result.category === 'browser_unavailable') await delay(BACK_OFF_MS);
  return result;
}

async function write(mcp: McpClient, text: string): Promise<boolean> {
  const first = await call(mcp, 'add_entry', text);
  // A careless agent sends the same call again. Rote must not let it through if the first may have happened.
  const result = first.success ? first : await call(mcp, 'add_entry', text);
  if (result.success && ledger.count(text) === 0) report('false successes', `${text} was never written`);
  if (result.success) written.push(text);
  else if ([first, result].every(({ category, writes }) => category !== 'outcome_unknown' && !writes?.length))
    denied.push(text);
  return result.success;
}

async function read(mcp: McpClient, text: string): Promise<boolean> {
  const { success, items } = await call(mcp, 'find_entries', text);
  if (success && items?.length !== ledger.count(text))
    report('false successes', `${text} was read as ${JSON.stringify(items)}`);
  return success;
}

async function strike(turn: number): Promise<void> {
  await delay(draw(seed, `moment ${turn}`, 100));
  const kind = KILLS[draw(seed, `part ${turn}`, KILLS.length)] ?? 'tab';
  if (await victim.kill(kind)) tally(faults, kind);
  fault = undefined;
}

async function runUpTo(last: number, withFaults: boolean): Promise<void> {
  await Promise.all(
    clients.map(async (mcp) => {
      while (started < last) {
        const turn = started++;
        if (withFaults && draw(seed, `fault ${turn}`, CALLS_PER_FAULT) === 0) fault ??= strike(turn);
        const known = draw(seed, `kind ${turn}`, 2) === 0 && written[draw(seed, `entry ${turn}`, written.length || 1)];
        const worked = await (known ? read(mcp, known) : write(mcp, `entry-${turn}`));
        if (!worked && !withFaults) report('failures with no fault', `call ${turn}`);
      }
    }),
  );
  await fault;
  console.error(`${started} calls`, faults);
}

/** In megabytes: resident memory of processes, and what the worker's heap holds after collection. */
async function measureMemory(): Promise<Record<string, number>> {
  const running = listProcesses();
  const resident = (pid: number): number => running.find((process) => process.pid === pid)?.megabytes ?? Number.NaN;
  const { client } = await victim.chrome.worker();
  await client.send('HeapProfiler.collectGarbage');
  return {
    'largest server': Math.max(...clients.map(({ pid }) => resident(pid))),
    host: resident((await victim.chrome.endpoint()).pid),
    'worker heap': (await client.send('Runtime.getHeapUsage')).usedSize / 2 ** 20,
  };
}

const memory: string[] = [];
function compare(part: string, early: Record<string, number>, late: Record<string, number>, slack: number): void {
  const [before = Number.NaN, after = Number.NaN] = [early[part], late[part]];
  const line = `${part} ${before.toFixed(1)} to ${after.toFixed(1)} MB`;
  memory.push(line);
  if (!(after <= before * 1.15 + slack)) report('growing memory', line);
}

try {
  await runUpTo(total / 2, true);
  const halfway = await measureMemory();
  await runUpTo(total, true);
  // A killed part starts afresh, which would hide a leak. So further calls follow, with no faults.
  await runUpTo(total * 1.25, false);
  const warm = await measureMemory();
  await runUpTo(total * 1.5, false);
  const end = await measureMemory();
  compare('largest server', halfway, end, 10);
  compare('host', warm, end, 10);
  compare('worker heap', warm, end, 0.5);
} finally {
  victim.noteProcesses();
  const ours = [...victim.seen, ...listProcesses().filter(({ pid }) => clients.some((mcp) => mcp.pid === pid))];
  await Promise.all(clients.map((mcp) => mcp.close()));
  await victim.chrome.close();
  await ledger.site.close();
  await until('every process to end', () => survivors(ours).length === 0, 20_000).catch(() => undefined);
  for (const { pid, command } of survivors(ours)) report('leftover processes', `${pid} ${command.slice(0, 100)}`);
  home.remove();
}

for (const text of new Set(ledger.entries.map((entry) => entry.text)))
  if (ledger.count(text) > 1) report('double writes', text);
for (const text of denied) if (ledger.count(text) > 0) report('writes reported as not made', text);

console.log(
  `Seed ${seed}: ${total} calls under faults and ${total / 2} without, from ${CLIENTS} clients; each failed write sent once more`,
);
console.log(`Killed: ${listed(faults)}\nResults: ${listed(outcomes)}`);
console.log(
  `Writes counted: ${ledger.entries.length}; slowest call: ${(slowest / 1000).toFixed(1)} s\nMemory: ${memory.join('; ')}`,
);
printProblems(problems);

import { setTimeout as delay } from 'node:timers/promises';
import { launchExtension, until } from '../../tests/support/extension.ts';
import { installLedger } from '../../tests/support/ledger.ts';
import { connectMcp, type McpClient, makeHome } from '../../tests/support/mcp.ts';
import { type DeskCall, type DeskResult, isAskedBy, isPossible, judge, PROBLEMS } from './desk/judge.ts';
import { deskRecipes } from './desk/recipes.ts';
import { TWIN } from './desk/records.ts';
import { Desk, FAULTS, type Fault } from './desk/server.ts';
import { OPTIONS } from './options.ts';
import { draw } from './random.ts';
import { listed, printProblems, tally } from './report.ts';
import { FAULTS as KILLS, Victim } from './victim.ts';

// Each client has an app of its own that misbehaves, so every fault and every change belongs to one call.

const HANG_MS = 60_000;
/** On average, one fault is planned in this many calls, and one kill in this many. */
const CALLS_PER_FAULT = 3;
const CALLS_PER_KILL = 400;
/** Calls this soon after a kill still count as struck by it. */
const RECOVERY_MS = 3000;
/** A write that comes later than this after its call's answer is held against the next call. */
const LATE_WRITE_MS = 2000;
const MOST_FAILING_SHARE = 0.01;
/** The list stays two or three pages long. */
const RECORDS = { fewest: 12, most: 20 };
/** Most of a faulty call is waiting, so there are more clients than cores. */
const CLIENTS = Array.from({ length: 8 }, (_, index) => ({ isScripted: index % 2 === 1, namesOperations: index >= 4 }));

const { calls: total = 10_000, seed } = OPTIONS;
const home = makeHome('rote-soak-');
const victim = new Victim(await launchExtension({ home: home.path }), 'http://127.0.0.1');
const problems: Record<string, string[]> = Object.fromEntries(PROBLEMS.map((kind) => [kind, []]));
const [outcomes, faults] = [{}, {}];
const unstruck = { calls: 0, failed: [] as string[] };
const struckWrites = { made: 0, unknown: 0, late: 0 };
let [started, slowest, quietFrom] = [0, 0, 0];
let kill: Promise<void> | undefined;

function pick<Item>(purpose: string, items: readonly Item[]): Item {
  return items[draw(seed, purpose, items.length)] as Item;
}

function planCall(turn: number, { records: { all } }: Desk): DeskCall {
  const kind = pick(`tool ${turn}`, ['list', 'get', 'write', 'write']);
  const record = pick(`record ${turn}`, all);
  const isOdd = draw(seed, `odd ${turn}`, 8) === 0;
  if (kind === 'list') return { tool: 'list_people', args: {} };
  if (kind === 'get') return { tool: 'get_person', args: { id: String(isOdd ? 7 : record.id) } };
  if (all.length > RECORDS.fewest + draw(seed, `size ${turn}`, RECORDS.most - RECORDS.fewest))
    return { tool: 'delete_person', args: { name: isOdd ? pick(`odd name ${turn}`, [TWIN, 'Nobody']) : record.name } };
  return {
    tool: 'add_person',
    args: { name: `Added ${turn}`, amount: (draw(seed, `amount ${turn}`, 500_000) / 100).toFixed(2) },
  };
}

function planFault(turn: number, { tool }: DeskCall): Fault | undefined {
  if (draw(seed, `fault ${turn}`, CALLS_PER_FAULT) > 0) return undefined;
  const moments = /^(add|delete)/.test(tool) ? ([0, 1, 2, 'write', 'write', 'write'] as const) : ([0, 1, 2] as const);
  return {
    kind: pick(`kind ${turn}`, FAULTS),
    at: pick(`at ${turn}`, moments),
    slowMs: pick(`slow ${turn}`, [500, 1500, 5000]),
  };
}

/** Opens the app as its person does, and gives the typing that starts a moment into the call. */
async function seatPerson(turn: number, desk: Desk): Promise<(isOver: () => boolean) => Promise<void>> {
  const page = await victim.chrome.browser.newPage();
  await page.goto(desk.site.url('/'));
  await page.locator('[name=name]').wait();
  await page.focus('[name=name]');
  return async (isOver) => {
    await delay(draw(seed, `first key ${turn}`, 400));
    for (; !isOver(); await delay(60)) await page.keyboard.press('h');
    await page.close();
  };
}

/** A call that loses its browser answers at once, and the request of its last click may still be on its way. */
async function awaitLateWrite({ records }: Desk, call: DeskCall, from: number): Promise<void> {
  const hasCome = (): boolean => records.changes.slice(from).some((change) => isAskedBy(call, change));
  if (hasCome()) return;
  if (await until('a late write', hasCome, LATE_WRITE_MS).catch(() => false)) struckWrites.late += 1;
}

async function attempt(
  turn: number,
  mcp: McpClient,
  app: string,
  desk: Desk,
  call: DeskCall,
  fault?: Fault,
): Promise<DeskResult> {
  const { records } = desk;
  // A kill may take the person's tab too.
  const type = fault?.kind === 'person' ? await seatPerson(turn, desk).catch(() => undefined) : undefined;
  await desk.expect(fault);
  const [before, changed, began] = [[...records.all], records.changes.length, Date.now()];
  let isOver = false;
  const typing = type?.(() => isOver).catch(() => undefined);
  const result: DeskResult = await mcp
    .call(`${app}__${call.tool}`, call.args, { timeout: HANG_MS })
    .catch((error: Error) => ({ success: false, category: 'no answer', error: error.message }));
  isOver = true;
  slowest = Math.max(slowest, Date.now() - began);
  await typing;
  await desk.expect();
  if (result.category === 'outcome_unknown' && began < quietFrom) await awaitLateWrite(desk, call, changed);
  const changes = records.changes.splice(changed);
  const struck = fault?.hasStruck || type ? fault?.kind : began < quietFrom ? 'kill' : undefined;
  const told = `call ${turn} ${app} ${JSON.stringify({ ...call, fault, struck, changes })} gave ${JSON.stringify(result).slice(0, 400)}`;
  const problem =
    result.category === 'no answer' ? 'hung calls' : judge(call, result, { before, after: records.all, changes });
  if (problem) problems[problem]?.push(told);
  if (problem) console.error(`${problem}: ${told}`);
  tally(outcomes, result.category ?? 'success');
  if (struck) {
    tally(faults, struck);
    struckWrites.made += changes.length;
    struckWrites.unknown += result.success ? 0 : changes.length;
  } else if (isPossible(call, before) && !result.error?.startsWith('The same call')) {
    unstruck.calls += 1;
    if (!result.success || result.total_is_minimum) unstruck.failed.push(told);
  }
  if (result.category === 'browser_unavailable') await delay(500);
  return result;
}

async function strike(turn: number): Promise<void> {
  quietFrom = Number.POSITIVE_INFINITY;
  await victim.kill(pick(`part ${turn}`, KILLS));
  [quietFrom, kill] = [Date.now() + RECOVERY_MS, undefined];
}

async function work(app: string, desk: Desk): Promise<void> {
  const mcp = await connectMcp({ home: home.path });
  while (started < total) {
    const turn = started++;
    if (turn % 500 === 0)
      console.error(
        `${turn} calls, ${Object.values(problems).flat().length} problems, ${unstruck.failed.length} failed with no fault`,
      );
    if (draw(seed, `kill ${turn}`, CALLS_PER_KILL) === 0) kill ??= strike(turn);
    const call = planCall(turn, desk);
    const { success } = await attempt(turn, mcp, app, desk, call, planFault(turn, call));
    // A careless agent sends the same call again.
    if (!success && call.tool === 'add_person' && started < total) await attempt(started++, mcp, app, desk, call);
  }
  await mcp.close();
}

const desks = await Promise.all(CLIENTS.map(({ isScripted }) => new Desk(isScripted).start()));
try {
  const apps: string[] = [];
  for (const [index, { isScripted, namesOperations }] of CLIENTS.entries()) {
    const options = {
      profile: victim.chrome.profile,
      name: `desk${index}`,
      recipes: deskRecipes(isScripted, namesOperations),
    };
    apps.push(await installLedger(home.path, desks[index]?.site.url() ?? '', options));
  }
  await Promise.all(desks.map((desk, index) => work(apps[index] ?? '', desk)));
  await kill;
} finally {
  await victim.chrome.close();
  await Promise.all(desks.map(({ site }) => site.close()));
  home.remove();
}

const share = unstruck.failed.length / unstruck.calls;
console.log(`Seed ${seed}: ${started} calls on a misbehaving app, from ${CLIENTS.length} clients; each failed add sent once more
Struck by: ${listed(faults)}
Results: ${listed(outcomes)}; slowest call: ${(slowest / 1000).toFixed(1)} s
Writes made under a fault: ${struckWrites.made}, of which ${struckWrites.unknown} were called unknown; ${struckWrites.late} came only after that answer
Possible calls with no fault: ${unstruck.calls}, of which ${unstruck.failed.length} (${(share * 100).toFixed(2)}%) were called failed, unknown or incomplete`);
for (const told of unstruck.failed.slice(0, 10)) console.log(`  ${told}`);
printProblems({
  ...problems,
  'too many failures with no fault': share < MOST_FAILING_SHARE ? [] : [`${unstruck.failed.length}`],
});

import { setTimeout as delay } from 'node:timers/promises';
import type { Recipe } from '../../../shared/recipe/recipe.ts';
import { launchExtension, until } from '../../../tests/support/extension.ts';
import { installLedger } from '../../../tests/support/ledger.ts';
import { connectMcp, type McpClient, makeHome } from '../../../tests/support/mcp.ts';
import { OPTIONS } from '../options.ts';
import { draw } from '../random.ts';
import { KILLS, Victim } from '../victim.ts';
import { Findings } from './findings.ts';
import { type DeskCall, type DeskResult, isAskedBy } from './judge.ts';
import { pick, planCall, planFault } from './plans.ts';
import type { Desk, Fault } from './server.ts';

// Each client has an app of its own that misbehaves, so every fault and every change belongs to one call.

export interface Setting<Kind extends Desk> {
  desks: Kind[];
  faults: readonly Fault['kind'][];
  recipesFor(desk: Kind, index: number): Promise<Recipe[]>;
  /** `share` is how much of the soak is done. */
  beforeCall?(client: Client<Kind>, share: number): Promise<void>;
  /** Hears of each possible call that met no fault. */
  onUnstruck?(desk: Kind, result: DeskResult): void;
}

export interface Client<Kind extends Desk> {
  home: string;
  app: string;
  desk: Kind;
  mcp: McpClient;
}

/** Most of a faulty call is waiting, so there are more clients than cores. */
export const CLIENTS = 8;
const HANG_MS = 60_000;
/** On average, one kill is planned in this many calls. */
const CALLS_PER_KILL = 400;
/** Calls this soon after a kill still count as struck by it. */
const RECOVERY_MS = 3000;
/** A write that comes later than this after its call's answer is held against the next call. */
const LATE_WRITE_MS = 2000;

const { calls: total = 10_000, seed } = OPTIONS;

export async function soakDesks<Kind extends Desk>(setting: Setting<Kind>): Promise<Findings> {
  const { desks, recipesFor } = setting;
  const home = makeHome('rote-soak-');
  const victim = new Victim(await launchExtension({ home: home.path }), 'http://127.0.0.1');
  const soak = new Soak(setting, victim);
  try {
    const clients: Client<Kind>[] = [];
    for (const [index, desk] of desks.entries()) {
      await desk.start();
      const options = { profile: victim.chrome.profile, name: `desk${index}`, recipes: await recipesFor(desk, index) };
      const app = await installLedger(home.path, desk.site.url(), options);
      clients.push({ home: home.path, app, desk, mcp: await connectMcp({ home: home.path }) });
    }
    await Promise.all(clients.map((client) => soak.work(client)));
    await soak.kill;
  } finally {
    await victim.chrome.close();
    await Promise.all(desks.map(({ site }) => site?.close()));
    home.remove();
  }
  return soak.findings;
}

class Soak<Kind extends Desk> {
  readonly findings = new Findings();
  kill?: Promise<void>;
  private started = 0;
  private quietFrom = 0;

  constructor(
    private readonly setting: Setting<Kind>,
    private readonly victim: Victim,
  ) {}

  async work(client: Client<Kind>): Promise<void> {
    while (this.started < total) {
      const turn = this.started++;
      if (turn % 500 === 0) console.error(`${turn} calls, ${this.findings.soFar()}`);
      if (draw(seed, `kill ${turn}`, CALLS_PER_KILL) === 0) this.kill ??= this.strike(turn);
      await this.setting.beforeCall?.(client, turn / total);
      const call = planCall(turn, client.desk);
      const { success } = await this.attempt(turn, client, call, planFault(turn, call, this.setting.faults));
      // A careless agent sends the same call again.
      if (!success && call.tool === 'add_person' && this.started < total)
        await this.attempt(this.started++, client, call);
    }
    await client.mcp.close();
  }

  private async attempt(
    turn: number,
    { mcp, app, desk }: Client<Kind>,
    call: DeskCall,
    fault?: Fault,
  ): Promise<DeskResult> {
    const { records } = desk;
    // A kill may take the person's tab too.
    const type = fault?.kind === 'person' ? await this.seatPerson(turn, desk).catch(() => undefined) : undefined;
    await desk.expect(fault);
    const [before, began] = [[...records.all], Date.now()];
    let isOver = false;
    const typing = type?.(() => isOver).catch(() => undefined);
    const result: DeskResult = await mcp
      .call(`${app}__${call.tool}`, call.args, { timeout: HANG_MS })
      .catch((error: Error) => ({ success: false, category: 'no answer', error: error.message }));
    isOver = true;
    const milliseconds = Date.now() - began;
    await typing;
    await desk.expect();
    const isKilled = began < this.quietFrom;
    if (result.category === 'outcome_unknown' && isKilled) await this.awaitLateWrite(desk, call);
    const struck = fault?.hasStruck || type ? fault?.kind : isKilled ? 'kill' : undefined;
    const facts = { before, after: records.all, changes: records.changes.splice(0) };
    const isCounted = this.findings.note(
      { name: `call ${turn} ${app}`, call, fault, struck, milliseconds },
      result,
      facts,
    );
    if (isCounted) this.setting.onUnstruck?.(desk, result);
    if (result.category === 'browser_unavailable') await delay(500);
    return result;
  }

  /** Opens the app as its person does, and gives the typing that starts a moment into the call. */
  private async seatPerson(turn: number, desk: Desk): Promise<(isOver: () => boolean) => Promise<void>> {
    const page = await this.victim.chrome.browser.newPage();
    await page.goto(desk.site.url('/'));
    await page.locator('#add input').wait();
    await page.focus('#add input');
    return async (isOver) => {
      await delay(draw(seed, `first key ${turn}`, 400));
      for (; !isOver(); await delay(60)) await page.keyboard.press('h');
      await page.close();
    };
  }

  /** A call that loses its browser answers at once, and the request of its last click may still be on its way. */
  private async awaitLateWrite({ records }: Desk, call: DeskCall): Promise<void> {
    const hasCome = (): boolean => records.changes.some((change) => isAskedBy(call, change));
    if (hasCome()) return;
    if (await until('a late write', hasCome, LATE_WRITE_MS).catch(() => false)) this.findings.struckWrites.late += 1;
  }

  private async strike(turn: number): Promise<void> {
    this.quietFrom = Number.POSITIVE_INFINITY;
    await this.victim.kill(pick(`part ${turn}`, KILLS));
    [this.quietFrom, this.kill] = [Date.now() + RECOVERY_MS, undefined];
  }
}

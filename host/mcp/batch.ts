import { originOf } from '../../shared/recipe/app.ts';
import { LIMITS } from '../../shared/result/limits.ts';
import { type Failure, type ToolResult, toFailure } from '../../shared/result/result.ts';
import { Queues } from '../../shared/tab/queues.ts';
import { writeKey } from '../../shared/tools/write-ledger.ts';
import type { ToolContext } from './definition.ts';
import { type LearnedCall, runCall } from './learned-call.ts';

/** A call, or why it cannot be made. */
type Entry = LearnedCall | Failure;

const READS_PER_ORIGIN = 3;
const NOT_RUN: Failure = {
  success: false,
  category: 'state_error',
  error: 'Not run, since another call failed.',
  hint: 'Send it again once that is mended.',
  not_run: true,
};

/** Gives a result for each entry. */
export async function runBatch(entries: Entry[], context: ToolContext): Promise<ToolResult[]> {
  const stages = stagesOf(entries);
  const stop = stages.findIndex((stage) => !stage.every(isCall));
  const reachable = stages.slice(0, stop < 0 ? undefined : stop + 1);
  const batch = new Batch(context, entries.length);
  const results: ToolResult[] = [];
  await batch.askAbout(reachable.flat().filter(isCall));
  for (const stage of reachable) {
    results.push(...(await Promise.all(stage.map((entry) => (isCall(entry) ? batch.run(entry) : entry)))));
    if (results.some(({ success }) => !success)) break;
  }
  await batch.end();
  return entries.map((_entry, index) => results[index] ?? NOT_RUN);
}

function isCall(entry: Entry): entry is LearnedCall {
  return !('success' in entry);
}

function isWrite(entry: Entry): boolean {
  return isCall(entry) && entry.tool.recipe.risk !== 'safe';
}

/** A write is a stage by itself, so that it follows all before it, and all after it see its change. */
function stagesOf(entries: Entry[]): Entry[][] {
  const stages: Entry[][] = [];
  for (const entry of entries) {
    const last = stages.at(-1);
    if (last && ![entry, ...last].some(isWrite)) last.push(entry);
    else stages.push([entry]);
  }
  return stages;
}

class Batch {
  private asked: LearnedCall[] = [];
  private refusal?: Failure;
  private readonly lanes = new Queues<string>();
  private readonly limitedOrigins = new Set<string>();
  /** The writes that were made, by their app and key. */
  private readonly made = new Map<string, [app: string, key: string]>();
  private queued = 0;
  private ended = 0;

  constructor(
    private readonly context: ToolContext,
    private readonly total: number,
  ) {}

  /** One question covers the calls that would each ask, unless it would be too long to show them all. */
  async askAbout(reachable: LearnedCall[]): Promise<void> {
    const asking = reachable.filter(({ tool }) => tool.policy === 'ask');
    const calls = asking.map(({ request }) => request);
    const [first, second] = asking;
    if (!first || !second || JSON.stringify(calls.map(({ args }) => args)).length > LIMITS.questionCharacters) return;
    this.asked = asking;
    try {
      const { service } = await this.context.browsers.forApp(first.tool);
      await service.confirmBatch({ calls }, this.context.call);
    } catch (error) {
      this.refusal = toFailure(error);
    }
  }

  run(entry: LearnedCall): Promise<ToolResult> {
    const origin = originOf(entry.tool.app);
    return this.lanes.run(`${origin} ${this.queued++ % READS_PER_ORIGIN}`, async () => {
      if (this.limitedOrigins.has(origin)) return NOT_RUN;
      const result = this.refusal ?? (await this.perform(entry).catch(toFailure));
      if (result.reason === 'rate_limited') this.limitedOrigins.add(origin);
      const { name } = entry.tool.recipe;
      this.context.call.progress({ message: `Ran ${name}`, fraction: ++this.ended / this.total });
      return result;
    });
  }

  /** The caller hears of a write only when the batch ends. Until then its mark keeps a second batch from repeating it. */
  private async perform(entry: LearnedCall): Promise<ToolResult> {
    const { store } = this.context;
    const isConfirmed = this.asked.includes(entry);
    if (!isWrite(entry)) return runCall(entry, this.context, { isConfirmed });
    const mark: [string, string] = [entry.tool.app.name, writeKey(entry.request)];
    // The same call twice in one batch is meant.
    if (this.made.delete(mark.join())) await store.clearWrite(...mark);
    const result = await runCall(entry, this.context, { isConfirmed, keepsMark: true });
    if (result.success) this.made.set(mark.join(), mark);
    return result;
  }

  async end(): Promise<void> {
    const { store, call } = this.context;
    if (!call.signal.aborted)
      await Promise.allSettled([...this.made.values()].map((mark) => store.clearWrite(...mark)));
  }
}

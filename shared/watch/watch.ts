import { snakeCase } from '../language/words.ts';
import type { Call } from '../protocol/call.ts';
import { type App, isInApp, originOf } from '../recipe/app.ts';
import type { Draft, Recipe } from '../recipe/recipe.ts';
import { freeIdentifier } from '../recipe/target.ts';
import { messageOf } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { Act } from '../teach/act.ts';
import { type Drafted, draftShown } from '../teach/draft.ts';
import { FollowedTabs } from '../teach/followed-tabs.ts';
import type { Recorder } from '../teach/recorder.ts';
import { NoResult } from '../teach/replay.ts';
import type { Demonstration } from '../teach/shown.ts';
import type { Trace } from '../trace/trace.ts';
import { type Look, Looks, looksIn } from './looks.ts';
import { type Operation, operationsIn } from './operations.ts';
import { isCovered, isRepeat, merged, takesAllOf, withHabits } from './repeats.ts';

const WATCH_LIMITS = {
  minutes: 120,
  drafts: 60,
  /** Gestures in one tab that have come to no change. Older ones are forgotten. */
  gestures: 1000,
  /** Operations and pages that wait to be drafted. Further ones are dropped. */
  waiting: 40,
  /** How many repeats of one operation are compared. */
  repeats: 4,
};
const TIMING = {
  cutMs: 500,
  /** The app has answered by then, and has sent what follows from that. */
  restMs: 1200,
  /** After so long with no gesture, nothing more belongs to the last operation. */
  overMs: 15_000,
};

export interface WatchOptions {
  app: App;
  firstTab: string;
  /** The app's tools and drafts from before. */
  known: Recipe[];
  /** A draft with the id of an earlier one replaces that. */
  keep(draft: Draft, traces?: Trace[]): Promise<void>;
  onChange(): void;
  /** It has reached a limit, or has lost its tabs. */
  onEnd(reason: string): void;
}

/** One operation, each time that it was done. */
interface Habit {
  doings: Act[][];
  id?: string;
}

/** Follows a person's ordinary work in an app, and drafts a tool for each operation that has none. */
export class Watch {
  readonly drafts = new Map<string, Draft>();
  /** What was done and gave no draft, and why. */
  readonly passedOver: string[] = [];
  waiting = 0;
  private readonly runtime: Runtime;
  private readonly tabs: FollowedTabs;
  private readonly looks: Looks;
  private readonly stopping = new AbortController();
  private readonly habits: Habit[] = [];
  private readonly progress = new WeakMap<Recorder, { picked?: Act; looked: number; cutAt?: string }>();
  private drafting: Promise<void> = Promise.resolve();

  constructor(
    runtime: Runtime,
    private readonly options: WatchOptions,
    private readonly call: Call,
  ) {
    const { app, firstTab, onChange, onEnd } = options;
    const personBusyAt = (): number => Math.max(0, ...this.tabs.recorders.map(({ busyAt }) => busyAt));
    this.runtime = { ...runtime, personBusyAt };
    this.looks = new Looks(this.runtime, app);
    const onLost = (_id: string, isCancelled: boolean): void => {
      if (isCancelled || this.tabs.recorders.every(({ tab }) => tab.closed.aborted))
        onEnd(isCancelled ? 'You cancelled it in the browser.' : 'Its tabs were closed.');
    };
    const following = { origin: originOf(app), isWatching: true, firstTab, onChange, onLost };
    this.tabs = new FollowedTabs(runtime, following, AbortSignal.any([call.signal, this.stopping.signal]));
  }

  async start(): Promise<void> {
    await this.tabs.start();
    const cutting = setInterval(() => this.cut(false), TIMING.cutMs);
    const limit = setTimeout(
      () => this.options.onEnd(`It ends after ${WATCH_LIMITS.minutes} minutes.`),
      WATCH_LIMITS.minutes * 60_000,
    );
    this.stopping.signal.addEventListener('abort', () => {
      clearInterval(cutting);
      clearTimeout(limit);
    });
  }

  /** Lets go of the tabs, and resolves once what was done in them has been drafted. */
  async stop(): Promise<void> {
    if (!this.call.signal.aborted) await Promise.all(this.tabs.recorders.map((recorder) => recorder.demonstration()));
    this.cut(true);
    this.stopping.abort();
    await this.tabs.ended();
    await this.drafting;
  }

  private cut(isStopped: boolean): void {
    for (const recorder of this.tabs.recorders) {
      const { log, tab } = recorder;
      const state = this.progress.get(recorder) ?? { looked: 0 };
      this.progress.set(recorder, state);
      const gestures = log.acts;
      const last = gestures.at(-1);
      const restedMs = Date.now() - (last?.at ?? 0);
      const isOver = isStopped || restedMs > TIMING.overMs;
      const isBusy = restedMs < TIMING.restMs || (!tab.closed.aborted && (tab.loading || tab.traffic.busy));
      const moment = [last?.id, last?.writes.length, isOver, tab.url].join();
      if ((isBusy && !isOver) || moment === state.cutAt) continue;
      const { operations, picked } = operationsIn(gestures, isOver, state.picked);
      const { shown } = recorder;
      for (const look of looksIn(gestures, state.looked, tab.url).filter(({ url }) => isInApp(this.options.app, url)))
        this.enqueue(() => this.draftReads(look, tab.id));
      for (const operation of operations) this.enqueue(() => this.draftWrite(operation, shown));
      Object.assign(state, { picked, looked: last?.id ?? state.looked, cutAt: moment });
      log.forget(Math.max(operations.at(-1)?.next ?? 0, gestures.at(-WATCH_LIMITS.gestures)?.id ?? 0));
    }
  }

  private enqueue(work: () => Promise<void>): void {
    if (this.waiting >= WATCH_LIMITS.waiting) return;
    this.waiting += 1;
    this.drafting = this.drafting.then(async () => {
      if (!this.call.signal.aborted) await work().catch((error: unknown) => this.passOver(messageOf(error)));
      this.waiting -= 1;
      this.options.onChange();
    });
  }

  private passOver(reason: string): void {
    if (!this.passedOver.includes(reason) && this.passedOver.length < WATCH_LIMITS.drafts) this.passedOver.push(reason);
  }

  private get known(): Recipe[] {
    return [...this.options.known, ...[...this.drafts.values()].map(({ recipe }) => recipe)];
  }

  private async draftReads(look: Look, sourceTab: string): Promise<void> {
    for (const draft of await this.looks.follow(look, sourceTab, this.call.signal)) {
      const { recipe } = draft;
      const kept = [...this.drafts.values()].find(({ operation }) => operation === draft.operation)?.recipe;
      const countOf = ({ parameters }: Recipe): number => Object.keys(parameters.properties).length;
      // A list that is drafted already may have gained a filter.
      const isNews = kept
        ? countOf(recipe) > countOf(kept)
        : !this.known.some(({ name }) => name === recipe.name) && !isCovered(recipe, this.known);
      if (isNews && recipe.confidence.proof !== 'unproven') await this.keep(draft, undefined, kept);
    }
  }

  private async draftWrite({ ways }: Operation, shown: Demonstration): Promise<void> {
    const [likeliest = []] = ways;
    if (ways.flat().some(({ seen, isSecret }) => isSecret || seen?.field?.secret))
      return this.passOver('A form with a password or a card number is left alone.');
    const habit = this.habits.find(({ doings }) => isRepeat(doings[0] as Act[], likeliest)) ?? { doings: [] };
    if (habit.doings.length >= WATCH_LIMITS.repeats) return;
    if (habit.doings.length === 0) this.habits.push(habit);
    const earlier = habit.doings.splice(0, Number.POSITIVE_INFINITY, ...habit.doings, likeliest);
    const drafted = await this.bestOf(
      ways.map((acts) => merged([...earlier, acts])),
      earlier,
      shown,
    );
    if (!drafted) return;
    const recipe = withHabits(drafted.draft.recipe, habit.doings);
    const before = this.drafts.get(habit.id ?? '');
    const isWorse = before && before.recipe.confidence.proof !== 'unproven' && recipe.confidence.proof === 'unproven';
    // A tool's name must not pass to one that does something else.
    const replaced = before && takesAllOf(recipe, before.recipe) ? before.recipe : undefined;
    if (isWorse || (!replaced && isCovered(recipe, this.known))) return;
    habit.id = await this.keep({ ...drafted.draft, recipe }, drafted.traces, replaced);
  }

  /** The first way that replays, else the first that gives a draft at all. */
  private async bestOf(ways: Act[][], earlier: Act[][], shown: Demonstration): Promise<Drafted | undefined> {
    const proposal = { app: this.options.app, known: this.known };
    const otherStarts = earlier.flatMap(([first]) => first?.url ?? []);
    let kept: Drafted | undefined;
    for (const acts of ways) {
      const drafted = await draftShown(this.runtime, { ...shown, acts, otherStarts }, proposal, this.call).catch(
        (error: unknown) => (error instanceof NoResult ? undefined : Promise.reject(error)),
      );
      if (drafted && drafted.result?.success !== false) return drafted;
      kept ??= drafted;
    }
    return kept;
  }

  private async keep(draft: Draft, traces?: Trace[], replaced?: Recipe): Promise<string> {
    // The name is chosen anew: with more fields, a tool that only renamed may now update.
    const name = freeName(
      draft.recipe,
      this.known.filter((other) => other !== replaced),
    );
    const id = replaced?.id ?? name;
    const named = { ...draft, recipe: { ...draft.recipe, id, name } };
    await this.options.keep(named, traces);
    this.drafts.set(id, named);
    if (this.drafts.size >= WATCH_LIMITS.drafts) this.options.onEnd(`It ends at ${WATCH_LIMITS.drafts} drafts.`);
    this.options.onChange();
    return id;
  }
}

/** Where its own name is taken, it gains a word for what it enters or presses. */
function freeName({ name, parameters, steps }: Recipe, known: Recipe[]): string {
  const isTaken = (each: string): boolean => known.some((other) => other.name === each || other.id === each);
  const rival = known.find((other) => other.name === name);
  const pressed = steps.flatMap((step) => (step.commits && 'target' in step && step.target?.fingerprint?.name) || []);
  const words = [
    ...Object.keys(parameters.properties).filter((each) => !rival?.parameters.properties[each]),
    ...pressed,
  ];
  const names = [name, ...words.map((word) => snakeCase(`${name} ${word}`, 6))];
  return names.find((each) => !isTaken(each)) ?? freeIdentifier(name, isTaken);
}

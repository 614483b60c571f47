import { isSame } from '../direct/data.ts';
import type { LightTab } from '../direct/light-tab.ts';
import { ESCAPES } from '../direct/parts.ts';
import { checkArguments } from '../engine/arguments.ts';
import type { Account } from '../protocol/account.ts';
import { type DirectRoute, directRouteSchema } from '../recipe/direct-route.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import { rowsIn } from '../recipe/records.ts';
import type { Rehearser } from '../rehearse/rehearser.ts';
import { deriveRoute } from './derive.ts';
import {
  firstReadInput,
  optionalOf,
  RICHNESS,
  richnessOf,
  secondReadInput,
  type Trial,
  writeInputs,
} from './inputs.ts';
import { type Observation, observe, type Pair, routineOf } from './observe.ts';
import { proveRoute } from './proof.ts';
import { leavesIn, typedParameters } from './sources.ts';
import { Hopeless, ManyWrites, Unplaced, Unproven } from './unproven.ts';

/** Tries ever plainer inputs for one tool, until a route is proven or none is left to try. */

export interface Workshop {
  rehearser: Rehearser;
  light: LightTab;
  /** Has the light tab to itself for this work. */
  alone<Result>(work: () => Promise<Result>): Promise<Result>;
  account?: Account;
  signal: AbortSignal;
}

/** Two records, and the run that listed them. */
export interface Records {
  records: Pair<Arguments>;
  listed?: Observation;
}

/** Each trial costs a page load or two. */
const MOST_TRIALS = 5;

export class Prover {
  private readonly observed = new Map<string, Promise<Observation>>();

  private routine?: string[];

  constructor(
    private readonly workshop: Workshop,
    private readonly recipe: Recipe,
    private readonly records: Records,
  ) {}

  prove(): Promise<DirectRoute> {
    return this.recipe.risk === 'safe' ? this.proveRead() : this.proveWrite();
  }

  private async proveRead(): Promise<DirectRoute> {
    const { recipe } = this;
    const [one, other] = this.records.records;
    const input = firstReadInput(recipe, one);
    const first = await this.observe(input);
    const found = rowsIn(first.result);
    const others = rowsIn(this.records.listed?.result ?? first.result).filter(
      (row) => !found.some((each) => isSame(each, row)),
    );
    const filters = optionalOf(recipe);
    let problem: unknown;
    for (const count of new Set([filters.length, Math.min(1, filters.length), 0])) {
      try {
        const second = await this.observe(
          secondReadInput(recipe, input, [...found, ...others], other, filters.slice(0, count)),
        );
        if ([first, second].some(({ result }) => result.items && rowsIn(result).length === 0))
          throw new Unproven('it finds no rows');
        return await this.routeFrom([first, second]);
      } catch (error) {
        if (error instanceof Hopeless) throw error;
        problem = error;
        this.workshop.signal.throwIfAborted();
      }
    }
    throw problem;
  }

  private async proveWrite(): Promise<DirectRoute> {
    const { recipe } = this;
    let trial: Trial = { records: this.records.records, optional: optionalOf(recipe), richness: richnessOf(recipe) };
    for (let count = 1; ; count += 1) {
      const runs: Observation[] = [];
      const inputs = writeInputs(recipe, trial);
      try {
        for (const args of inputs) {
          runs.push(await this.observe(args));
          const rewritten = this.rewrittenIn(runs.at(-1) as Observation);
          if (rewritten.length > 0) throw new Unplaced(rewritten);
        }
        return await this.routeFrom(runs as Pair<Observation>);
      } catch (error) {
        this.workshop.signal.throwIfAborted();
        // If the first run sent one write, the second run's further writes come from the parameters that only it was
        // given.
        const [plain, other] = inputs;
        const isEntangled = (name: string): boolean => runs.length > 0 && name in other && !(name in plain);
        const next =
          error instanceof ManyWrites
            ? { ...trial, optional: trial.optional.filter((name) => !isEntangled(name)) }
            : plainer(recipe, trial, error);
        if (error instanceof Hopeless || count === MOST_TRIALS || isSame(next, trial)) throw error;
        trial = next;
      }
    }
  }

  /** The typed values that the write does not hold as they were given. */
  private rewrittenIn({ args, write }: Observation): string[] {
    const sent = leavesIn(write?.message).map(([, value]) => String(value));
    const isSent = (text: string): boolean =>
      [text, ESCAPES.html(text), ESCAPES.json(text)].some((each) => sent.some((value) => value.includes(each)));
    return typedParameters(this.recipe).filter((name) => args[name] !== undefined && !isSent(String(args[name])));
  }

  private observe(given: Arguments): Promise<Observation> {
    const args = checkArguments(this.recipe, given);
    const key = JSON.stringify(args);
    const observation = this.observed.get(key) ?? this.run(args);
    this.observed.set(key, observation);
    return observation;
  }

  /** A second write may be one that the page sends a while after it opens, whatever is done on it. */
  private async run(args: Arguments): Promise<Observation> {
    const { rehearser, light, signal } = this.workshop;
    try {
      return await observe(rehearser, light, this.recipe, args, signal, this.routine);
    } catch (error) {
      if (!(error instanceof ManyWrites) || this.routine) throw error;
      this.routine = await routineOf(rehearser, this.recipe, args, signal);
      if (this.routine.length === 0) throw error;
      return this.run(args);
    }
  }

  private routeFrom(runs: Pair<Observation>): Promise<DirectRoute> {
    const { rehearser, light, alone, account, signal } = this.workshop;
    const subject = { app: rehearser.crew.app, recipe: this.recipe, runs, listed: this.records.listed, account };
    return alone(async () => {
      const route = directRouteSchema.parse(await deriveRoute(light, subject));
      await proveRoute(light, subject, route, signal);
      return route;
    });
  }
}

/**
 * The next trial. A value that reached no request gets plainer, or is dropped. After any other failure the optional
 * choices are dropped, then all but two optional texts, and then the texts get plainer.
 */
function plainer(recipe: Recipe, trial: Trial, error: unknown): Trial {
  const { optional, richness } = trial;
  if (error instanceof Unplaced) {
    const lowered = error.params.filter((name) => richness[name]);
    return {
      ...trial,
      optional: optional.filter((name) => lowered.includes(name) || !error.params.includes(name)),
      richness: { ...richness, ...Object.fromEntries(lowered.map((name) => [name, (richness[name] ?? 1) - 1])) },
    };
  }
  const typed = optional.filter((name) => typedParameters(recipe).includes(name));
  if (typed.length < optional.length) return { ...trial, optional: typed };
  if (optional.length > 2) return { ...trial, optional: optional.slice(0, 2) };
  const level = Math.max(...Object.values(richness)) > RICHNESS.words ? RICHNESS.words : RICHNESS.plain;
  return { ...trial, richness: Object.fromEntries(Object.keys(richness).map((name) => [name, level])) };
}

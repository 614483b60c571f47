import { isSame, valueAt } from '../direct/data.ts';
import { checkArguments } from '../engine/arguments.ts';
import { fold } from '../language/words.ts';
import type { Arguments, Effect, Recipe } from '../recipe/recipe.ts';
import { handleOf, listReadBy, recordRowsOf, recordVariablesOf, rowsIn, variablesFrom } from '../recipe/records.ts';
import type { List } from '../recipe/target.ts';
import { firstReadInput } from './inputs.ts';
import { type Observation, observe } from './observe.ts';
import type { Records, Workshop } from './prover.ts';
import { answerWithRows } from './result-read.ts';
import { Unproven } from './unproven.ts';

/** Finds two records for a tool to be tried on. Each list is read once. */
export class RecordFinder {
  private readonly read = new Map<string, Promise<Observation>>();

  /** `recipes` are all of the app's, whose lists may name records. */
  constructor(private readonly recipes: Recipe[]) {}

  /** `known` are the arguments of a call that worked. */
  async find(workshop: Workshop, recipe: Recipe, known: Arguments = {}): Promise<Records> {
    const variables = recordVariablesOf(recipe);
    const pick = (args: Arguments = {}): Arguments =>
      Object.fromEntries(variables.map((name) => [name, String(args[name])]));
    const [row] = recordRowsOf(recipe);
    const sample = pick(recipe.sample);
    if (row) {
      const steps = [...recipe.steps.slice(0, row.step), { do: 'read', list: row.list } as const];
      const parameters = { ...recipe.parameters, required: variables };
      const listed = await this.list(workshop, { ...recipe, parameters, steps, risk: 'safe', outcome: [] });
      const keys = rowsIn(listed.result).flatMap((each) => handleOf(each, row.list).key ?? []);
      const unique = keys.filter((key) => keys.filter((other) => fold(other) === fold(key)).length === 1);
      const named = [...unique.filter((key) => key === recipe.sample?.[row.name]), ...unique];
      return { records: twoOf(named.map((key) => ({ ...sample, [row.name]: key }))), listed };
    }
    if (variables.length === 0) {
      // A search is tried with the words of rows that its first run did not find.
      const [lister] = recipe.intent.effect === 'search' ? this.listersFor(recipe) : [];
      return { records: [{}, {}], listed: lister && (await this.list(workshop, lister).catch(() => undefined)) };
    }
    const records = [recipe.sample, known]
      .filter((args) => variables.every((name) => args?.[name] !== undefined))
      .map(pick);
    // An app with no list, such as a wiki, may still find its records by a search.
    for (const lister of [...this.listersFor(recipe), ...this.listersFor(recipe, 'search')]) {
      if (records.some((each) => !isSame(each, records[0]))) break;
      const listed = await this.list(workshop, lister).catch(() => undefined);
      if (listed) records.push(...recordsIn(listed, lister, recipe).map(pick));
    }
    return { records: twoOf(records) };
  }

  /** The lists of the tool's own type, and the one above its view: a comment is added on another type's page. */
  private listersFor({ intent, view }: Recipe, effect: Effect = 'list'): Recipe[] {
    const lists = this.recipes.filter((other) => other.intent.effect === effect && listReadBy(other));
    const above = lists
      .filter((other) => isAbove(other, view.url))
      .sort((one, other) => other.view.url.length - one.view.url.length);
    return [...new Set([...lists.filter((other) => other.intent.entity === intent.entity), ...above.slice(0, 1)])];
  }

  private list({ rehearser, light, signal }: Workshop, recipe: Recipe): Promise<Observation> {
    const args = checkArguments(recipe, firstReadInput(recipe, {}));
    const key = JSON.stringify([recipe.view.url, recipe.steps, args]);
    const listed = this.read.get(key) ?? observe(rehearser, light, recipe, args, signal);
    this.read.set(key, listed);
    return listed;
  }
}

function isAbove(lister: Recipe, view: string): boolean {
  return view.startsWith(lister.view.url.replace(/\?.*/, ''));
}

/**
 * The records of a list, as a tool's arguments. They come from the rows' links, or else from the ids in the list's
 * answer if the sample's id is among those.
 */
function recordsIn(listed: Observation, lister: Recipe, recipe: Recipe): Arguments[] {
  const list = listReadBy(lister) as List;
  const linked = rowsIn(listed.result)
    .map((row) => variablesFrom(recipe, handleOf(row, list).urls))
    .filter((each) => each !== undefined);
  const [variable = '', ...others] = recordVariablesOf(recipe);
  if (linked.length > 0 || others.length > 0) return linked;
  const ids = answerWithRows(listed, list)?.samples.map(({ record }) => valueAt(record, ['id'])) ?? [];
  return ids.some((id) => isSame(id, recipe.sample?.[variable])) ? ids.map((id) => ({ [variable]: id })) : [];
}

function twoOf([first, ...others]: Arguments[]): Records['records'] {
  const second = others.find((other) => !isSame(other, first));
  if (!first || !second) throw new Unproven('there are not two records to try it on');
  return [first, second];
}

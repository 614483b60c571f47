import type { Call } from '../protocol/call.ts';
import { blamesApp } from '../protocol/health.ts';
import type { Tool, ToolValidation } from '../protocol/library.ts';
import type { Arguments, Recipe, Repair } from '../recipe/recipe.ts';
import {
  argumentsNaming,
  handleOf,
  listReadBy,
  markersIn,
  mentions,
  type RecordHandle,
  rowsIn,
  variablesFrom,
} from '../recipe/records.ts';
import { applyRepairs } from '../recipe/repairs.ts';
import type { Rehearser } from '../rehearse/rehearser.ts';
import { unfilledIn, withUnfilled } from '../rehearse/unfilled.ts';
import { RoteError, type ToolResult, toFailure } from '../result/result.ts';
import { chainsOf } from './scenario.ts';
import { freshArguments, trialArguments } from './trial-arguments.ts';

export interface Trial {
  /** With the repairs that were known before. */
  recipe: Recipe;
  how: ToolValidation['how'];
  args: Arguments;
  result: ToolResult;
  repairs: Repair[];
}

export interface Findings {
  trials: Trial[];
  warnings: string[];
  leftovers: string[];
}

/** Runs an approved tool for real. */
export type RunLive = (name: string, args: Arguments) => Promise<ToolResult>;

/** A record that this validation made. Its markers occur in no other. */
interface OwnRecord extends RecordHandle {
  markers: string[];
  madeBy: string;
}

/**
 * Tries every tool once, a chain at a time. With `runLive`, records are created for real, then changed and deleted
 * again. A write to anything that was there before is always rehearsed.
 */
export class Trials {
  private readonly findings: Findings = { trials: [], warnings: [], leftovers: [] };
  private readonly seen: RecordHandle[] = [];
  private own: OwnRecord[] = [];
  private chain: Recipe[] = [];
  private tools: Tool[] = [];

  constructor(
    private readonly rehearser: Rehearser,
    private readonly call: Call,
    private readonly runLive?: RunLive,
  ) {}

  async run(tools: Tool[]): Promise<Findings> {
    const { call } = this;
    this.tools = tools;
    const chains = chainsOf(tools.map((tool) => ({ ...tool, recipe: applyRepairs(tool.recipe, tool.repairs) })));
    const count = chains.flat().length;
    try {
      for (const chain of chains) {
        this.chain = chain;
        await this.rehearser.rehearsal.reset();
        for (const recipe of chain) {
          call.progress({ message: `Trying ${recipe.name}`, fraction: this.findings.trials.length / count });
          this.findings.trials.push(await this.try(recipe));
          if (call.signal.aborted) throw new RoteError('state_error', 'Validation was cancelled.', 'Run it again.');
        }
        await this.cleanUp();
      }
    } catch (error) {
      this.abandon();
      if (error instanceof Error)
        error.message += this.findings.leftovers.map((each) => ` Left behind: ${each}`).join('');
      throw error;
    }
    return this.findings;
  }

  private async try(recipe: Recipe): Promise<Trial> {
    const { effect } = recipe.intent;
    const record = this.own.find((each) => effect !== 'create' && argumentsNaming(recipe, each));
    if (record && (recipe.risk !== 'dangerous' || effect === 'delete') && effect !== 'act')
      return this.onOwn(recipe, record);
    if (this.runLive) await this.rehearser.rehearsal.reset();
    const relapse = await this.retry(recipe);
    if (relapse) return relapse;
    if (recipe.risk === 'dangerous') return skipped(recipe, 'It is dangerous, so it is never tried unasked.');
    const args = await trialArguments(this.rehearser, recipe, this.seen, this.call);
    if (!args) return skipped(recipe, 'The app has no record to try it on.');
    if (this.runLive && effect === 'create' && markersIn(args).length > 0) return this.create(recipe, args);
    if (this.runLive && recipe.risk !== 'safe') {
      this.findings.warnings.push(
        `${recipe.name} was only rehearsed, since it would change data that was there before.`,
      );
    }
    const { result, repairs, writes, committed } = await this.rehearser.runRecipe(recipe, args, {
      signal: this.call.signal,
    });
    const later = recipe.steps.slice(recipe.steps.findIndex(({ commits }) => commits) + 1);
    const goesOn = later.some((step) => step.commits || step.do === 'read');
    if (!result.success && committed && goesOn && writes.some(({ method }) => method !== 'STORAGE'))
      return skipped(recipe, "Its later steps need the app's real answer to its first write.");
    const isUnopened = !committed && writes.some(({ state, navigation }) => state === 'held' && navigation);
    if (!result.success && isUnopened && recipe.risk !== 'safe')
      return skipped(recipe, 'Opening its page may change data, so it cannot be rehearsed.');
    const list = listReadBy(recipe);
    if (list) this.seen.push(...rowsIn(result).map((row) => handleOf(row, list)));
    return { recipe, how: recipe.risk === 'safe' ? 'live' : 'rehearsed', args, result, repairs };
  }

  /** A failing tool is first tried as it failed, since other values may not reach the cause. Gives that trial if it fails again. */
  private async retry(recipe: Recipe): Promise<Trial | undefined> {
    const { rehearser, call } = this;
    const { trouble } = this.tools.find((tool) => tool.recipe.id === recipe.id) ?? {};
    if (!trouble?.args) return undefined;
    const { required } = recipe.parameters;
    const made = Object.entries(freshArguments(recipe)).filter(([name]) => required.includes(name));
    const args = { ...Object.fromEntries(made), ...trouble.args };
    const how = recipe.risk === 'safe' ? 'live' : 'rehearsed';
    const { signal } = call;
    const unfilled = trouble.unfilled
      ? await unfilledIn(rehearser, recipe, { args, complaint: trouble.error, signal })
      : [];
    if (unfilled.length === 0 && recipe.risk === 'dangerous') return undefined;
    const refusal = toFailure(new RoteError('invalid_input', trouble.error, ''));
    const result =
      unfilled.length > 0
        ? withUnfilled(refusal, unfilled)
        : (await rehearser.runRecipe(recipe, args, { signal })).result;
    await rehearser.rehearsal.reset();
    return !result.success && blamesApp(recipe, result) ? { recipe, how, args, result, repairs: [] } : undefined;
  }

  private async live(recipe: Recipe, args: Arguments): Promise<Trial> {
    const result = await (this.runLive as RunLive)(recipe.name, args);
    return { recipe, how: 'live', args, result, repairs: [] };
  }

  private async create(recipe: Recipe, args: Arguments): Promise<Trial> {
    const trial = await this.live(recipe, args);
    if (!mayHaveWritten(trial.result)) return trial;
    const markers = markersIn(args);
    const record = { markers, madeBy: recipe.name, key: markers[0], urls: [] };
    this.own.push(record);
    await this.readBack(record, markers, trial);
    return trial;
  }

  private async onOwn(recipe: Recipe, record: OwnRecord): Promise<Trial> {
    const trial = await this.live(recipe, { ...freshArguments(recipe), ...argumentsNaming(recipe, record) });
    if (recipe.risk === 'safe' || !mayHaveWritten(trial.result)) return trial;
    if (recipe.intent.effect === 'delete') {
      const isThere = (await this.lookUp(record, record.markers)) === 'found';
      if (isThere) return trial.result.success ? contradicted(trial, 'the record is still there') : trial;
      if (trial.result.success) this.own = this.own.filter((other) => other !== record);
      return trial;
    }
    const written = markersIn(trial.args).filter((marker) => !record.markers.includes(marker));
    record.markers.push(...written);
    if (written.length > 0) await this.readBack(record, written, trial);
    return trial;
  }

  private async readBack(record: OwnRecord, markers: string[], { recipe, result }: Trial): Promise<void> {
    const found = await this.lookUp(record, markers, typeof result.url === 'string' ? result.url : undefined);
    if (found === 'found' || !result.success) return;
    const reason = found === 'missing' ? 'no reading tool shows it' : 'there is no tool to read it with';
    this.findings.warnings.push(`What ${recipe.name} wrote was not read back: ${reason}.`);
  }

  /** Looks for the markers with the chain's reading tools, and notes how the record is named now. */
  private async lookUp(
    record: OwnRecord,
    markers: string[],
    landedOn?: string,
  ): Promise<'found' | 'missing' | 'unreadable'> {
    const readers = this.chain.filter(({ risk, returns }) => risk === 'safe' && returns === 'read');
    await this.rehearser.rehearsal.reset();
    for (const reader of readers) {
      const list = listReadBy(reader);
      const urls = record.urls.length > 0 || !landedOn ? record.urls : [landedOn];
      const args = reader.intent.effect === 'get' ? variablesFrom(reader, urls) : searchArguments(reader, markers);
      const { result } = (args && (await this.rehearser.runRecipe(reader, args, { signal: this.call.signal }))) ?? {};
      if (!result?.success) continue;
      const row = rowsIn(result).find((each) => mentions(each, markers));
      if (reader.intent.effect === 'get' && mentions(result.item, markers)) record.urls = urls;
      else if (row && list && reader.intent.effect !== 'get') {
        const { key, urls: links } = handleOf(row, list);
        // A key without a marker could be that of a person's own record too.
        Object.assign(record, { key: mentions(key, record.markers) ? key : record.key, urls: links });
      } else continue;
      return 'found';
    }
    return readers.length > 0 ? 'missing' : 'unreadable';
  }

  /** Deletes the records that are left, as where a chain has two tools that create and one that deletes. */
  private async cleanUp(): Promise<void> {
    const worked = this.findings.trials.filter(({ result }) => result.success).map(({ recipe }) => recipe);
    const inverses = this.chain.filter((recipe) => recipe.intent.effect === 'delete' && worked.includes(recipe));
    for (const record of [...this.own]) {
      const inverse = inverses.find((recipe) => argumentsNaming(recipe, record));
      if (inverse) await this.onOwn(inverse, record);
    }
    this.abandon();
  }

  private abandon(): void {
    for (const { key, madeBy, urls } of this.own.splice(0)) {
      this.findings.leftovers.push(`"${key}", made by ${madeBy}${urls[0] ? `, at ${urls[0]}` : ''}.`);
    }
  }
}

function searchArguments(reader: Recipe, [marker]: string[]): Arguments {
  const args = freshArguments(reader);
  const { properties } = reader.parameters;
  const isTerm = (name: string): boolean =>
    properties[name]?.type === 'string' && !properties[name].enum && properties[name].default === undefined;
  const term = reader.intent.effect === 'search' ? Object.keys(args).findLast(isTerm) : undefined;
  return term ? { ...args, [term]: marker } : args;
}

function mayHaveWritten(result: ToolResult): boolean {
  return result.success || result.category === 'outcome_unknown';
}

function contradicted(trial: Trial, finding: string): Trial {
  const error = `It reported success, but ${finding}.`;
  return { ...trial, result: { success: false, error, category: 'readback_mismatch', hint: 'Learn the app again.' } };
}

function skipped(recipe: Recipe, error: string): Trial {
  const result = { success: false, error, category: 'state_error', hint: 'Try it yourself with `rote call`.' } as const;
  return { recipe, how: 'skipped', args: {}, result, repairs: [] };
}

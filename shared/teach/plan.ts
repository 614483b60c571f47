import { unusedName } from '../language/words.ts';
import { addressOf } from '../learn/infer/candidate.ts';
import { optionToTry, parameterFor, parameterName } from '../learn/inputs.ts';
import { type Clue, spoken } from '../learn/nouns.ts';
import { startPlace } from '../learn/prepare.ts';
import type { Routes } from '../learn/routes.ts';
import type { App } from '../recipe/app.ts';
import type { Arguments, Parameter } from '../recipe/recipe.ts';
import { sampleValue } from '../recipe/sample.ts';
import type { Step } from '../recipe/step.ts';
import type { Target } from '../recipe/target.ts';
import { isSearchField } from '../risk/search.ts';
import { type Act, givenValue, type SeenRow, targetInRow } from './act.ts';
import { templateOf } from './view.ts';

/** A recipe in the making: what it does, before it is known what that writes. */
export interface Plan {
  view: string;
  steps: Step[];
  properties: Record<string, Parameter>;
  required: string[];
  /** The values that it was shown with. */
  args: Arguments;
  /** Other rows and options that the app has. */
  variation: Arguments;
  /** The parameters for which any text will do. */
  free: string[];
  /** The act behind each step. Written steps have none. */
  acts: Act[];
  /** What the view's page calls its records. */
  clues: Clue[];
}

export interface Setting {
  app: App;
  routes: Routes;
  clues: Clue[];
  /** Every value and row becomes a parameter, named or not. */
  namesAll: boolean;
}

const PAGING: Record<string, Parameter> = {
  limit: { type: 'integer', minimum: 1, description: 'The most rows to return; 50 when absent' },
  offset: { type: 'integer', minimum: 0, description: 'How many rows to skip' },
};

/** Leaves out the links that only led to where the work begins. The first act that remains has the view's address. */
export function withoutApproach(acts: Act[], namesAll: boolean): Act[] {
  const isWork = ({ step, seen, param, rowParam, writes }: Act): boolean =>
    !/^(click|hover|open)$/.test(step.do) ||
    Boolean(param ?? rowParam ?? (namesAll && seen?.row?.isRecord)) ||
    (writes.length > 0 && step.do !== 'open' && !seen?.control.href);
  const work = acts.findIndex(isWork);
  const start = acts.findLastIndex(({ step, seen, url }, index) => {
    const next = acts[index + 1];
    const hasLed = step.do === 'open' || (seen?.control.href !== undefined && next?.url !== url);
    return next !== undefined && hasLed && (work < 0 || index < work);
  });
  return acts.slice(start + 1);
}

export function planOf(acts: Act[], setting: Setting): Plan {
  const url = acts[0]?.url ?? setting.app.url;
  const address = addressOf({ ...setting, observations: [] }, startPlace(url));
  const plan: Plan = {
    view: templateOf(address.url, url),
    steps: [],
    properties: { ...address.properties },
    required: [...address.required],
    args: { ...address.sample },
    variation: {},
    free: [],
    acts,
    clues: setting.clues,
  };
  const builder = new Planner(plan, setting.namesAll);
  plan.steps = acts.map((act, index) => builder.stepFor(act, acts[index - 1], acts.slice(index + 1)));
  return withPaging(plan);
}

export function withPaging(plan: Plan): Plan {
  const readsList = plan.steps.some((step) => step.do === 'read' && step.list);
  return readsList ? { ...plan, properties: { ...PAGING, ...plan.properties } } : plan;
}

class Planner {
  /** The parameter of each row, by its key. */
  private readonly rows = new Map<string, string>();
  private readonly readNames = new Set<string>();
  private lastRow?: SeenRow;
  private hasSearched = false;
  /** The optional parameter of the step before. */
  private optional?: string;

  constructor(
    private readonly plan: Plan,
    private readonly namesAll: boolean,
  ) {}

  stepFor(act: Act, previous: Act | undefined, later: Act[]): Step {
    const { optional } = this;
    this.optional = undefined;
    let step = act.step;
    if (step.do === 'read' && step.fields)
      return { ...step, fields: step.fields.map((field) => ({ ...field, name: this.readName(field.name) })) };
    if ('target' in step && step.target && step.do !== 'read')
      step = { ...step, target: this.targetFor(act, step.target) };
    // A key goes to the field that was filled, whatever else has had the focus since.
    if (step.do === 'press' && !step.target && act.seen?.field && !act.seen.row?.isRecord)
      step = { ...step, target: act.seen.target };
    if (previous && optional && follows(act, previous) && later.some(isActive)) return { ...step, when: optional };
    const value = givenValue(act);
    const isFixed = step.do === 'set_checked' && step.target.row !== undefined && later.some(isActive);
    // A step's own text cannot hold a file or several options.
    const needsName = step.do === 'upload' || (Array.isArray(value) && value.length > 1);
    if (value === undefined || (!act.param && !needsName && (!this.namesAll || isFixed))) return step;
    return { ...step, value: { param: this.declare(act, value, later) } } as Step;
  }

  private readName(name: string): string {
    const free = unusedName(name, (each) => this.readNames.has(each));
    this.readNames.add(free);
    return free;
  }

  private targetFor(act: Act, target: Target): Target {
    const { seen, rowParam } = act;
    const row = seen?.row;
    if (!row) return target;
    const { plan } = this;
    const typed = Object.keys(plan.args).findLast((name) => plan.args[name] === row.key);
    const unnamed =
      this.namesAll && row.isRecord
        ? (typed ?? unusedName(row.list.key, (name) => name in plan.properties))
        : undefined;
    const param = rowParam ?? this.rows.get(row.key) ?? unnamed;
    if (!param) return targetInRow(act) ?? target;
    this.rows.set(row.key, param);
    this.lastRow = row;
    plan.required = [...new Set([...plan.required, param])];
    if (!(param in plan.properties)) {
      plan.properties[param] = {
        type: 'string',
        description: `The row's exact ${row.list.key.replaceAll('_', ' ')}, as listed`,
      };
      plan.args[param] = row.key;
      const other = row.others.find((key) => !Object.values(plan.variation).includes(key));
      if (other && !this.hasSearched) plan.variation[param] = other;
    }
    return { ...row.target, row: { list: row.list, key: { param } } };
  }

  private declare(act: Act, value: unknown, later: Act[]): string {
    const { plan } = this;
    const { step, seen, offered = [] } = act;
    const field = seen?.field && { ...seen.field, kind: KINDS[step.do] ?? seen.field.kind };
    const fallback = PLAIN_NAMES[step.do] ?? (field?.multiline ? 'text' : (this.lastRow?.list.key ?? 'title'));
    const taken = Object.keys(plan.properties);
    const isSearch = field !== undefined && isSearchField(field);
    const name =
      act.param ??
      (field && !isSearch
        ? parameterName(field, taken, fallback)
        : unusedName(isSearch ? 'query' : 'answer', (each) => taken.includes(each)));
    if (taken.includes(name)) return name;
    const options = field?.options ?? offered.map((text) => ({ text, selected: false }));
    const own = [value].flat().map(String);
    const parameter = field
      ? parameterFor(
          {
            ...field,
            label: field.label || field.placeholder || spoken(name),
            multiple: field.multiple || Array.isArray(value),
          },
          [...own, ...offered.filter((text) => optionToTry([{ text, selected: false }]))],
        )
      : typeOf(value);
    const isFirst = plan.acts.find((each) => givenValue(each) !== undefined) === act;
    const [next] = later.filter((each) => !follows(each, act) && isActive(each));
    // Steps that may depend on it must not run without it.
    const standsAlone = next !== undefined && (next.seen?.field !== undefined || next === later.findLast(isActive));
    const isRequired =
      step.do !== 'set_checked' && (isFirst || !standsAlone || field?.secret || (field?.required && !field.filled));
    plan.properties[name] = {
      ...parameter,
      ...(field?.secret && { format: 'password' }),
      ...(step.do === 'set_checked' && !standsAlone && { default: value }),
    };
    plan.args[name] = field?.secret || step.do === 'upload' ? sampleValue(parameter, taken.length) : value;
    if (isRequired) plan.required.push(name);
    else this.optional = name;
    this.hasSearched ||= isSearch;
    const other =
      step.do === 'select' && optionToTry(options.map(({ text }) => ({ text, selected: own.includes(text) })));
    if (other) plan.variation[name] = parameter.type === 'array' ? [other] : other;
    // A bare number or date in a text field is in the app's own format, and a row's name typed again confirms it.
    const takesAny = parameter.format !== undefined || parameter.type === 'number' || /\p{L}/u.test(String(value));
    if (/^(fill|answer_dialog)$/.test(step.do) && !isSearch && takesAny && !this.rows.has(String(value)))
      plan.free.push(name);
    return name;
  }
}

const KINDS: Partial<Record<Step['do'], 'text' | 'choice' | 'toggle' | 'file'>> = {
  fill: 'text',
  select: 'choice',
  set_checked: 'toggle',
  upload: 'file',
};

/** For a field that says nothing of what it holds. */
const PLAIN_NAMES: Partial<Record<Step['do'], string>> = { select: 'option', set_checked: 'checked', upload: 'file' };

export function typeOf(value: unknown): Parameter {
  if (Array.isArray(value)) return { type: 'array', items: { type: 'string' } };
  const type = typeof value;
  return { type: type === 'boolean' || type === 'number' || type === 'object' ? type : 'string' };
}

function isActive({ step }: Act): boolean {
  return !/^(read|wait_for|answer_dialog|scroll|hover)$/.test(step.do);
}

/** Enter after a tag, or the button that moves a picker's choice: a step that only completes the one before it. */
function follows({ step, seen }: Act, previous: Act): boolean {
  if (step.do === 'press') return seen === undefined || seen.ref === previous.seen?.ref;
  return step.do === 'click' && seen !== undefined && seen.ref === previous.seen?.transfer?.ref;
}

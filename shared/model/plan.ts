import { escapePattern, unusedName } from '../language/words.ts';
import type { Row } from '../page/rows.ts';
import { withParameterNames } from '../recipe/parameters.ts';
import type { Arguments, Lookup, Parameter } from '../recipe/recipe.ts';
import { sampleValue } from '../recipe/sample.ts';
import type { List } from '../recipe/target.ts';
import { parametersUsedBy } from '../recipe/walk.ts';
import { isSearchField } from '../risk/search.ts';
import {
  inputOf,
  isActive,
  type Place,
  recordNameOf,
  rowOf,
  type Trace,
  type TraceStep,
  typedIn,
} from '../trace/trace.ts';
import { cluesAt, cluesOfRows } from './clues.ts';
import { labelFor, optionToTry, parameterFor, parameterName } from './fields.ts';
import { nounOf, spoken } from './nouns.ts';
import { listedAt } from './places.ts';
import { recordVariable, routeFor } from './routes.ts';
import type { Site } from './site.ts';
import { asToggle, isLoneToggle } from './toggles.ts';

/** A trace whose parameters have their names and schemas, so that it can be repeated with other values. */
export interface Plan extends Trace {
  /** The template of the address where it starts. */
  view: string;
  properties: Record<string, Parameter>;
  required: string[];
  lookup?: Lookup;
  /** Other rows and options that the app has, for a replay to use. */
  variation: Arguments;
  /** The parameters for which any text will do. */
  free: string[];
}

/** The parameter names for fields with no usable label or name, by kind. */
const PLAIN_NAMES = { text: 'title', choice: 'option', toggle: 'checked', file: 'file' };
const PAGING: Record<string, Parameter> = {
  limit: { type: 'integer', minimum: 1, description: 'The most rows to return; 50 when absent' },
  offset: { type: 'integer', minimum: 0, description: 'How many rows to skip' },
};

/** A place as a view, with the variables of its address as parameters. */
export function addressOf(site: Site, place: Place): Pick<Plan, 'view' | 'properties' | 'required' | 'values'> {
  const { template, variables } = routeFor(site.routes, place.url);
  const record = variables.findLast(({ kind }) => kind === 'record');
  const properties = variables.map(({ name, value, kind, noun }): [string, Parameter] => {
    const subject = name === record?.name ? nounOf(cluesAt(site, place)) : noun;
    const what =
      kind === 'record' && subject && subject !== name ? `${subject}'s ${name.replace(`${subject}_`, '')}` : name;
    return [
      name,
      {
        type: 'string',
        description: `The ${spoken(what)}, as in the page's URL`,
        ...(kind === 'place' && { default: value }),
      },
    ];
  });
  return {
    view: template,
    properties: Object.fromEntries(properties),
    required: variables.filter(({ kind }) => kind === 'record').map(({ name }) => name),
    values: Object.fromEntries(variables.map(({ name, value }) => [name, value])),
  };
}

export function withPaging(plan: Plan): Plan {
  const readsList = plan.steps.some(({ step }) => step.do === 'read' && step.list);
  return readsList ? { ...plan, properties: { ...plan.properties, ...PAGING } } : plan;
}

/** Names and describes a trace's parameters. A name that its proposer gave stays. */
export function planOf(site: Site, given: Trace): Plan {
  const trace = asToggle({
    ...given,
    steps: given.steps.map((each) => withPlainLabel(site, given, withColumnNames(site, given, each))),
  });
  const plan: Plan = { ...trace, ...addressOf(site, trace.place), variation: {}, free: [] };
  const names = new Map<string, string>();
  const declare = (param: string | undefined, declareNew: (param: string) => string): void => {
    if (param === undefined || names.has(param) || param in plan.properties) return;
    const name = declareNew(param);
    names.set(param, name);
    plan.values[name] ??= trace.values[param];
  };
  for (const each of trace.steps) {
    declare(rowOf({ steps: [each] })?.param, (param) => declareRow(site, plan, each, param));
    declare(inputOf(each), (param) => declareInput(site, plan, each, param, trace.values[param]));
  }
  const steps = withParameterNames(trace.steps, (param) => names.get(param) ?? param).map((each) =>
    plan.required.includes(each.step.when ?? '') ? { ...each, step: { ...each.step, when: undefined } } : each,
  );
  return withPaging({ ...plan, steps });
}

/** Gives a step's row the same column names as the list's own tool returns. */
function withColumnNames(site: Site, trace: Trace, taken: TraceStep): TraceStep {
  const { step } = taken;
  if (!('target' in step) || !step.target?.row) return taken;
  const { row } = step.target;
  const known = listedAt(site, trace, row.list.rows);
  const keyOf = ({ fields, key }: List): string | undefined => fields.find(({ name }) => name === key)?.selector;
  return known && (known.join || known.list.key !== row.list.key) && keyOf(known.list) === keyOf(row.list)
    ? { ...taken, step: { ...step, target: { ...step.target, row: { ...row, list: known.list } } } }
    : taken;
}

/**
 * Takes a record's data out of a field's label. The label may quote the record, as `Rename "main" to` does, or be a
 * record's text that stands before the field.
 */
function withPlainLabel({ lists }: Site, trace: Trace, taken: TraceStep): TraceStep {
  const { field } = taken;
  if (!field) return taken;
  const isStored = (row: Row): boolean => Object.values(row).includes(field.label);
  if (field.name && field.label.includes(' ') && lists.some(({ rows }) => rows.some(isStored)))
    return { ...taken, field: { ...field, label: '' } };
  const quoted = new RegExp(` ["“„«']${escapePattern(recordNameOf(trace))}["”“»']`);
  return { ...taken, field: { ...field, label: field.label.replace(quoted, '') } };
}

function isPlaceholder(param: string): boolean {
  return param.startsWith('#');
}

function declareRow(site: Site, plan: Plan, taken: TraceStep, param: string): string {
  const { list, others = [], hint } = rowOf({ steps: [taken] }) as NonNullable<ReturnType<typeof rowOf>>;
  const noun = nounOf(cluesOfRows(site, plan, list.rows, hint));
  const isTaken = (each: string): boolean =>
    each in plan.properties || plan.steps.some((other) => inputOf(other) === each);
  const name = isPlaceholder(param) ? unusedName(isTaken(list.key) ? noun : list.key, isTaken) : param;
  plan.properties[name] = { type: 'string', description: `The ${spoken(noun)}'s exact ${spoken(list.key)}, as listed` };
  plan.required.push(name);
  const other = others.find((key) => !Object.values(plan.variation).includes(key));
  // The replay keeps the same row after a search, which may not find another, and for a toggle, where another row may
  // be in that state already.
  const isTied =
    isLoneToggle(plan) ||
    plan.steps.slice(0, plan.steps.indexOf(taken)).some(({ field }) => field && isSearchField(field));
  if (other && !isTied) plan.variation[name] = other;
  return name;
}

function declareInput(site: Site, plan: Plan, taken: TraceStep, param: string, value: unknown): string {
  const { step, field, offered = [] } = taken;
  const name = isPlaceholder(param) ? inputName(site, plan, taken) : param;
  const chosen = [value].flat().map(String);
  const parameter = schemaOf(plan, taken, name, value);
  plan.properties[name] = parameter;
  if (field?.secret || step.do === 'upload')
    plan.values[name] = sampleValue(parameter, Object.keys(plan.properties).length);
  if (isRequired(plan, taken)) plan.required.push(name);
  const texts = field?.options?.map(({ text }) => text) ?? offered;
  const other =
    step.do === 'select' &&
    plan.source !== 'explored' &&
    optionToTry(texts.map((text) => ({ text, selected: chosen.includes(text) })));
  if (other) plan.variation[name] = parameter.type === 'array' ? [other] : other;
  // Two texts are not free: a bare number or date, which is in the app's own format, and a record's name that is typed
  // again to confirm.
  const takesAny = parameter.format !== undefined || parameter.type === 'number' || /\p{L}/u.test(String(value));
  const confirms =
    value === undefined || Object.entries(plan.values).some(([key, known]) => key !== name && known === value);
  if (typedIn({ steps: [taken] }).length > 0 && takesAny && !confirms && !searches(plan, taken)) plan.free.push(name);
  return name;
}

/**
 * Whether a step types a search. In a form that the explorer sent as a write, a field that looks like a search only
 * picks a value.
 */
function searches({ source }: Plan, taken: TraceStep): boolean {
  return (
    inputOf(taken) === 'query' || (source !== 'explored' && taken.field !== undefined && isSearchField(taken.field))
  );
}

function inputName({ routes, language }: Site, plan: Plan, taken: TraceStep): string {
  const { field } = taken;
  const known = Object.keys(plan.properties);
  const row = rowOf(plan);
  if (!field || searches(plan, taken))
    return unusedName(field ? 'query' : row ? `new_${row.list.key}` : 'name', (name) => known.includes(name));
  // A field that holds the record's name renames it, whatever it is labelled.
  const naming = [recordVariable(routes, plan.place.url)?.name, row?.list.key];
  const renamed = naming.find((name) => name && name !== 'id' && plan.values[name] === field.value);
  const fallback = field.multiline ? 'text' : PLAIN_NAMES[field.kind];
  const named = renamed ? { ...field, label: renamed, name: renamed, placeholder: '' } : field;
  return parameterName(named, language, known, fallback);
}

function schemaOf(plan: Plan, taken: TraceStep, name: string, value: unknown): Parameter {
  const { step, field, asked, offered = [] } = taken;
  if (isLoneToggle(plan))
    return {
      type: 'boolean',
      default: plan.source === 'taught' && !plan.namesAll ? value : true,
      description: 'False undoes it',
    };
  if (searches(plan, taken)) return { type: 'string', description: 'The text to search for' };
  if (!field) return { ...typeOf(value), ...(asked && { description: asked }) };
  const examples = [...new Set([...[value].flat().map(String), ...offered])].filter((text) =>
    optionToTry([{ text, selected: false }]),
  );
  const label = labelFor(field) || spoken(name);
  return {
    ...parameterFor({ ...field, label, multiple: field.multiple || Array.isArray(value) }, examples),
    ...(field.secret && { format: 'password' }),
    ...(step.do === 'set_checked' && isReliedOn(plan, taken) && { default: value }),
  };
}

function isRequired(plan: Plan, taken: TraceStep): boolean {
  const { step, field } = taken;
  if (step.do === 'set_checked') return false;
  return (
    !field || field.secret || searches(plan, taken) || (field.required && !field.filled) || isReliedOn(plan, taken)
  );
}

/**
 * Whether a later step may depend on this one. That is never so for the explorer, whose form fields are independent.
 */
export function isReliedOn({ steps, source }: Plan, taken: TraceStep): boolean {
  const later = steps.slice(steps.indexOf(taken) + 1).filter((each) => isActive(each) && each.step.when === undefined);
  const isFirst = steps.find(inputOf) === taken && taken.step.do !== 'set_checked';
  return source !== 'explored' && (isFirst || later.length === 0 || (later.length > 1 && !later[0]?.field));
}

export function typeOf(value: unknown): Parameter {
  if (Array.isArray(value)) return { type: 'array', items: { type: 'string' } };
  const type = typeof value;
  return { type: type === 'boolean' || type === 'number' || type === 'object' ? type : 'string' };
}

/** The plan with only these steps, and without the parameters that only the others used. */
export function withSteps(plan: Plan, steps: TraceStep[]): Plan {
  const usedBy = (some: TraceStep[]): string[] =>
    parametersUsedBy({ view: { url: plan.view }, steps: some.map(({ step }) => step), outcome: [] });
  const dropped = usedBy(plan.steps).filter((name) => !usedBy(steps).includes(name));
  return { ...withoutParameters(plan, dropped), steps };
}

export function withoutParameters(plan: Plan, dropped: string[]): Plan {
  const isKept = (name: string): boolean => !dropped.includes(name);
  const kept = <Value>(values: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(values).filter(([name]) => isKept(name)));
  const { properties, values, variation, required, free } = plan;
  return {
    ...plan,
    properties: kept(properties),
    values: kept(values),
    variation: kept(variation),
    required: required.filter(isKept),
    free: free.filter(isKept),
  };
}

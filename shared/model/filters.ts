import { actionOf, namesMany } from '../language/actions.ts';
import { fold, snakeCase, wordsOf } from '../language/words.ts';
import type { InputField } from '../page/scan/page-map.ts';
import { queryOf } from '../recipe/address.ts';
import type { Parameter } from '../recipe/recipe.ts';
import type { Step } from '../recipe/step.ts';
import type { List } from '../recipe/target.ts';
import { OPERATION_KEY } from '../requests/keys.ts';
import { isVerb, shownState } from '../risk/words.ts';
import { inputOf, reachesServer, type Trace, type TraceStep } from '../trace/trace.ts';
import { ownWrites } from './changes.ts';
import { examplesOf, parameterFor, parameterName } from './fields.ts';
import { spoken } from './nouns.ts';
import { planOf } from './plan.ts';
import { choosesPage, isIdentifier } from './routes.ts';
import type { Site } from './site.ts';

/** A way to narrow a list: by a key in its address, or by steps. */
export interface Filter {
  name: string;
  parameter: Parameter;
  queryKey?: string;
  steps?: Step[];
}

/** These page, sort or search; they do not filter. */
const NOT_FILTERS =
  /^(p|page|offset|start|limit|per_?page|size|o|ot|order|order_?by|dir|direction|q|query|search|all|lang|locale|format|_.*)$/i;
const ORDERS = /^(sort|order)(ing|_?by)?$/;
/** Suffixes by which frameworks spell a comparison. */
const OPERATORS = new Set(['exact', 'eq', 'id', 'ids', 'in', 'filter', 'f']);
const MOST = {
  /** Links that differ in one key are a filter up to this many. Beyond, they are records. */
  links: 20,
  /** A longer row of buttons is a toolbar. */
  buttons: 8,
  /** Further ones from links crowd a tool's schema. */
  filters: 5,
  /** A longer label is no name for a value. */
  labelCharacters: 30,
};

/** The ways to narrow its page's list that a trace shows. */
export function filtersIn(site: Site, trace: Trace): Filter[] {
  const last = trace.steps.at(-1);
  if (!last) return trace.scan?.lists.length ? linkFilters(site, trace) : [];
  const { fields = [] } = trace.steps.find((each) => inputOf(each) === 'query')?.form ?? {};
  if (last.after?.movedTo && fields.length > 0) return fields.flatMap((field) => searchFilter(site, field));
  const hasWritten = ownWrites(
    trace.steps.flatMap(({ exchanges }) => exchanges),
    site.background,
  ).some(reachesServer);
  if (hasWritten || !last.before?.rows || String(last.before.rows) === String(last.after?.rows)) return [];
  if (trace.steps[0]?.step.do === 'select') return choiceFilter(site, trace);
  const state = trace.steps.length === 1 && shownState(last.label ?? '');
  if (state) {
    const parameter: Parameter = { type: 'string', description: 'Only rows in this state', enum: [state] };
    return [{ name: 'show', parameter, steps: [{ ...last.step, when: 'show' }] }];
  }
  const { list, labels } = last.group ?? {};
  // A label that counts its rows changes with them.
  if (!list || !labels || !narrows(last) || labels.some((label) => /\d/.test(label))) return [];
  return [
    {
      name: 'filter',
      parameter: { type: 'string', description: 'Which rows to show', enum: labels },
      steps: [clickByText(list, 'filter', 'the filter')],
    },
  ];
}

/** Whether a click on one of some like controls left some of the same rows, and the page where it was. */
export function narrows({ group, before, after }: TraceStep): boolean {
  const [was = [], is = []] = [before?.rows, after?.rows];
  const { controls = 0, forms = 0, inChrome } = after?.appeared ?? {};
  if (!group || group.labels.length > MOST.buttons || String(was) === String(is) || is.length > was.length || forms > 0)
    return false;
  // A tab that hides the whole list leaves no rows too, but has no "All" beside it.
  if (is.length === 0) return controls === 0 && group.labels.some(namesMany);
  return is.every((key) => was.includes(key)) || !inChrome;
}

/** A step that clicks the one of some like controls that a parameter names. */
function clickByText(list: List, name: string, description: string): Step {
  return { do: 'click', target: { description, locators: [], row: { list, key: { param: name } } } };
}

/** Links back to the same page that differ in one query key. */
function linkFilters({ routes }: Site, { place, scan }: Trace): Filter[] {
  const labelsByKey = new Map<string, Map<string, string>>();
  for (const { href, label } of scan?.filters ?? []) {
    for (const [key, value] of queryOf(href)) {
      if (!value || NOT_FILTERS.test(key) || choosesPage(routes, place.url, [key, value])) continue;
      const labels = labelsByKey.get(key) ?? new Map<string, string>();
      labelsByKey.set(key, labels.set(value, labels.get(value) ?? label));
    }
  }
  const filters = [...labelsByKey].flatMap(([key, options]): Filter[] => {
    const name = snakeCase(
      wordsOf(key)
        .filter((word) => !OPERATORS.has(word))
        .join(' '),
    );
    const [values, labels] = [[...options.keys()], [...options.values()].filter(Boolean)];
    const description = ORDERS.test(name) ? 'The order of the rows' : `Only rows with this ${spoken(name)}`;
    if (!name || values.length < 2 || values.length > MOST.links) return [];
    if (values.every((value) => /^[\p{L}_ -]+$/u.test(value) && !isIdentifier(value)))
      return [
        {
          name,
          parameter: { type: 'string', enum: values, description: description + glossOf(options) },
          queryKey: key,
        },
      ];
    // Ids come from the app's data, so the link is found by its text when the tool is called.
    if (labels.length < 2 || !/^[\w.-]+$/.test(key)) return [];
    const list: List = { rows: `a[href*="${key}="]`, fields: [{ name: 'text', read: 'text' }], key: 'text' };
    const parameter: Parameter = { type: 'string', description: `${description}, by name, ${examplesOf(labels)}` };
    return [{ name, parameter, steps: [clickByText(list, name, `the ${name} filter`)] }];
  });
  return filters.slice(0, MOST.filters);
}

/** What the page calls the values that it calls otherwise, as in `. moderated is "Pending"`. */
function glossOf(labels: Map<string, string>): string {
  const glosses = [...labels]
    .map(([value, label]) => [value, label.replace(/[\s(]*\d+\)?$/, '')] as const)
    .filter(([value, label]) => label && !fold(label).includes(fold(value)) && label.length <= MOST.labelCharacters)
    .map(([value, label]) => `${value} is "${label}"`);
  return glosses.length > 0 ? `. ${glosses.join(', ')}` : '';
}

/** A lone dropdown beside a list. Where the address holds the option's own text, the address can do the choosing. */
function choiceFilter(site: Site, trace: Trace): Filter[] {
  const { steps, properties, values } = planOf(site, trace);
  const [choice] = steps as [TraceStep];
  const name = inputOf(choice) as string;
  const parameter = properties[name] as Parameter;
  const url = steps.at(-1)?.after?.movedTo ?? trace.place.url;
  const isAlike = parameter.enum && choice.field?.options?.every(({ text, value }) => text === value);
  const queryKey = isAlike && [...queryOf(url)].find(([, value]) => value === values[name])?.[0];
  return [{ name, parameter, ...(queryKey ? { queryKey } : { steps: steps.map(({ step }) => step) }) }];
}

/** A choice in a search's form. That form often also holds choices that act on the ticked rows, such as "Change role to…". */
function searchFilter({ language }: Site, field: InputField): Filter[] {
  const { label, name: queryKey } = field;
  const acts =
    OPERATION_KEY.test(queryKey.replace(/\d+$/, '')) ||
    wordsOf(queryKey)[0] === 'new' ||
    isVerb(label) ||
    !/^(search|filter|)$/.test(actionOf(label) ?? '');
  const options = field.options?.map((option) => ({ ...option, text: option.value }));
  const parameter = parameterFor({ ...field, options, multiple: false });
  const isWorded = parameter.enum && options?.every(({ value }) => /\p{L}/u.test(value));
  return queryKey && !acts && isWorded
    ? [{ name: parameterName(field, language, ['query'], 'option'), parameter, queryKey }]
    : [];
}

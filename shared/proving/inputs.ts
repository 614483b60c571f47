import { WINDOW_PARAMETERS } from '../direct/coverage.ts';
import { segmentWords } from '../language/words.ts';
import type { Arguments, Parameter, Recipe } from '../recipe/recipe.ts';
import { listReadBy, type Row, recordRowsOf, recordVariablesOf } from '../recipe/records.ts';
import { sampleValue } from '../recipe/sample.ts';
import { parameterOf } from '../recipe/walk.ts';
import { both, type Pair } from './observe.ts';
import { typedParameters } from './sources.ts';

/** The two inputs with which a route is proven. */

/** How much a text holds that a page might rewrite. */
export const RICHNESS = { plain: 0, words: 1, line: 2, lines: 3 };

export interface Trial {
  records: Pair<Arguments>;
  /** The optional parameters to give. */
  optional: string[];
  richness: Record<string, number>;
}

/** Any seed that exploring and replaying do not use. */
const SEED = 4000;
/** A page often refuses odd characters in these. */
const IDENTIFIER = /(^|_)(slug|code|key|sku|handle|login|username|path)$/;
/** What is added to a made-up word, by its richness. */
const ENDINGS = ['7', ' Zed 7', ` Zé 7.5 & <b> "x"'s`, ` Zé 7.5 & <b> "x"'s\nend`];

export function optionalOf(recipe: Recipe): string[] {
  const { properties, required } = recipe.parameters;
  const typed = typedParameters(recipe);
  const hasValue = ([name, { type, enum: options }]: [string, Parameter]): boolean =>
    !/^(array|object)$/.test(type) &&
    (typed.includes(name) || options !== undefined || type === 'boolean' || recipe.sample?.[name] !== undefined);
  return Object.entries(properties)
    .filter((entry) => hasValue(entry) && !required.includes(entry[0]) && !WINDOW_PARAMETERS.includes(entry[0]))
    .map(([name]) => name)
    .sort((one, other) => Number(typed.includes(other)) - Number(typed.includes(one)));
}

export function richnessOf(recipe: Recipe): Record<string, number> {
  const isLine = (name: string): boolean =>
    !recipe.steps.some(
      (step) => step.do === 'fill' && parameterOf(step.value) === name && step.target.fingerprint?.tag !== 'input',
    );
  return Object.fromEntries(
    typedParameters(recipe).map((name) => [name, isLine(name) ? RICHNESS.line : RICHNESS.lines]),
  );
}

/** Each optional value is given in one run and left out in the other. An update must change something in both. */
export function writeInputs(recipe: Recipe, { records, optional, richness }: Trial): Pair<Arguments> {
  const { properties, required } = recipe.parameters;
  const naming = [...recordVariablesOf(recipe), ...recordRowsOf(recipe).map(({ name }) => name)];
  const needed = required.filter((name) => !naming.includes(name));
  const own = optional.filter((name) => properties[name]?.default === undefined);
  const [first, ...rest] = own;
  const given: Pair<string[]> = needed.length > 0 || !first ? [own, []] : [rest.length > 0 ? rest : [first], [first]];
  const names = Object.keys(properties);
  return both(given, (chosen, side) => {
    const values = [...needed, ...chosen].map((name) => {
      const parameter = properties[name] as Parameter;
      const seed = SEED + names.indexOf(name) * 2 + side;
      return [
        name,
        name in richness
          ? typedValue(name, parameter, seed, richness[name])
          : chosenValue(parameter, recipe.sample?.[name], side),
      ];
    });
    return { ...Object.fromEntries(values), ...records[side] };
  });
}

function typedValue(name: string, parameter: Parameter, seed: number, richness: number = RICHNESS.plain): unknown {
  const { type, format, pattern, maxLength = Number.POSITIVE_INFINITY } = parameter;
  const value = sampleValue(parameter, seed);
  if (pattern || parameter.enum) return value;
  const text = `${value}${ENDINGS[richness]}`;
  const fitting = type === 'string' && !format && text.length <= Number(maxLength) ? text : value;
  if (richness === RICHNESS.plain) return fitting;
  if (format === 'numeric') return `${value}.25`;
  if (format === 'phone') return String(value).replace(/^(\d{3})(\d{3})/, '+1 $1-$2-');
  if (type === 'number' && Number(value) + 1 < Number(parameter.maximum ?? Number.POSITIVE_INFINITY))
    return Number(value) + 0.25;
  if (format === 'email' || format === 'uri' || IDENTIFIER.test(name))
    return String(value).replace(/rote[a-z]{6}/, '$&-7');
  return fitting;
}

function chosenValue({ type, enum: options }: Parameter, sample: unknown, side: number): unknown {
  if (type === 'boolean') return sample ?? true;
  const first = sample ?? options?.at(-1);
  return side === 0 ? first : (options?.findLast((option) => option !== first) ?? first);
}

export function firstReadInput({ parameters: { required }, sample = {} }: Recipe, record: Arguments): Arguments {
  return { ...Object.fromEntries(required.map((name) => [name, sample[name]])), ...record };
}

/**
 * The second input for a read: another record, another word from the last row that has one, and the `optional` filters.
 * If nothing differs, it asks for fewer rows.
 */
export function secondReadInput(
  recipe: Recipe,
  first: Arguments,
  rows: Row[],
  record: Arguments,
  optional: string[],
): Arguments {
  const { properties } = recipe.parameters;
  const key = listReadBy(recipe)?.key ?? '';
  const words = rows.flatMap((row) => segmentWords(String(row[key] ?? '')).filter((word) => /^\p{L}{3,}$/u.test(word)));
  const otherWord = (name: string): string => {
    const known = String(first[name] ?? '');
    return words.findLast((word) => word.toLowerCase() !== known.toLowerCase()) ?? known.slice(0, -1);
  };
  const isQuery = (name: string): boolean =>
    !(name in record) &&
    !properties[name]?.enum &&
    (typedParameters(recipe).includes(name) || /^(query|search|q)$/.test(name));
  const varied = [...Object.keys(first).filter(isQuery), ...optional].map((name) => {
    const { enum: options, default: usual, type } = properties[name] as Parameter;
    const sample = recipe.sample?.[name] === usual ? undefined : recipe.sample?.[name];
    return [
      name,
      isQuery(name)
        ? otherWord(name)
        : (sample ?? options?.find((option) => option !== usual) ?? (type === 'boolean' ? !usual : usual)),
    ];
  });
  const args = { ...first, ...Object.fromEntries(varied), ...record };
  return JSON.stringify(args) === JSON.stringify(first) && 'limit' in properties ? { ...args, limit: 2 } : args;
}

import { z } from 'zod';
import { RoteError } from '../result/result.ts';
import type { Arguments, Parameter, Recipe } from './recipe.ts';
import { identifierSchema } from './target.ts';
import { variablesOf } from './url-template.ts';
import { parameterOf, targetsOf } from './walk.ts';

export const parameterEditSchema = z.strictObject({
  rename: identifierSchema.optional(),
  description: z.string().max(300).optional(),
  required: z.boolean().optional(),
  type: z.enum(['string', 'number', 'integer', 'boolean', 'array', 'object']).optional(),
  enum: z.array(z.string()).min(1).optional(),
  default: z.unknown().optional(),
  example: z.unknown().optional().describe('The value to replay with'),
});
export type ParameterEdits = Record<string, z.infer<typeof parameterEditSchema>>;

/** Steps, checks or the like, with each parameter that they mention renamed. */
export function withParameterNames<Parts>(parts: Parts, nameOf: (name: string) => string): Parts {
  return JSON.parse(JSON.stringify(parts), (key, value) => {
    if (key === 'carries' && Array.isArray(value)) return value.map(nameOf);
    if (value?.do === 'open') return { ...value, url: renamedInUrl(value.url, nameOf) };
    return /^(param|when|unless|record)$/.test(key) && typeof value === 'string' ? nameOf(value) : value;
  });
}

function renamedInUrl(url: string, nameOf: (name: string) => string): string {
  return url.replace(/\{(\w+)(\*?)\}/g, (_whole, name: string, spans: string) => `{${nameOf(name)}${spans}}`);
}

/** The recipe with its parameters renamed and described anew. Its steps do the same as before. */
export function editParameters(recipe: Recipe, edits: ParameterEdits): Recipe {
  const { properties, required } = recipe.parameters;
  const { lookup } = recipe.view;
  const names = Object.keys(properties);
  const editOf = (name: string): ParameterEdits[string] => (Object.hasOwn(edits, name) && edits[name]) || {};
  const nameOf = (name: string): string => editOf(name).rename ?? name;
  const refuse = (problem: string): never => {
    throw new RoteError('invalid_input', problem, `The parameters are: ${names.join(', ') || 'none'}.`);
  };
  const readsList = recipe.steps.some((step) => step.do === 'read' && step.list);
  const reserved = readsList ? ['repeat', 'limit', 'offset'] : ['repeat'];
  // Without its row or record, a step would be skipped and the next would act on whatever is there.
  const naming = [
    ...variablesOf(recipe.view.url.replace(/\?[^#]*/, '')),
    ...recipe.steps.flatMap(targetsOf).map(({ row }) => parameterOf(row?.key)),
  ];
  for (const [name, edit] of Object.entries(edits)) {
    const renamed = nameOf(name);
    if (!names.includes(name)) refuse(`${recipe.name} has no parameter "${name}".`);
    if (names.some((other) => other !== name && nameOf(other) === renamed))
      refuse(`Two parameters would be named ${renamed}.`);
    if (renamed !== name && [name, renamed].some((each) => reserved.includes(each)))
      refuse(`Rote keeps ${reserved.join(', ')} for itself.`);
    if (edit.required === false && naming.includes(name) && (edit.default ?? properties[name]?.default) === undefined)
      refuse(`${name} names what the tool acts on, so it needs a default to be optional.`);
  }
  const edited = (name: string): Parameter => {
    const { rename: _rename, required: _required, example: _example, ...schema } = editOf(name);
    const given = Object.fromEntries(Object.entries(schema).filter(([, value]) => value !== undefined));
    const merged = { ...(properties[name] as Parameter), ...given };
    const { enum: options, ...rest } = merged;
    return merged.type === 'array' && options ? { ...rest, items: { type: 'string', enum: options } } : merged;
  };
  const renamedKeys = (values: Arguments): Arguments =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [nameOf(name), value]));
  return {
    ...recipe,
    parameters: {
      type: 'object',
      properties: Object.fromEntries(names.map((name) => [nameOf(name), edited(name)])),
      required: names.filter((name) => editOf(name).required ?? required.includes(name)).map(nameOf),
    },
    view: {
      ...recipe.view,
      url: renamedInUrl(recipe.view.url, nameOf),
      ...(lookup && { lookup: { ...lookup, param: nameOf(lookup.param), url: renamedInUrl(lookup.url, nameOf) } }),
    },
    steps: withParameterNames(recipe.steps, nameOf),
    outcome: withParameterNames(recipe.outcome, nameOf),
    ...(recipe.direct && { direct: withParameterNames(recipe.direct, nameOf) }),
    ...(recipe.sample && { sample: renamedKeys(recipe.sample) }),
  };
}

export function examplesIn(edits: ParameterEdits): Arguments {
  return Object.fromEntries(
    Object.entries(edits).flatMap(([name, { example }]) => (example === undefined ? [] : [[name, example]])),
  );
}

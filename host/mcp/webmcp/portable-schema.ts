import { isDeepStrictEqual } from 'node:util';
import { unusedName } from '../../../shared/language/words.ts';
import { RoteError } from '../../../shared/result/result.ts';
import type { InputSchema } from '../../../shared/webmcp/site-tool.ts';

type Arguments = Record<string, unknown>;
type Properties = NonNullable<InputSchema['properties']>;

export interface PortableSchema {
  schema: InputSchema;
  /** The arguments under the site's own keys, which a caller may use too. */
  toSite(args: Arguments): Arguments;
}

/** Claude's API refuses every request of a conversation while one tool has another key, or a choice at its root. */
const PORTABLE_KEY = /^[\w.-]{1,64}$/;
/** Leaves room for a number that tells two keys apart. */
const STEM_CHARACTERS = 58;

/** A site's schema in the shape that every client takes. The site's own still judges the arguments. */
export function portableSchema(declared: InputSchema): PortableSchema {
  const flat = flattened(declared);
  const own = Object.keys(flat.properties ?? {});
  const siteKeys = new Map<string, string>();
  const properties = Object.entries(flat.properties ?? {}).map(([key, schema]) => {
    if (PORTABLE_KEY.test(key)) return [key, schema];
    const name = unusedName(stemOf(key), (each) => own.includes(each) || siteKeys.has(each));
    siteKeys.set(name, key);
    return [name, { title: key, ...schema }];
  });
  const portable = (key: string): string => [...siteKeys].find(([, siteKey]) => siteKey === key)?.[0] ?? key;
  return {
    schema: {
      ...flat,
      ...(flat.properties && { properties: Object.fromEntries(properties) }),
      ...(flat.required && { required: flat.required.map(portable) }),
    },
    toSite(args): Arguments {
      const [name, key] = [...siteKeys].find((pair) => pair.every((each) => Object.hasOwn(args, each))) ?? [];
      if (name) throw new RoteError('invalid_input', `${name} and ${key} are one argument.`, `Give only ${name}.`);
      return Object.fromEntries(Object.entries(args).map(([given, value]) => [siteKeys.get(given) ?? given, value]));
    },
  };
}

function stemOf(key: string): string {
  return (key.match(/[\w.-]+/g)?.join('_') ?? 'field').slice(0, STEM_CHARACTERS);
}

/** One object with the properties of all branches, which requires only what every way through them does. */
function flattened({ anyOf, oneOf, allOf, ...root }: InputSchema): InputSchema {
  const [choices, parts] = [[...branchesIn(anyOf), ...branchesIn(oneOf)], branchesIn(allOf)];
  if (choices.length + parts.length === 0) return root as InputSchema;
  const offered = [...parts, ...choices].flatMap(({ properties }) => Object.entries(Object(properties) as Properties));
  const merged = offered.map(([key]) => {
    const schemas = offered.flatMap(([other, schema]) => (other === key ? [schema] : []));
    return [key, schemas.every((schema) => isDeepStrictEqual(schema, schemas[0])) ? schemas[0] : { anyOf: schemas }];
  });
  const requiredBy = ({ required }: Partial<InputSchema>): string[] => (Array.isArray(required) ? required : []);
  const always = choices.flatMap(requiredBy).filter((key) => choices.every((each) => requiredBy(each).includes(key)));
  return {
    ...root,
    type: 'object',
    properties: { ...Object.fromEntries(merged), ...root.properties },
    required: [...new Set([...[root, ...parts].flatMap(requiredBy), ...always])],
  };
}

function branchesIn(keyword: unknown): InputSchema[] {
  return Array.isArray(keyword) ? keyword.map((branch) => flattened(Object(branch))) : [];
}

import { type Schema, Validator } from '@cfworker/json-schema';
import { fold } from '../language/words.ts';
import type { Arguments, Parameter, Recipe } from '../recipe/recipe.ts';
import { clip } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';

/** The arguments as the steps take them: checked against the schema, with defaults, and without `repeat`. */
export function checkArguments({ name, parameters }: Pick<Recipe, 'name' | 'parameters'>, given: Arguments): Arguments {
  const { properties, required } = parameters;
  const takes = Object.keys(properties).map((key) => (required.includes(key) ? key : `${key}?`));
  const refuse = (problem: string): never => {
    throw new RoteError('invalid_input', `${name}: ${clip(problem, 400)}`, `It takes (${takes.join(', ')}).`);
  };
  const args: Arguments = {};
  for (const [key, value] of Object.entries(given)) {
    const parameter = Object.hasOwn(properties, key) ? properties[key] : undefined;
    if (!parameter && key !== 'repeat') refuse(`there is no parameter "${key}".`);
    if (parameter && value !== undefined && value !== null) args[key] = asDeclared(value, parameter);
  }
  for (const [key, parameter] of Object.entries(properties)) {
    if (args[key] === undefined && parameter.default !== undefined) args[key] = parameter.default;
    if (args[key] === undefined && required.includes(key)) refuse(`"${key}" is required.`);
    // The validator writes into the schema it is given, which would change the recipe.
    const problem =
      args[key] === undefined
        ? undefined
        : new Validator(structuredClone(parameter) as Schema, '2020-12').validate(args[key]).errors.at(-1);
    if (problem) refuse(`"${key}" is not valid. ${problem.error}`);
  }
  return args;
}

/** Converts a value that can mean only one thing: `"7"` to `7`, `Open` to `open`, one choice to a list of one. */
function asDeclared(value: unknown, parameter: Parameter): unknown {
  if (parameter.type === 'array') {
    const items = (parameter.items ?? { type: 'string' }) as Parameter;
    return (Array.isArray(value) ? value : [value]).map((item) => asDeclared(item, items));
  }
  if (parameter.type === 'string' && typeof value === 'number') return asDeclared(String(value), parameter);
  if (typeof value !== 'string') return value;
  if (/^(number|integer)$/.test(parameter.type) && /^-?\d+(\.\d+)?$/.test(value.trim())) return Number(value);
  if (parameter.type === 'boolean' && /^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  const alike = parameter.enum?.includes(value)
    ? []
    : parameter.enum?.filter((option) => fold(String(option)) === fold(value));
  return alike?.length === 1 ? alike[0] : value;
}

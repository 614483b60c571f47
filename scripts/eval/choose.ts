import type { Arguments, Parameter } from '../../shared/recipe/recipe.ts';

/** A tool as an MCP client sees it, under its name without the app's prefix. */
export interface ListedTool {
  name: string;
  description?: string;
  inputSchema: { properties?: Record<string, object>; required?: string[] };
}

/** Values by the names that their parameter may have: patterns, best first, separated by `|`. */
export type Values = Record<string, unknown>;

/** One way to do a task. It stands in for a model, which would read the same listing. */
export interface Way {
  /** Matches the whole of a tool's name, or of its description's first clause in snake_case. */
  tool: string;
  /** Each must find a parameter. */
  needs?: Values;
  /** Given where the tool has a parameter for them, such as the ways to name a record. */
  offers?: Values;
}

export interface Choice {
  tool: string;
  args: Arguments;
}

type Parameters = Record<string, Partial<Parameter>>;

/** The first tool that fits one of the ways and whose required parameters can all be filled. */
export function choose(tools: ListedTool[], ways: Way[]): Choice | undefined {
  for (const phraseOf of [(tool: ListedTool): string => tool.name, firstClause]) {
    for (const way of ways) {
      for (const tool of tools.filter((each) => new RegExp(`^(${way.tool})$`).test(phraseOf(each)))) {
        const args = bind(tool, way);
        if (args) return { tool: tool.name, args };
      }
    }
  }
  return undefined;
}

function firstClause({ description = '' }: ListedTool): string {
  const [clause = ''] = description.toLowerCase().split(/[.,:;(]| (?:in|by|with|from|that|for) /);
  const words = clause.match(/[a-z]+/g) ?? [];
  return words.filter((word) => !/^(an?|the|one|new)$/.test(word)).join('_');
}

function bind({ inputSchema }: ListedTool, { needs = {}, offers = {} }: Way): Arguments | undefined {
  const free: Parameters = { ...inputSchema.properties };
  const args: Arguments = {};
  function give(names: string, value: unknown, loosely: boolean): boolean {
    const name = findParameter(free, names.split('|'), loosely);
    const fitted = name && asTypeOf(free[name] ?? {}, value);
    if (!name || fitted === undefined) return false;
    args[name] = fitted;
    delete free[name];
    return true;
  }
  if (!Object.entries(needs).every(([names, value]) => give(names, value, true))) return undefined;
  for (const [names, value] of Object.entries(offers)) give(names, value, false);
  return (inputSchema.required ?? []).every((name) => name in args) ? args : undefined;
}

function findParameter(parameters: Parameters, patterns: string[], loosely: boolean): string | undefined {
  const names = Object.keys(parameters);
  const exact = patterns.map((pattern) => names.find((name) => new RegExp(`^${pattern}$`).test(name)));
  const loose = patterns.map((pattern) => names.find((name) => new RegExp(`(^|_)${pattern}(_|$)`).test(name)));
  return [...exact, ...(loosely ? loose : [])].find(Boolean);
}

/** The value in the parameter's own type, or undefined when the parameter cannot take it. */
function asTypeOf({ type, enum: options }: Partial<Parameter>, value: unknown): unknown {
  if (options) return options.find((option) => String(option).toLowerCase() === String(value).toLowerCase());
  if ((type === 'boolean') !== (typeof value === 'boolean')) return undefined;
  if (type === 'array') return [value].flat();
  if (type === 'number' || type === 'integer') return Number.isNaN(Number(value)) ? undefined : Number(value);
  return type === 'string' ? String(value) : value;
}

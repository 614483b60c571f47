import { hashData } from '../../shared/recipe/hash.ts';
import type { Parameter, Recipe } from '../../shared/recipe/recipe.ts';
import type { ApprovedTool, State } from '../files/schemas.ts';
import { AppHelpers } from './app-helpers.ts';
import { builders, OPEN } from './builders.ts';
import { type Code, fillTemplate, inertLine, print, wrap } from './source-text.ts';
import type { Templates } from './templates.ts';

const COMMENT_WIDTH = 114;
const SHORTEST_SEQUENCE = 2;
/** Words that a tool may be named and a function may not. */
const KEYWORDS = `arguments await break case catch class const continue debugger default delete do else enum eval export
  extends false finally for function if implements import in instanceof interface let new null package private protected
  public return static super switch this throw true try typeof undefined var void while with yield`.split(/\s+/);

/** The text of `commands.mjs`. */
export function renderCommands({ app, tools }: State, templates: Templates): string {
  const scriptHelpers = templates['script-helpers.mjs'].trim();
  const declared = [...scriptHelpers.matchAll(/^(?:export |async )*(?:function|const) (\w+)/gm)].map(
    ([, name]) => `${name}`,
  );
  const reserved = new Set([...KEYWORDS, ...declared, ...Object.keys(builders), 'builders', 'run']);
  const helpers = new AppHelpers(new Set(reserved));
  const functions = tools.map((tool) => renderTool(tool.recipe, spellSteps(tool, tools, helpers), helpers, reserved));
  const used = wrap([...helpers.buildersUsed].sort().join(', '), COMMENT_WIDTH - 12);
  return fillTemplate(templates['commands.mjs.tpl'], {
    title: inertLine(app.displayName) || app.name,
    builders: used.length > 1 ? `const {\n  ${used.join('\n  ')},\n} = builders;` : `const { ${used} } = builders;`,
    scriptHelpers,
    appHelpers: helpers.definitions.join('\n\n'),
    tools: functions.join('\n\n'),
  });
}

function renderTool(recipe: Recipe, steps: Code[], helpers: AppHelpers, reserved: Set<string>): string {
  const { id, name, view, outcome, steps: _steps, confidence: _confidence, sample: _sample, ...rest } = recipe;
  const spelled = {
    name,
    id: id === name ? undefined : id,
    ...rest,
    view: helpers.call(OPEN, helpers.fields(view, recipe)),
    steps,
    outcome: outcome.map((check) => helpers.check(check, recipe)),
  };
  const body = `(args) {\n  return run(args, ${print(spelled, '  ', COMMENT_WIDTH)});\n}`;
  const declaration = reserved.has(name)
    ? `async function _${name}${body}\nexport { _${name} as ${name} };`
    : `export async function ${name}${body}`;
  return `${docComment(recipe)}\n${declaration}`;
}

/**
 * The steps, with each run that another tool shares as a named sequence. Tools that were approved later do not count,
 * or adding one would rewrite the text of those before it.
 */
function spellSteps(tool: ApprovedTool, tools: ApprovedTool[], helpers: AppHelpers): Code[] {
  const { recipe } = tool;
  const hashesOf = ({ recipe: { steps } }: ApprovedTool): string[] => steps.map((step) => hashData(step));
  const own = hashesOf(tool);
  const others = tools
    .filter((other) => other !== tool && other.round <= tool.round)
    .map((other) => hashesOf(other).join());
  const isShared = (from: number, to: number): boolean =>
    to <= own.length && others.some((other) => other.includes(own.slice(from, to).join()));
  const spelled: Code[] = [];
  let end = 0;
  for (const [index, step] of recipe.steps.entries()) {
    if (index < end) continue;
    end = index + 1;
    while (isShared(index, end + 1)) end += 1;
    const isSequence = end - index >= SHORTEST_SEQUENCE;
    spelled.push(isSequence ? helpers.sequence(recipe.steps.slice(index, end), recipe) : helpers.step(step, recipe));
  }
  return spelled;
}

function docComment({ description, parameters }: Recipe): string {
  const entries = Object.entries(parameters.properties);
  const tags = entries.map(([name, parameter]) => {
    const path = parameters.required.includes(name) ? `args.${name}` : `[args.${name}]`;
    return `@param {${typeOf(parameter)}} ${path} ${prose(parameter.description ?? '')}`.trimEnd();
  });
  const lines = [prose(description), ...(tags.length > 0 ? ['', '@param {object} args', ...tags] : [])];
  const wrapped = lines.flatMap((line) => wrap(line, COMMENT_WIDTH)).map((line) => ` * ${line}`.trimEnd());
  return ['/**', ...wrapped, ' */'].join('\n');
}

function prose(text: string): string {
  return inertLine(text).replace(/(?<!\w)@/g, '\\@');
}

function typeOf({ type }: Parameter): string {
  if (type === 'integer') return 'number';
  return type === 'array' ? 'Array' : type;
}

import { clip } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import type { Fit } from './caller.inject.ts';
import type { SiteTool } from './site-tool.ts';

/** The tools that take a question, in order of preference. */
const QUESTION_TOOLS = ['ask_question', 'ask_question_chat', 'ask', 'chat', 'search', 'query'];
/** Among several optional texts, the names that mean the question itself. */
const QUESTION_PARAMETERS = ['question', 'query', 'q', 'message', 'prompt', 'text', 'input'];
const NAMES_SHOWN = 20;

export type ToolArguments = Record<string, unknown>;

/** What the caller said about the tool it wants. */
export interface Wish {
  name?: string;
  args?: ToolArguments;
  question?: string;
  frame?: string;
  origin?: string;
}

export type CheckFit = (tool: SiteTool, args: ToolArguments) => Promise<Fit>;

export function isWished({ name, frame, origin }: Wish, tool: SiteTool): boolean {
  return (
    (name ?? tool.name) === tool.name && (frame ?? tool.frame) === tool.frame && (origin ?? tool.origin) === tool.origin
  );
}

/** The named tool; else the one that the arguments fit; else the one that takes the question. It never guesses. */
export async function chooseTool(all: SiteTool[], wish: Wish, checkFit: CheckFit): Promise<SiteTool> {
  if (all.length === 0) {
    throw new RoteError(
      'state_error',
      'The page declares no WebMCP tools.',
      'Check the address. learn_app can learn the site instead.',
    );
  }
  const tools = all.filter((tool) => isWished(wish, tool));
  if (tools.length === 0) {
    const sought = `${wish.name ? `named "${clip(wish.name, 128)}"` : ''}${wish.frame ? ` in frame ${clip(wish.frame, 40)}` : ''}`;
    throw new RoteError('invalid_input', `The page has no tool ${sought.trim()}.`, `It has: ${namesOf(all)}.`);
  }
  if (wish.name !== undefined) return theOnly(tools);
  const { args, question } = wish;
  if (args && (question === undefined || Object.keys(args).length > 0))
    return byArguments(tools, { args, question }, checkFit);
  if (question !== undefined) return byQuestion(tools);
  throw new RoteError(
    'invalid_input',
    'Nothing says which tool to call.',
    `Give tool_name, tool_args or question. The page has: ${namesOf(tools)}.`,
  );
}

/** The given arguments, with the question in the tool's own text parameter. */
export function argumentsFor(tool: SiteTool, { args = {}, question }: Wish): ToolArguments {
  const all = withQuestion(tool, { args, question });
  const { required = [], properties = {} } = tool.inputSchema;
  const isQuestionLost = question !== undefined && all === args && Object.keys(properties).length > 0;
  if (Object.keys(args).length === 0 && (isQuestionLost || required.some((name) => !Object.hasOwn(all, name)))) {
    throw new RoteError(
      'invalid_input',
      'structured_tool_requires_args',
      `Call ${tool.name} again with tool_args that fit input_schema.`,
      {
        input_schema: tool.inputSchema,
      },
    );
  }
  return all;
}

async function byArguments(tools: SiteTool[], { args = {}, question }: Wish, checkFit: CheckFit): Promise<SiteTool> {
  // A loose schema accepts anything, so a tool fits only arguments that it names.
  const naming = tools.filter(
    ({ inputSchema: { properties = {} }, schemaError }) =>
      !schemaError && Object.keys(args).every((name) => Object.hasOwn(properties, name)),
  );
  const fits = await Promise.all(naming.map((tool) => checkFit(tool, withQuestion(tool, { args, question }))));
  const fitting = naming.filter((_tool, index) => fits[index]?.problems.length === 0 && !fits[index].schemaError);
  if (fitting.length > 0) return theOnly(fitting, 'fit these arguments');
  // The check before the call then says what is wrong with the arguments.
  if (naming.length === 1) return theOnly(naming);
  if (tools.length === 1 && !tools[0]?.inputSchema.properties) return theOnly(tools);
  throw new RoteError(
    'invalid_input',
    "The arguments fit no tool's schema.",
    `discover_tools gives the schemas of: ${namesOf(tools)}.`,
  );
}

function withQuestion(tool: SiteTool, { args = {}, question }: Wish): ToolArguments {
  const parameter = question === undefined ? undefined : textParameter(tool, args);
  return parameter ? { ...args, [parameter]: question } : args;
}

function byQuestion(tools: SiteTool[]): SiteTool {
  const preferred = QUESTION_TOOLS.find((name) => tools.some((tool) => tool.name === name));
  if (preferred) return theOnly(tools.filter(({ name }) => name === preferred));
  const takingText = tools.filter(takesOneText);
  if (takingText.length > 0) return theOnly(takingText, 'take one text');
  const [only] = tools;
  // The only tool is chosen so that the caller gets its schema. One without parameters is not, since it would run and
  // ignore the question.
  if (only && tools.length === 1 && Object.keys(only.inputSchema.properties ?? {}).length > 0) return only;
  throw new RoteError(
    'invalid_input',
    'No tool of the page takes a question.',
    `Give tool_name and tool_args. The page has: ${namesOf(tools)}.`,
  );
}

function takesOneText(tool: SiteTool): boolean {
  const { properties = {}, required = [] } = tool.inputSchema;
  const parameter = textParameter(tool, {});
  return !!parameter && Object.hasOwn(properties, parameter) && required.every((name) => name === parameter);
}

function textParameter({ inputSchema }: SiteTool, given: ToolArguments): string | undefined {
  const { properties = {}, required = [], additionalProperties } = inputSchema;
  if (Object.keys(properties).length === 0)
    return additionalProperties === false || 'question' in given ? undefined : 'question';
  const texts = Object.entries(properties)
    .filter(([name, schema]) => !Object.hasOwn(given, name) && [schema.type].flat().includes('string') && !schema.enum)
    .map(([name]) => name);
  const needed = texts.filter((name) => required.includes(name));
  const candidates = needed.length > 0 ? needed : texts;
  return candidates.length === 1 ? candidates[0] : QUESTION_PARAMETERS.find((name) => candidates.includes(name));
}

function theOnly(tools: SiteTool[], because = 'match'): SiteTool {
  const [first, second] = tools;
  if (first && !second) return first;
  const isOneName = tools.every(({ name }) => name === first?.name);
  const places = tools.slice(0, NAMES_SHOWN).map(({ frame, origin }) => `"${frame}" (${origin})`);
  throw new RoteError(
    'ambiguous_target',
    isOneName
      ? `${tools.length} frames declare a tool named "${first?.name}".`
      : `${tools.length} tools ${because}: ${namesOf(tools)}.`,
    isOneName ? `Give frame as one of: ${places.join(', ')}.` : 'Give tool_name.',
  );
}

function namesOf(tools: SiteTool[]): string {
  const names = [...new Set(tools.map(({ name }) => name))];
  return (
    names.slice(0, NAMES_SHOWN).join(', ') +
    (names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '')
  );
}

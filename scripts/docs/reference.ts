import type { Argument, Command, Option } from 'commander';
import { createProgram } from '../../host/cli/program.ts';
import type { PromptDefinition, ToolDefinition } from '../../host/mcp/definition.ts';
import { LongResults } from '../../host/mcp/long-results.ts';
import { INSTRUCTIONS, ROTE_TOOLSETS } from '../../host/mcp/rote-server.ts';
import { HOST_PERMISSIONS, PERMISSIONS } from '../../manifest.config.ts';
import { LIMITS } from '../../shared/result/limits.ts';
import type { FailureCategory, FailureReason } from '../../shared/result/result.ts';

const GENERATED = '<!-- Written by `npm run docs` from the definitions in the code. Change those, not this page. -->';

const REASONS: Record<FailureReason, string> = {
  not_found: 'No such record exists',
  rate_limited: 'The app asks to wait',
  rejected: 'The app said no',
  account_changed: 'Someone else is signed in than when the app was learned',
  not_offered: 'The record lacks a control that other rows have',
  same_name: 'Several rows have the name that was given',
};

const CATEGORIES: Record<FailureCategory, string> = {
  selector_not_found: 'The element that a step needs is not on the page',
  ambiguous_target: 'Several elements or rows fit, and Rote does not guess',
  readback_mismatch: 'A field does not hold what was typed into it',
  timeout: 'The page did not get there in time',
  state_error: 'The app refused, or is not in the state that the tool needs',
  auth_required: 'The app shows its login page',
  invalid_input: 'The arguments are wrong, or name something that does not exist',
  not_approved: 'The person has not allowed this',
  outcome_unknown: 'A write may have happened. An identical call soon after needs `repeat: true`',
  browser_unavailable: 'The right browser cannot be reached',
  unknown: 'Anything else',
};

/** The generated pages, by their path in the project. */
export function referencePages(): Record<string, string> {
  return {
    'docs/commands.md': page('Commands', commandSections()),
    'docs/tools.md': page('MCP tools', toolSections()),
    'docs/permissions.md': page("The extension's permissions", [
      table(
        ['Permission', 'Why'],
        Object.entries({ ...PERMISSIONS, ...HOST_PERMISSIONS }).map(([name, why]) => [code(name), why]),
      ),
    ]),
  };
}

function commandSections(): string[] {
  return [
    'In a clone, `rote` is `npx rote`. Results go to stdout and progress to stderr. The exit code is 0 on success, 1 on failure and 2 on wrong usage. A URL may be typed without its scheme. [Browsers](browsers.md) lists the environment variables.',
    ...createProgram().commands.flatMap(describeCommand),
  ];
}

function describeCommand(command: Command): string[] {
  const help = command.createHelp();
  const argumentRow = (argument: Argument): string[] => [code(argument.name()), help.argumentDescription(argument)];
  const optionRow = (option: Option): string[] => [code(option.flags), help.optionDescription(option)];
  const rows = [...command.registeredArguments.map(argumentRow), ...command.options.map(optionRow)];
  return [
    `## rote ${command.name()}`,
    `${command.description().replace(/\.$/, '')}.`,
    `\`\`\`\nrote ${help.subcommandTerm(command)}\n\`\`\``,
    table(
      ['Argument', 'Meaning'],
      rows.filter(([, meaning]) => meaning),
    ),
  ];
}

function toolSections(): string[] {
  const tools = [...ROTE_TOOLSETS.flatMap((set) => set.tools ?? []), new LongResults().tool];
  return [
    'These are the tools of `rote serve`.',
    '## Results',
    'A result is one text block of JSON. Success is `{"success": true, …}`. A failure sets `isError` and is `{"success": false, "error", "category", "hint"}`. A result that can quote a page has an `untrusted` field that says so.',
    table(
      ['Category', 'Meaning'],
      Object.entries(CATEGORIES).map(([name, meaning]) => [code(name), meaning]),
    ),
    'A failure may also have a `reason`.',
    table(
      ['Reason', 'Meaning'],
      Object.entries(REASONS).map(([name, meaning]) => [code(name), meaning]),
    ),
    `Arguments may take ${LIMITS.argumentBytes / 2 ** 20} MB. A result over ${LIMITS.resultCharacters.toLocaleString('en')} characters is cut, keeps its shape and gains a \`cut\` note for \`read_result\`. A generated server lists that tool from its first cut result on, and to Codex and the desktop clients below always.`,
    'Claude Desktop, Cursor and Windsurf end a call after 60 s. They are answered within 50 s, as is any client after one of its calls has timed out, or within `ROTE_ANSWER_MS`. A call that has not ended gives `timeout` with `running: true` and goes on, and the same call fetches its result for the next 10 minutes. `learn_app` gives its drafts so far, and goes on after a timeout too.',
    '## Learned tools',
    'Each approved tool is `<app>__<tool>`, and is announced by `tools/list_changed`. A name over 53 characters is shortened and ends in a hash of the whole, so it never changes. A tool that writes also takes `repeat`. With `rote serve --compact` they are not listed, and can still be called.',
    '`find_tools` gives the best five, and a `gap` where learning found no way to do what the words ask.',
    'In `run_tools`, each call is authorized as if it came alone, but one question covers all those that would ask. A write waits for the calls before it. Up to three reads go to an origin at once, and no more once it has refused one as too many. A call that was skipped has `not_run`. The batch fails if any call does, and still has every result. If the caller gives up midway, the writes that were made count as `outcome_unknown` for it, so sending the batch again does not repeat them.',
    ...tools.flatMap(describeTool),
    '## Prompts',
    table(['Prompt', 'Does'], ROTE_TOOLSETS.flatMap((set) => set.prompts ?? []).map(describePrompt)),
    "## The server's instructions",
    `\`\`\`text\n${INSTRUCTIONS}\n\`\`\``,
  ];
}

interface Schema {
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  default?: unknown;
}

function describeTool({ name, description, inputSchema, hints }: ToolDefinition): string[] {
  return [
    `## ${name}`,
    `${description}${hints.readOnly ? ' Read-only.' : ''}`,
    table(['Parameter', 'Type', 'Meaning'], parameterRows(inputSchema as Schema)),
  ];
}

/** A row for each parameter, and for each field of an array's items. */
function parameterRows({ properties = {}, required = [] }: Schema, prefix: string = ''): string[][] {
  return Object.entries(properties).flatMap(([parameter, schema]) => [
    [
      code(prefix + parameter),
      `${typeOf(schema)}${required.includes(parameter) ? ', required' : ''}`,
      [
        schema.description?.replaceAll('<', '\\<'),
        schema.default !== undefined && `(default: ${code(JSON.stringify(schema.default))})`,
      ]
        .filter(Boolean)
        .join(' '),
    ],
    ...parameterRows(schema.items ?? {}, `${prefix}${parameter}[].`),
  ]);
}

function describePrompt({ name, description, arguments: parameters, optional }: PromptDefinition): string[] {
  const names = Object.keys(parameters).map((each) => (optional?.includes(each) ? `${each}?` : each));
  return [code(`${name}(${names.join(', ')})`), description];
}

function typeOf({ type, enum: choices, anyOf }: Schema): string {
  const kinds = choices?.map((choice) => code(String(choice))) ?? anyOf?.map(typeOf) ?? [type ?? 'any'].flat();
  return [...new Set(kinds)].join(' or ');
}

function page(title: string, sections: string[]): string {
  return `${[GENERATED, `# ${title}`, ...sections.filter(Boolean)].join('\n\n')}\n`;
}

function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replace(/\s+/g, ' ')).join(' | ')} |`;
  return rows.length > 0 ? [line(head), `|${'---|'.repeat(head.length)}`, ...rows.map(line)].join('\n') : '';
}

function code(text: string): string {
  return `\`${text}\``;
}

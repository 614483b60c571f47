import type { ScenarioStep, ValidationReport } from '../../shared/protocol/library.ts';
import type { Parameter } from '../../shared/recipe/recipe.ts';
import { planScenario } from '../../shared/validate/scenario.ts';
import type { ApprovedTool, State } from '../files/schemas.ts';
import { registerCommand } from './register-command.ts';
import { fillTemplate, inertMarkdown } from './source-text.ts';
import type { Templates } from './templates.ts';

export function renderReadme({ app, version = '', tools }: State, entry: string, templates: Templates): string {
  return fillTemplate(templates['README.md.tpl'], {
    title: inertMarkdown(app.displayName) || app.name,
    url: `<${new URL(app.url).href}>`,
    version,
    registerCommand: registerCommand(app.name, entry),
    tools: tools.map(renderTool).join('\n\n'),
  });
}

export function renderTestTask({ app, tools, validation }: State, templates: Templates): string {
  const recipes = tools.map(({ recipe }) => recipe);
  const ran = validation?.scenario ?? [];
  const names = ran.length > 0 ? ran.map(({ tool }) => tool) : planScenario(tools).map(({ name }) => name);
  const steps = names.map((name, index) => {
    const description = recipes.find((recipe) => recipe.name === name)?.description ?? '';
    return `${index + 1}. \`${name}\`: ${inertMarkdown(description)}`;
  });
  return fillTemplate(templates['test-task.md.tpl'], {
    title: inertMarkdown(app.displayName) || app.name,
    name: app.name,
    steps: steps.join('\n'),
    result: validation ? renderResult(validation) : 'Not run yet.',
  });
}

function renderTool({ recipe, policy }: ApprovedTool): string {
  const { properties, required } = recipe.parameters;
  const rows = Object.entries(properties).map(([name, parameter]) => [
    `\`${name}\``,
    parameter.type,
    required.includes(name) ? 'yes' : 'no',
    inertMarkdown(meaningOf(parameter)),
  ]);
  return [
    `### ${recipe.name}`,
    inertMarkdown(recipe.description),
    `Risk: ${recipe.risk}. Policy: ${policy}.`,
    ...(rows.length > 0 ? [table(['Parameter', 'Type', 'Required', 'Meaning'], rows)] : []),
  ].join('\n\n');
}

function meaningOf({ description, enum: options, default: fallback }: Parameter): string {
  const parts = [
    description?.replace(/\.?$/, '.'),
    options && `One of: ${options.join(', ')}.`,
    fallback !== undefined && `Default: ${JSON.stringify(fallback)}.`,
  ];
  return parts.filter(Boolean).join(' ');
}

function renderResult({ at, scenario, leftovers }: ValidationReport): string {
  const ran = scenario.filter(({ how }) => how !== 'skipped');
  const passed = ran.filter((step) => step.passed).length;
  const verdict = ran.length > 0 && passed === ran.length ? 'Passed' : 'Failed';
  const rows = scenario.map((step) => [
    inertMarkdown(step.tool),
    inertMarkdown(JSON.stringify(step.args)),
    step.how,
    outcomeOf(step),
  ]);
  return [
    `${verdict} at ${inertMarkdown(at)}: ${passed} of ${ran.length} calls succeeded.`,
    table(['Tool', 'Arguments', 'Run', 'Result'], rows),
    ...leftovers.map((leftover) => `Left behind: ${inertMarkdown(leftover)}`),
  ].join('\n\n');
}

function outcomeOf({ passed, error = 'failed' }: ScenarioStep): string {
  return passed ? 'passed' : inertMarkdown(error);
}

function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [line(header), `|${'---|'.repeat(header.length)}`, ...rows.map(line)].join('\n');
}

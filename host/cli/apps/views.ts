import { awaitsVerdict, describeAlarm, isAlarm } from '../../../shared/protocol/held.ts';
import type { PendingDraft, StoredApp, Tool, ValidationReport } from '../../../shared/protocol/library.ts';
import type { Recipe } from '../../../shared/recipe/recipe.ts';
import { PASS_RATE } from '../../../shared/validate/pass-rate.ts';
import type { Registration } from '../../lifecycle/mcp-json.ts';
import { table } from './terminal.ts';

const MOST_UNEXPLORED = 8;

export function signatureOf({ name, parameters: { properties, required } }: Recipe): string {
  return `${name}(${Object.keys(properties)
    .map((key) => (required.includes(key) ? key : `${key}?`))
    .join(', ')})`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function percent(fraction: number): string {
  return `${Math.round(fraction * 100)}%`;
}

function columnsOf({ name, risk, confidence }: Recipe): string[] {
  return [name, risk, `${percent(confidence.score)} ${confidence.proof}`];
}

export function draftLines({ app, version, drafts, pending }: StoredApp): string[] {
  if (drafts.length === 0) return [`${app.name} has no drafts.`];
  const rows = drafts.map(({ recipe, ticked, change, caution }, index) => [
    `${index + 1}`,
    ticked ? '[x]' : '[ ]',
    ...columnsOf(recipe),
    ...(version ? [change] : []),
    caution ? `${recipe.description} Check it first: ${caution}.` : recipe.description,
  ]);
  return [
    `Drafts of ${app.name} (${app.url}):`,
    ...table([['#', '', 'Tool', 'Risk', 'Confidence', ...(version ? ['Change'] : []), 'Description'], ...rows]),
    ...(pending?.removes.length ? [`Approving the ticked drafts drops: ${pending.removes.join(', ')}`] : []),
  ];
}

export function heldLines({ app, held }: StoredApp): string[] {
  const waiting = held.filter(awaitsVerdict).length;
  return [
    ...held.filter(isAlarm).map((entry) => `Warning: ${describeAlarm(entry)}`),
    ...(waiting > 0
      ? [`Held back, though they may be reads: ${counted(waiting, 'request')}. See \`rote requests ${app.name}\`.`]
      : []),
  ];
}

export function toolLines({ app, version, tools }: StoredApp): string[] {
  if (tools.length === 0) return [`${app.name} has no approved tools.`];
  const rows = tools.map(({ recipe, policy }) => [policy, ...columnsOf(recipe).slice(1), signatureOf(recipe)]);
  return [
    `Tools of ${app.name} ${version} (${app.url}):`,
    ...table([['Policy', 'Risk', 'Confidence', 'Tool'], ...rows]),
    ...tools.flatMap(({ recipe, trouble }) => (trouble ? `${recipe.name} is failing: ${trouble.error}` : [])),
  ];
}

export function validationLines({ passing, tools, warnings, leftovers, unexplored }: ValidationReport): string[] {
  const ran = tools.filter(({ how }) => how !== 'skipped');
  const score = `${ran.filter(({ passed }) => passed).length} of ${counted(ran.length, 'tool')} passed`;
  const rows = tools.map(({ tool, how, passed, confidence }) => [
    tool,
    how === 'skipped' ? how : `${passed ? 'passed' : 'FAILED'}, ${how}`,
    percent(confidence),
  ]);
  const more = unexplored.length - MOST_UNEXPLORED;
  return [
    ...table([['Tool', 'Result', 'Confidence'], ...rows]),
    ...tools.flatMap(({ tool, error }) => (error ? `${tool}: ${error}` : [])),
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...leftovers.map((leftover) => `Left behind: ${leftover}`),
    ...unexplored.slice(0, MOST_UNEXPLORED).map((area) => `Not explored: ${area}`),
    ...(more > 0 ? [`Not explored: ${more} more`] : []),
    passing
      ? `Validation: ${score}.`
      : `Validation is failing: ${score}, under the ${percent(PASS_RATE)} needed to register.`,
  ];
}

export function registrationLine({ status, name, path }: Registration): string {
  return {
    added: `Registered "${name}" in ${path}.`,
    unchanged: `"${name}" is already registered in ${path}.`,
    served_by_rote: `${path} already has Rote ("${name}"), which serves these tools.`,
  }[status];
}

/** An app as `--json` gives it. */
export function summaryOf({
  app,
  version,
  tools,
  drafts,
  pending,
  skipped,
  held,
  validation,
  registerCommand,
  notices,
}: StoredApp): object {
  const outline = ({ recipe }: Tool | PendingDraft): object => {
    const { name, description, parameters, risk, confidence } = recipe;
    return { name, description, parameters, risk, confidence: confidence.score, proof: confidence.proof };
  };
  return {
    app: app.name,
    displayName: app.displayName,
    url: app.url,
    version,
    tools: tools.map((tool) => ({
      ...outline(tool),
      policy: tool.policy,
      repairs: tool.repairs.length,
      failing: tool.trouble?.error,
    })),
    drafts: drafts.map((draft) => ({
      ...outline(draft),
      ticked: draft.ticked,
      caution: draft.caution,
      change: draft.change,
    })),
    pending,
    skipped,
    held,
    validation,
    registerCommand,
    notices,
  };
}

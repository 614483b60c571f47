import pluralize from 'pluralize';
import { actionOf, namesMany } from '../../language/actions.ts';
import { snakeCase, wordsOf } from '../../language/words.ts';
import { clip } from '../../result/limits.ts';
import { chooseNoun, nounWords, plural, spoken, withArticle } from '../nouns.ts';
import type { WriteObservation } from '../observation.ts';
import { VERB_BY_STATE } from '../toggles.ts';
import { type Candidate, observed, type ToolKind } from './candidate.ts';
import { type WriteTool, writeTool } from './write-tool.ts';

const SMALL_WORDS = new Set(
  'this the a an as it now selected btn button icon row svg octicon fa bi action js'.split(' '),
);

/** The label that says what the tool does: the last one, unless it only confirms. */
function tellingLabel({ flow, place }: WriteObservation): string {
  return (
    [place.via, ...flow.labels].findLast(
      (label) => label && actionOf(label) !== 'save' && !/^(go|continue|proceed)$/i.test(label),
    ) ??
    flow.labels.at(-1) ??
    ''
  );
}

function describe(summary: string, { flow }: WriteObservation, { subject }: WriteTool): string {
  const named = flow.row && subject ? `, named by its ${spoken(flow.row.list.key)}` : '';
  return `${summary.replace(/^./, (letter) => letter.toUpperCase())}${named}.`;
}

/** A control on a page with no record of its own acts on the place that the page lies in, if the write names that. */
function subjectOf(tool: WriteTool): string | undefined {
  return tool.subject ?? tool.address.container;
}

export const actionTools: ToolKind = (knowledge) =>
  observed(knowledge, 'write').flatMap((observation): Candidate[] => {
    if (observation.form || observation.state) return [];
    const full = writeTool(knowledge, observation);
    const { address: _address, subject, clues, ...tool } = full;
    const label = tellingLabel(observation);
    const action = actionOf(label);
    const words = wordsOf(label)
      .filter((word) => /^[a-z]+$/.test(word) && !SMALL_WORDS.has(word))
      .slice(0, 4);
    const [first, ...rest] =
      action === 'delete' && words[0] !== 'remove'
        ? ['delete', ...words.slice(1).filter((word) => !actionOf(word))]
        : words;
    const verb = first ?? action;
    if (!verb) return [];
    const isMany = namesMany(label);
    const listed = chooseNoun(clues) ?? 'item';
    const entity = isMany
      ? listed
      : action === 'create'
        ? (chooseNoun([{ text: label, weight: 1 }]) ?? listed)
        : (subjectOf(full) ?? (nounWords(label).length > 0 ? '' : listed));
    const isNamed =
      !entity || rest.some((word) => pluralize.singular(word) === entity.split('_').at(-1) || word.startsWith(entity));
    const isPlainDelete =
      action === 'delete' &&
      subject !== undefined &&
      !isMany &&
      (isNamed || !/\s/.test(label) || observation.rowGone === true);
    const many = rest.findIndex((word) => namesMany(word)) + 1;
    const parts = isPlainDelete
      ? ['delete', subject]
      : action === 'create'
        ? ['create', entity]
        : isNamed
          ? [verb, ...rest]
          : [verb, ...rest.slice(0, many), isMany ? plural(entity) : entity, ...rest.slice(many)];
    const name = snakeCase(parts.join(' '), 6);
    const summary = isPlainDelete
      ? `delete ${withArticle(subject)}`
      : `${spoken(name)}: the app's "${clip(label, 60)}"`;
    const effect =
      isPlainDelete || ((action === 'delete' || action === 'clear') && tool.risk === 'dangerous') ? 'delete' : 'act';
    // What acts on no record is mostly a preference of the app's interface.
    const worth =
      tool.worth * (subject ? 0.9 : action || full.address.container ? 0.6 : 0.3) * (observation.flow.row ? 1.05 : 1);
    return [
      {
        ...tool,
        name,
        description: describe(summary, observation, full),
        effect,
        entity: entity || listed,
        worth,
        identity: effect === 'delete' && tool.identity ? `${tool.identity} ${isMany}` : undefined,
      },
    ];
  });

export const toggleTools: ToolKind = (knowledge) =>
  observed(knowledge, 'write').flatMap((observation): Candidate[] => {
    const { state } = observation;
    if (!state) return [];
    const full = writeTool(knowledge, observation);
    const { address: _address, subject, clues: _clues, ...tool } = full;
    const entity = subjectOf(full);
    const verb = entity && Object.hasOwn(VERB_BY_STATE, state) ? VERB_BY_STATE[state] : undefined;
    const summary =
      verb && entity
        ? `${verb} ${withArticle(entity)}`
        : `set whether ${entity ? withArticle(entity) : 'the app'} is "${spoken(state)}"`;
    return [
      {
        ...tool,
        name: verb ? `${verb}_${entity}` : ['set', entity, state].filter(Boolean).join('_'),
        description: `${describe(summary, observation, full)} With ${state}: false, it does the reverse. It changes nothing if that is already so.`,
        effect: 'toggle',
        entity: entity ?? state,
        worth: tool.worth * (subject ? 0.92 : verb ? 0.82 : 0.6),
        identity: undefined,
      },
    ];
  });

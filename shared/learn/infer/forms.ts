import pluralize from 'pluralize';
import { actionOf } from '../../language/actions.ts';
import { snakeCase, wordsOf } from '../../language/words.ts';
import type { Effect } from '../../recipe/recipe.ts';
import { typedParameters } from '../held-writes.ts';
import { CLUE_WEIGHTS, chooseNoun, spoken, withArticle } from '../nouns.ts';
import type { WriteObservation } from '../observation.ts';
import { type Candidate, observed, type ToolKind } from './candidate.ts';
import { type WriteTool, writeTool } from './write-tool.ts';

interface Naming {
  name: string;
  effect: Effect;
  entity: string;
  summary: string;
}

const NAME_FIELD = /^(new_)?(title|name|label|file)$/;
const PREPOSITIONS: Record<string, string> = { comment: 'on', reply: 'to', respond: 'to' };

/** Whether the form makes a record or changes one. What led to it says more than what it holds. */
function purposeOf({ flow, place, form }: WriteObservation, { subject }: WriteTool): 'create' | 'update' | 'attach' {
  const said = [
    ...flow.labels.slice(0, -1),
    ...flow.labels.slice(-1).filter((label) => actionOf(label) !== 'save'),
    form?.title ?? '',
    ...(flow.row ? [] : [place.via, place.record ? '' : place.heading]),
  ];
  const action = said.map(actionOf).find((each) => each === 'create' || each === 'edit' || each === 'rename');
  if (action === 'edit' || action === 'rename') return 'update';
  if (action === 'create') return 'create';
  if (form?.prefilled) return 'update';
  return subject ? 'attach' : 'create';
}

function namingOf(observation: WriteObservation, tool: WriteTool): Naming {
  const { flow, place, form } = observation;
  const inputs = form?.inputs ?? [];
  const [first = 'text'] = inputs;
  const purpose = purposeOf(observation, tool);
  const submit = flow.steps.at(-1)?.do === 'click' ? (flow.labels.at(-1) ?? '') : '';
  const isVerbLabel = (label: string): boolean =>
    /^(create|edit|save|rename|send|publish)$/.test(actionOf(label) ?? '');
  const said = [...flow.labels, form?.title ?? '', ...(place.record ? [] : [place.via, place.heading])].filter(
    isVerbLabel,
  );
  const ownNoun = chooseNoun(said.map((text, index) => ({ text, weight: CLUE_WEIGHTS.ownLabel - index / 10 })));
  const subject = tool.subject === 'item' ? (ownNoun ?? tool.subject) : tool.subject;
  const action = actionOf(submit);
  // A button with a verb of its own names the tool: Comment, Send, Book.
  const verb =
    !action || /^(send|publish|pay|run)$/.test(action)
      ? action && !/^[a-z]+$/i.test(submit.replaceAll(' ', ''))
        ? action
        : snakeCase(submit, 1)
      : '';
  if (verb && (purpose === 'attach' || action)) {
    const entity = subject ?? ownNoun ?? chooseNoun(tool.clues) ?? 'item';
    const words = [verb, subject && PREPOSITIONS[verb]].filter(Boolean).join('_');
    return { name: `${words}_${entity}`, effect: 'act', entity, summary: `${spoken(words)} ${withArticle(entity)}` };
  }
  if (purpose === 'update') {
    const entity = subject ?? ownNoun ?? chooseNoun(tool.clues) ?? 'settings';
    const article = subject ? withArticle(entity) : `the ${spoken(entity)}`;
    if (inputs.length > 1)
      return {
        name: `update_${entity}`,
        effect: 'update',
        entity,
        summary: `update ${article}. Only the fields given change`,
      };
    if (NAME_FIELD.test(first))
      return { name: `rename_${entity}`, effect: 'update', entity, summary: `rename ${article}` };
    const field = first.replace(/^new_/, '');
    return {
      name: field === entity ? `set_${field}` : `set_${entity}_${field}`,
      effect: 'update',
      entity,
      summary: `set the ${spoken(field)} of ${article}`,
    };
  }
  const isLoneField = inputs.length === 1 && !NAME_FIELD.test(first);
  if (subject && (purpose === 'attach' || !ownNoun) && isLoneField) {
    const thing = pluralize.singular(first);
    const isSingleChoice = flow.steps.some((step) => step.do === 'select') && flow.parameters[first]?.type !== 'array';
    if (isSingleChoice)
      return {
        name: `set_${subject}_${thing}`,
        effect: 'update',
        entity: subject,
        summary: `set the ${spoken(thing)} of ${withArticle(subject)}`,
      };
    return {
      name: `add_${subject}_${thing}`,
      effect: 'act',
      entity: subject,
      summary: `add ${withArticle(thing)} to ${withArticle(subject)}`,
    };
  }
  const placeholderNoun =
    inputs.length === 1 ? [{ text: flow.parameters[first]?.description ?? '', weight: CLUE_WEIGHTS.markup }] : [];
  const entity =
    ownNoun ??
    chooseNoun([
      ...tool.clues.filter(
        ({ text }) => !subject || !wordsOf(text).some((word) => pluralize.singular(word) === subject),
      ),
      ...placeholderNoun,
    ]) ??
    'item';
  const parent =
    subject && subject !== entity
      ? ` for ${withArticle(subject)}`
      : tool.address.container
        ? ` in ${withArticle(tool.address.container)}`
        : '';
  return { name: `create_${entity}`, effect: 'create', entity, summary: `create ${withArticle(entity)}${parent}` };
}

export const formTools: ToolKind = (knowledge) =>
  observed(knowledge, 'write').flatMap((observation): Candidate[] => {
    const { form, flow, place } = observation;
    if (!form || form.inputs.length === 0) return [];
    const { address, subject, clues, ...tool } = writeTool(knowledge, observation);
    const { summary, ...naming } = namingOf(observation, { ...tool, address, subject, clues });
    // Markup often leaves out what the server insists on, and a record with nothing typed is of no use.
    const [leading = form.inputs[0] as string] = typedParameters(flow).filter((name) => form.inputs.includes(name));
    const isUpdate = naming.effect === 'update' && form.inputs.length > 1;
    const required = isUpdate
      ? tool.required.filter((name) => !form.inputs.includes(name))
      : [...new Set([leading, ...tool.required])];
    const named = flow.row ? ` The ${spoken(subject ?? 'row')} is named by its ${spoken(flow.row.list.key)}.` : '';
    // An edit that names no record changes whatever the page happened to show.
    const isAimless = naming.effect === 'update' && !subject;
    const isBorrowed = naming.effect === 'create' && address.record !== undefined;
    return [
      {
        ...tool,
        ...naming,
        description: `${summary.replace(/^./, (letter) => letter.toUpperCase())}.${named}`,
        required,
        identity: tool.identity && `${tool.identity} ${naming.effect} ${form.inputs.join()}`,
        worth:
          tool.worth *
          (isAimless ? 0.3 : isBorrowed ? 0.8 : 1) *
          (1 + Math.min(form.inputs.length, 8) / 100) *
          (place.setup ? 0.99 : 1),
      },
    ];
  });

import pluralize from 'pluralize';
import { actionOf } from '../language/actions.ts';
import { commandInEnglish } from '../language/commands.ts';
import { knownInEnglish } from '../language/latin.ts';
import { phraseTest, snakeCase, wordsOf } from '../language/words.ts';
import { inputOf, labelsOf, rowOf, type TraceStep } from '../trace/trace.ts';
import { namesDestination } from './fields.ts';
import { CLUE_WEIGHTS, chooseNoun, nounOf, UNNAMED } from './nouns.ts';
import type { Deed } from './operation.ts';
import { MOST_WORDS, type Signs } from './signs.ts';

/** Names what a form does, from its fields, its labels and its request. */

/** "Reference in new issue" makes an issue. */
const INTO_NEW = /^.+ (in|into|as) (a )?(?=new \w)/i;
/**
 * An app whose user defines the types has one label, such as "New entry", for all of them. These nouns name no type.
 */
const ANY_RECORD = /^(entry|record|object|entity)$/;
const NAME_FIELD = /^(new_)?(title|name|label|file)$/;
const PREPOSITIONS: Record<string, string> = { comment: 'on', reply: 'to', respond: 'to' };
export const CREATE_DRAFT = 'create_draft';
const namesDraft = phraseTest('draft,entwurf,brouillon,borrador,rascunho,bozza,szkic,черновик,草稿,下書き');

/** "Save draft" names the state that a record is left in, not its type. */
export function savesDraft(label: string): boolean {
  return actionOf(label) === 'save' && namesDraft(label);
}

/** Whether a form makes a record, changes one, or adds something to one. What led to it says more than what it holds. */
function purposeOf(
  { plan, labels, heading, subject, request, resendsName }: Signs,
  inputs: TraceStep[],
): 'create' | 'update' | 'attach' {
  const { place } = plan;
  const isOnRow = rowOf(plan) !== undefined;
  const own = [
    ...labels.slice(0, -1),
    ...labels.slice(-1).filter((label) => actionOf(label) !== 'save'),
    inputs[0]?.form?.title ?? '',
  ];
  const said = [...own, ...(isOnRow ? [] : [place.via, place.record ? '' : heading])]
    .map(actionOf)
    .find((each) => /^(create|edit|rename)$/.test(each ?? ''));
  // A request that changes a record may do so by adding one thing to it.
  const isAdding = said === 'create' && inputs.length === 1;
  if (/^(edit|rename)$/.test(request.action ?? '') && subject && !isAdding) return 'update';
  if (request.action === 'create' && said !== 'create') return subject ? 'attach' : 'create';
  if (said) return said === 'create' ? 'create' : 'update';
  const fields = inputs.flatMap(({ field }) => field ?? []);
  const text = fields.find(({ kind }) => kind === 'text');
  const isPrefilled = text ? text.filled : fields.some(({ filled }) => filled) || (fields.length === 0 && isOnRow);
  // A tab of a record's form may hold only empty fields.
  const savesRecord = resendsName && actionOf(labels.at(-1) ?? '') === 'save';
  return isPrefilled || savesRecord ? 'update' : subject ? 'attach' : 'create';
}

function isAnswering(label: string): boolean {
  return /^(reply|respond|forward)\b(?! (to )?all)/i.test(label);
}

function withPreposition(verb: string): string {
  return [verb, PREPOSITIONS[verb.replace(/.*_/, '')]].filter(Boolean).join('_');
}

export function formDeed(signs: Signs, inputs: TraceStep[]): Deed {
  const { plan, labels, heading, clues, container } = signs;
  const [first] = inputs as [TraceStep];
  const name = inputOf(first) as string;
  const purpose = purposeOf(signs, inputs);
  // A button between the form's fields only adds a part, such as a line or a block, so its label is left out.
  const [from, to] = [first, inputs.at(-1) as TraceStep].map((each) => plan.steps.indexOf(each));
  const around = labelsOf({ steps: [...plan.steps.slice(0, from), ...plan.steps.slice(to)] });
  const said = [...around, first.form?.title ?? '', ...(plan.place.record ? [] : [plan.place.via, heading])].filter(
    (label) => /^(create|edit|save|rename|send|publish)$/.test(actionOf(label) ?? '') && !savesDraft(label),
  );
  // Of equal votes, the first wins.
  const saidNoun = chooseNoun(
    said.map((text) => ({
      text: knownInEnglish(text) || commandInEnglish(text).replace(INTO_NEW, ''),
      weight: CLUE_WEIGHTS.ownLabel,
    })),
  );
  const ownNoun = ANY_RECORD.test(saidNoun ?? '') && chooseNoun(clues) ? undefined : saidNoun;
  const subject = signs.subject === UNNAMED ? (ownNoun ?? UNNAMED) : signs.subject;
  const last = plan.steps.findLast(({ step }) => step.do !== 'answer_dialog');
  const submit = (last?.step.do === 'click' && last.label) || '';
  const action = actionOf(submit);
  const opener = action ? labels.slice(0, -1).findLast(isAnswering) : undefined;
  const asking = inputs.length === 1 && namesDestination(first.field?.label ?? '') ? first.field?.label : opener;
  // "Reply" and "Move to" say more than the Send or the choice that ends them.
  if (subject && asking) return { effect: 'act', type: subject, verb: withPreposition(snakeCase(asking, 1)) };
  // A button with verbs of its own names the operation: Comment, Send, Approve and Reply.
  const verb = !action
    ? snakeCase(submit, /^\w+ and \w+$/i.test(submit) ? MOST_WORDS : 1)
    : /^(send|publish|pay|run)$/.test(action) && (/^[a-z ]+$/i.test(submit) ? snakeCase(submit, 1) : action);
  if (verb && (purpose === 'attach' || action))
    return {
      effect: 'act',
      type: subject ?? ownNoun ?? nounOf(clues),
      // "Publish" alone would read as publishing a record that exists already.
      verb: subject
        ? withPreposition(verb)
        : action === 'publish' && purpose === 'create'
          ? `create_and_${verb}`
          : verb,
    };
  if (purpose === 'update') {
    const type = subject ?? ownNoun ?? chooseNoun(clues) ?? 'settings';
    if (inputs.length > 1) return { effect: 'update', type, verb: 'update' };
    return {
      effect: 'update',
      type,
      ...(NAME_FIELD.test(name) ? { verb: 'rename' } : { verb: 'set', object: name.replace(/^new_/, '') }),
    };
  }
  // "Add note" below a field for the note adds that field's value to the record, and makes no new record.
  const addsField = !ownNoun || (ownNoun !== subject && ownNoun === pluralize.singular(name));
  if (subject && (purpose === 'attach' || addsField) && inputs.length === 1 && !NAME_FIELD.test(name)) {
    const isSingleChoice = first.step.do === 'select' && plan.properties[name]?.type !== 'array';
    return {
      type: subject,
      object: pluralize.singular(name),
      ...(isSingleChoice ? { effect: 'update', verb: 'set' } : { effect: 'act', verb: 'add' }),
    };
  }
  const others = clues.filter(
    ({ text }) => !subject || !wordsOf(text).some((word) => pluralize.singular(word) === subject),
  );
  const prompt =
    inputs.length === 1 ? [{ text: plan.properties[name]?.description ?? '', weight: CLUE_WEIGHTS.markup }] : [];
  const isDraft =
    savesDraft(submit) || (action === 'save' && signs.request.words.some((word) => word.endsWith('draft')));
  const type = ownNoun ?? (isDraft && !signs.request.namesType ? 'draft' : nounOf([...others, ...prompt]));
  return {
    effect: 'create',
    type,
    verb: isDraft && type !== 'draft' ? CREATE_DRAFT : 'create',
    ...(subject && subject !== type ? { owner: subject } : { container }),
  };
}

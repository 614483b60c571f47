import pluralize from 'pluralize';
import { type Action, actionOf, namesMany } from '../language/actions.ts';
import { commandInEnglish } from '../language/commands.ts';
import { knownInEnglish } from '../language/latin.ts';
import { phraseTest, snakeCase, wordsOf } from '../language/words.ts';
import { resourceOf } from '../recipe/address.ts';
import { isRecordNoun } from '../requests/addresses.ts';
import { isVerb } from '../risk/words.ts';
import { type Exchange, inputOf, labelsOf, reachesServer, rowOf, type Trace, type TraceStep } from '../trace/trace.ts';
import { namesDestination } from './fields.ts';
import { trafficClue } from './join.ts';
import { CLUE_WEIGHTS, type Clue, chooseNoun, nounOf, nounWords, UNNAMED } from './nouns.ts';
import type { Deed } from './operation.ts';
import type { Plan } from './plan.ts';
import { isIdentifier, recordVariable, routeFor, SCRIPT } from './routes.ts';
import { cluesAt, cluesOfPage, cluesOfRows, kindsIn, type Site, viewAt } from './site.ts';
import { isLoneToggle, VERB_BY_STATE } from './toggles.ts';

/** All that may say what a write does. */
interface Signs {
  plan: Plan;
  labels: string[];
  heading: string;
  /** The type of the record that it is done on: its row's or its page's. */
  subject?: string;
  container?: string;
  /** What its request, its page and that page's list call their records. */
  clues: Clue[];
  /** What its request says that it does, by which words, and whether it names the type of its record. */
  request: { action?: Action; words: string[]; namesType?: boolean };
  isRowGone: boolean;
}

/** A write's path without the parts that name a record. `last` is its last part, and `end` is that too unless it names one. */
interface WritePath {
  segments: string[];
  last: string;
  end: string;
}

/** A request that is named by a verb and its object says what it does. A longer name is a sentence of the markup's. */
const MOST_COMMAND_WORDS = 2;
const MENTIONS_NEW = /\s(for|of|about|on|in) new\b/i;
/** "Reference in new issue" makes an issue. */
const INTO_NEW = /^.+ (in|into|as) (a )?(?=new \w)/i;
/** "Remove from channel" takes a record out of a list, and the record stays. */
const TAKES_OUT = /^remove\b.*\bfrom \S/i;
/** An app whose types are its user's own has one label for making any of them. */
const ANY_RECORD = /^(entry|record|object|entity)$/;
const NAME_FIELD = /^(new_)?(title|name|label|file)$/;
const PREPOSITIONS: Record<string, string> = { comment: 'on', reply: 'to', respond: 'to' };
const SMALL_WORDS = new Set(
  'this the a an as it now current selected btn button icon row svg octicon fa bi action js unselected outlined outline filled solid alt'.split(
    ' ',
  ),
);
/** More of a label makes a name that no one would type. */
const MOST_WORDS = 4;

export const CREATE_DRAFT = 'create_draft';
const namesDraft = phraseTest('draft,entwurf,brouillon,borrador,rascunho,bozza,szkic,черновик,草稿,下書き');

/** "Save draft" names the state that a record is left in, not its type. */
export function savesDraft(label: string): boolean {
  return actionOf(label) === 'save' && namesDraft(label);
}

/** The type of the record that a plan is done on. */
export function subjectOf(site: Site, plan: Plan): string | undefined {
  const row = rowOf(plan);
  if (row) return nounOf(cluesOfRows(site, plan, row.list.rows, row.hint));
  return recordVariable(site.routes, plan.place.url) && nounOf(cluesAt(site, plan.place));
}

export function containerOf({ routes }: Site, { place }: Plan): string | undefined {
  const variable = routeFor(routes, place.url).variables.findLast(({ kind }) => kind === 'place');
  return variable && (variable.noun || variable.name);
}

/** What a write does to which type of record: by its request first, and then by its controls and its page. */
export function deedOf(site: Site, plan: Plan, write: Exchange, isRowGone: boolean): Deed {
  const path = pathOf(plan, write);
  const { segments, end } = path;
  const named = typeNamedBy(site, plan, write, path) ?? typeSavedBeside(site, plan);
  const signs: Signs = {
    plan,
    labels: labelsOf(plan),
    heading: viewAt(site, plan.place)?.scan?.heading ?? '',
    subject: subjectOf(site, plan),
    container: containerOf(site, plan),
    clues: [
      ...(named ? [{ ...named, weight: CLUE_WEIGHTS.made }] : []),
      // A type may also be that of a field or a file.
      ...kindsIn(Object.entries(write.sent)).filter(({ text }) => isRecordNoun(text)),
      ...cluesOfPage(site, plan.place),
      ...segments.slice(-2).map((text) => ({ text, weight: CLUE_WEIGHTS.endpoint })),
    ],
    request: { ...requestSigns(write, end), namesType: Boolean(named) },
    isRowGone,
  };
  // What is typed into a dangerous control's dialog only confirms.
  const inputs = plan.steps.filter((each) => inputOf(each) && !each.untried);
  return isLoneToggle(plan) ? toggleDeed(signs) : inputs.length > 0 ? formDeed(signs, inputs) : buttonDeed(signs);
}

function pathOf({ values }: Trace, write: Exchange): WritePath {
  const isOwn = (part: string): boolean => isIdentifier(part) || Object.values(values).includes(part);
  const all = reachesServer(write) && URL.canParse(write.url) ? resourceOf(write.url) : [];
  const last = all.at(-1) ?? '';
  return { segments: all.filter((part) => !isOwn(part)), last, end: isOwn(last) ? '' : last };
}

function typeNamedBy(
  { routes }: Site,
  trace: Trace,
  write: Exchange,
  { segments, last, end }: WritePath,
): Clue | undefined {
  if (!/^(json|graphql|rpc)$/.test(write.format ?? '') || segments.length === 0) return undefined;
  // An id that the page's own address lacks was given to the new record in advance.
  const isNew = isIdentifier(last) && !recordVariable(routes, trace.place.url) && !rowOf(trace);
  return trafficClue({ ...write, url: !write.operation && (end || isNew) ? write.url : '' });
}

/** A form that was never sent makes what its page saves as a draft. */
function typeSavedBeside(site: Site, { place, steps }: Plan): Clue | undefined {
  if (!steps.at(-1)?.untried || !steps.some(inputOf)) return undefined;
  const saved = site.writes.find(({ trace }) => trace.place.url === place.url && labelsOf(trace).some(savesDraft));
  return saved && typeNamedBy(site, saved.trace, saved.write, pathOf(saved.trace, saved.write));
}

/** `segment` is the end of its path, unless that names a record. */
function requestSigns({ method, operation }: Exchange, segment: string): Signs['request'] {
  // One script may list, create and edit, whatever it is called. One named for deleting does only that.
  const isAllPurpose = SCRIPT.test(segment) && actionOf(segment) !== 'delete';
  const words = wordsOf(operation ?? (isAllPurpose ? '' : segment.replace(SCRIPT, '')));
  const said = words.includes('update') || method === 'PATCH' ? 'edit' : actionOf(words.join(' '));
  return { action: method === 'DELETE' && !segment ? 'delete' : said, words };
}

function toggleDeed({ plan, subject, container }: Signs): Deed {
  const state = inputOf(plan.steps.at(-1) as TraceStep) as string;
  // On a page with no record of its own, it is about the place that the page lies in.
  const type = subject ?? container;
  if (type && Object.hasOwn(VERB_BY_STATE, state))
    return { effect: 'toggle', type, verb: VERB_BY_STATE[state] as string };
  return { effect: 'toggle', type: type ?? state, verb: 'set', object: state, ...(!type && { number: 'none' }) };
}

/** Whether a form makes a record, changes one, or adds something to one. What led to it says more than what it holds. */
function purposeOf(
  { plan, labels, heading, subject, request }: Signs,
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
  return isPrefilled ? 'update' : subject ? 'attach' : 'create';
}

function isAnswering(label: string): boolean {
  return /^(reply|respond|forward)\b(?! (to )?all)/i.test(label);
}

function withPreposition(verb: string): string {
  return [verb, PREPOSITIONS[verb.replace(/.*_/, '')]].filter(Boolean).join('_');
}

function formDeed(signs: Signs, inputs: TraceStep[]): Deed {
  const { plan, labels, heading, clues, container } = signs;
  const [first] = inputs as [TraceStep];
  const name = inputOf(first) as string;
  const purpose = purposeOf(signs, inputs);
  // A button between its fields adds a part, such as a line or a block.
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
      // "Publish" alone would pass for what is done to a record that is there already.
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
  // "Add note" below a field for the note.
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

function buttonDeed({ plan, labels, subject, container, clues, request, isRowGone }: Signs): Deed {
  // The last label says what is done, unless it only confirms.
  const isTelling = (text: string, index: number, all: string[]): boolean =>
    text !== '' &&
    !(index > 1 && all[index - 1]?.startsWith(`${text} `)) &&
    (actionOf(text) !== 'save' || /^submit (to|for) /i.test(text)) &&
    !/^(go|continue|proceed)$/i.test(text);
  const last = [plan.place.via, ...labels].findLast(isTelling) ?? labels.at(-1) ?? '';
  // A menu's item may finish the sentence that its opener began: "Mark", "As read".
  const [opening = ''] = labels.at(-2)?.split(' ') ?? [];
  const label = /^(as|to) /i.test(last) && isVerb(opening) ? `${opening} ${last}` : last;
  // Where Rote does not know the label's words, it may know the request's.
  const isKnown = actionOf(label) !== undefined || isVerb(label);
  const action = isKnown || request.action !== 'delete' ? actionOf(label) : 'delete';
  const isMarkup = plan.steps.at(-1)?.control?.hint === label;
  // "Archive this message" says no more than "Archive", whatever the app model calls that record.
  const spelled = wordsOf(subject && !action ? label.replace(/\bthis \S+/i, '') : label).filter(
    (word) =>
      /^[a-z]+$/.test(word) && !SMALL_WORDS.has(word) && (!isMarkup || !isKnown || isVerb(word) || actionOf(word)),
  );
  const words = (
    !isKnown && request.words.length <= MOST_COMMAND_WORDS && isVerb(request.words[0] ?? '') ? request.words : spelled
  ).slice(0, MOST_WORDS);
  const [verb = action ?? request.words[0] ?? '', ...rest] =
    action === 'delete' && words[0] !== 'remove'
      ? ['delete', ...words.slice(1).filter((word) => !actionOf(word) && word !== 'to')]
      : words;
  const listed = nounOf(clues);
  // "Check for new messages" makes nothing.
  if (action === 'create' && !MENTIONS_NEW.test(label)) {
    const texts = [label, request.action === 'create' ? request.words.join(' ') : ''];
    const [type = listed] = texts.flatMap((text) => chooseNoun([{ text, weight: 1 }]) ?? []);
    return { effect: 'act', type, verb: 'create', label };
  }
  const many = rest.findIndex((word) => namesMany(word)) + 1;
  const isMany = namesMany(label);
  const type = isMany ? listed : (subject ?? container ?? listed);
  const namesType = rest.some((word) => pluralize.singular(word) === type.split('_').at(-1) || word.startsWith(type));
  const isWhole = action === 'delete' && !TAKES_OUT.test(label);
  if (isWhole && subject && !isMany && (namesType || !isKnown || rest.length === 0 || isRowGone))
    return { effect: 'delete', type, verb: 'delete' };
  // A toolbar speaks of its records in the plural, however few are picked.
  const asSubject = (word: string): string => (!isMany && pluralize.singular(word) === subject ? subject : word);
  const effect = /^(delete|clear)$/.test(action ?? '') && plan.steps.some(({ danger }) => danger) ? 'delete' : 'act';
  if (namesType || (!isMany && !subject && !container && nounWords(label).length > 0))
    return { effect, type, verb: [verb, ...rest.map(asSubject)].join('_'), number: 'none', label };
  return {
    effect,
    type,
    verb: [verb, ...rest.slice(0, many)].join('_'),
    object: rest.slice(many).join('_'),
    label,
    ...(isMany && { number: 'many' }),
  };
}

import { escapePattern, snakeCase, wordsOf } from '../language/words.ts';
import { kindsIn } from '../model/clues.ts';
import { CREATE_DRAFT, savesDraft } from '../model/form-deed.ts';
import { asShown } from '../model/labels.ts';
import { nounWords, spoken, withArticle } from '../model/nouns.ts';
import type { Operation } from '../model/operation.ts';
import type { Plan } from '../model/plan.ts';
import { decodeSegment } from '../recipe/address.ts';
import { type Field, freeIdentifier } from '../recipe/target.ts';
import { variablesOf } from '../recipe/url-template.ts';
import { clip } from '../result/limits.ts';
import { inputOf, isLabelledByMarkup, labelsOf, rowOf } from '../trace/trace.ts';

const MOST = {
  /** With the app's name before it, a tool's name has 53 characters. */
  words: 6,
  labelCharacters: 60,
};

/** The last word of `log_out` is no noun. */
const PARTICLES = '(out|in|up|down|off|on)$';

/** A tool's name. `many` is its record type in the plural. */
export function nameOf({ effect, type, verb, object, number, owner, plan, isRecent }: Operation, many: string): string {
  const noun = number === 'none' || object === type ? '' : number === 'many' ? many : type;
  const words = [verb, isRecent && 'recent', effect === 'list' && owner, noun, object];
  return plan.name ?? snakeCase(words.filter(Boolean).join(' '), MOST.words);
}

/** A name for an operation whose own is taken by `rival`, with a word that tells the two apart, if any does. */
export function distinctName(
  name: string,
  operation: Operation,
  rival: Operation,
  isTaken: (name: string) => boolean,
): string | undefined {
  const textsOf = ({ plan, changes, effect }: Operation): string[] => [
    // Two updates of one record differ in what they can change.
    ...(effect === 'update' ? plan.steps.flatMap((each) => inputOf(each)?.replace(/^new_/, '') ?? []) : []),
    ...wordedLabelsOf(plan),
    ...plan.steps.map(({ form }) => form?.title ?? ''),
    ...changes.flatMap(({ write }) => [
      write.operation ?? '',
      ...write.url
        .replace(/^\w+:\/\/[^/]*|\?.*/g, '')
        .split('/')
        .reverse(),
    ]),
    ...plan.view
      .split(/\{\w+\}|[/?&=#]/)
      .map(decodeSegment)
      .reverse(),
    ...changes.flatMap(({ write }) => kindsIn(Object.entries(write.sent)).map(({ text }) => text)),
  ];
  const wordsAround = (each: Operation): string[] => [
    ...[...textsOf(each), each.plan.place.via].flatMap(nounWords),
    ...textsOf(each).flatMap((text) => snakeCase(text, 1) || []),
  ];
  const known = [
    ...wordsOf(name),
    operation.type,
    ...wordsAround(rival),
    ...Object.values(operation.plan.values).flatMap((value) => wordsOf(String(value))),
  ];
  // Two buttons that earn one name are the same operation, unless their own labels differ.
  const isButton = operation.changes.length > 0 && !operation.plan.steps.some(inputOf);
  const telling = isButton
    ? wordsOf(wordedLabelsOf(operation.plan).at(-1) ?? '').filter((each) => nounWords(each)[0])
    : wordsAround(operation);
  const word = telling.find((each) => !known.includes(each) && !isTaken(`${name}_${each}`));
  const key = operation.plan.required.find((each) => !rival.plan.required.includes(each));
  const way = rowOf(operation.plan) && !rowOf(rival.plan) ? 'in_list' : key && `by_${key}`;
  const isWider = operation.number === 'many' && operation.plan.required.length < rival.plan.required.length;
  const ending = [isWider ? 'all' : undefined, word, way].find((each) => each && !isTaken(`${name}_${each}`));
  return ending && freeIdentifier(`${name}_${ending}`, isTaken);
}

/** The labels that were written for people. Class names say how a control looks. */
function wordedLabelsOf({ steps }: Plan): string[] {
  return labelsOf({ steps: steps.filter((each) => !isLabelledByMarkup(each)) });
}

/** The app's own words for an operation's control, in quotation marks. */
function quotedLabelOf({ plan, label }: Operation): string | undefined {
  const isMarkup = plan.steps.some((each) => each.label === label && isLabelledByMarkup(each));
  return label && !isMarkup ? `"${clip(asShown(plan, label), MOST.labelCharacters)}"` : undefined;
}

/** What a tool does, to what, and what it returns. */
export function descriptionOf(operation: Operation, many: string): string {
  const { plan, effect, type, judgement, owner, container, changes } = operation;
  const row = rowOf(plan);
  const reads = plan.steps.flatMap(({ step }) => (step.do === 'read' ? step : []));
  const [columns, values] = [
    reads.flatMap(({ list }) => list?.fields ?? []),
    reads.flatMap(({ fields }) => fields ?? []),
  ];
  const read = [...columns, ...values];
  const namesOf = (fields: Field[]): string => fields.map(({ name }) => name).join(', ');
  const isShown = plan.source !== 'explored';
  const isList = effect === 'list' || effect === 'search';
  const filters = Object.keys(plan.properties).filter(
    (name) =>
      !plan.required.includes(name) && !/^(limit|offset)$/.test(name) && plan.properties[name]?.default === undefined,
  );
  const within = owner ? ` of one ${spoken(owner)}` : container ? ` in one ${spoken(container)}` : '';
  const state = effect === 'toggle' && plan.steps.map(inputOf).at(-1);
  const downloads = plan.steps.some(({ step }) => step.do === 'download');
  const sentences = [
    isList
      ? `${effect} ${spoken(many)}${within}${effect === 'search' ? ' by text' : ''}${filters.length > 0 ? `, optionally by ${filters.map(spoken).join(', ')}` : ''}`
      : (isShown ? shownSummaryOf : summaryOf)(operation, many) +
        (row && changes.length > 0 && read.length === 0 ? `, given its ${keyWord(row.list.key, type)}` : ''),
    operation.isRecent && 'the app shows only the latest here',
    changes.length > 1 && `it saves ${changes.length} times, and checks each`,
    operation.verb === 'update' && 'only the fields given change',
    effect === 'update' && savesDraft(labelsOf(plan).at(-1) ?? '') && 'it saves them as a draft',
    state && `with ${state}: false, it does the reverse. It changes nothing if that is already so`,
    values.length > 0 && `${isShown ? 'it ' : ''}returns ${namesOf(values)}`,
    columns.length > 0 && `${isList || isShown ? 'each row has' : 'returns'} ${namesOf(columns)}`,
    downloads && isShown && 'it saves the file, and returns its path',
    operation.verb === 'open' &&
      read.length > 0 &&
      'the app stores something when one is opened, such as that it has been read',
    changes.length > 0 &&
      read.length === 0 &&
      !downloads &&
      `returns the page's URL, and any ${/^(create|update)$/.test(effect) ? 'id or ' : ''}message from the app`,
    judgement.danger && `dangerous: ${judgement.danger}`,
  ];
  return sentences
    .flatMap((text) => (text ? `${text.replace(/^./, (letter) => letter.toUpperCase())}.` : []))
    .join(' ');
}

/** A column that is headed by the records' own noun holds their names. */
function keyWord(key: string, type: string): string {
  return key === type ? 'name' : spoken(key);
}

/** Whoever showed a tool may have named it, and that says best what it does. */
function shownSummaryOf(operation: Operation, many: string): string {
  const { plan, type, label, changes } = operation;
  if (changes.length === 0 || !(plan.name || label)) return summaryOf(operation, many);
  const [name, noun] = [spoken(nameOf(operation, many)), spoken(type)];
  const phrase = name.includes(' ')
    ? name.replace(new RegExp(`(?<= )(?!${PARTICLES})${escapePattern(noun)}$`), withArticle(type))
    : `${name} ${withArticle(type)}`;
  const quoted = quotedLabelOf(operation);
  return quoted ? `${phrase} by pressing ${quoted}` : phrase;
}

function summaryOf(operation: Operation, many: string): string {
  const { plan, effect, type, verb, object, number, owner, container, label } = operation;
  const record = withArticle(verb === CREATE_DRAFT ? `draft ${type}` : type);
  if (label) return [spoken(nameOf(operation, many)), quotedLabelOf(operation)].filter(Boolean).join(": the app's ");
  if (verb === 'get' || verb === 'open') {
    const by = rowOf(plan)?.list.key ?? variablesOf(plan.view).findLast((name) => plan.required.includes(name));
    const or = plan.lookup ? ` or its ${keyWord(plan.lookup.list.key, type)}` : '';
    const part = object ? `the ${spoken(object)} of ` : '';
    return by
      ? `read ${part}one ${spoken(type)} by its ${keyWord(by, type)}${or}`
      : `read from the page of ${spoken(many)}`;
  }
  if (effect === 'create')
    return `create ${record}${owner ? ` for ${withArticle(owner)}` : container ? ` in ${withArticle(container)}` : ''}`;
  if (!object) return `${spoken(verb)} ${record}`;
  if (effect === 'toggle') return `set whether ${number === 'none' ? 'the app' : record} is "${spoken(object)}"`;
  return verb === 'add' ? `add ${withArticle(object)} to ${record}` : `set the ${spoken(object)} of ${record}`;
}

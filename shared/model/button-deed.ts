import pluralize from 'pluralize';
import { actionOf, namesMany } from '../language/actions.ts';
import { wordsOf } from '../language/words.ts';
import { isVerb } from '../risk/words.ts';
import { chooseNoun, nounOf, nounWords } from './nouns.ts';
import type { Deed } from './operation.ts';
import { MOST_WORDS, type Signs } from './signs.ts';

/** Names what a button with no fields does, from its label and its request. */

/** A request's name is used only if it is a verb and its object. A longer name is a phrase from the app's markup. */
const MOST_COMMAND_WORDS = 2;
const MENTIONS_NEW = /\s(for|of|about|on|in) new\b/i;
/** "Remove from channel" takes a record out of a list, and the record stays. */
const TAKES_OUT = /^remove\b.*\bfrom \S/i;
const SMALL_WORDS = new Set(
  'this the a an as it now current selected btn button icon row svg octicon fa bi action js unselected outlined outline filled solid alt'.split(
    ' ',
  ),
);

export function buttonDeed({ plan, labels, subject, container, clues, request, isRowGone }: Signs): Deed {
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

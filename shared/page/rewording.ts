import { type Action, actionsIn, namesMany } from '../language/actions.ts';
import { wordsOf } from '../language/words.ts';

/** How much rides on a control: a step of a reading tool, a step of a writing one, or the step that writes. */
export type Stakes = 'read' | 'write' | 'commit';

const UNDOING_PREFIX = /^(un|re|dis|de|des|ent|in|non)$/;
const NEGATIONS = new Set('undo not no don never stop cancel revert nicht ne pas non nao niet nie не'.split(' '));
const OPPOSITES = [
  'open,reopen/close,resolve',
  'enable,on,activate/disable,off,deactivate',
  'start,resume,play/stop,pause',
  'show,expand,more/hide,collapse,less',
  'approve,accept,allow/reject,decline,deny,block',
  'archive,trash/restore',
  'public/private',
  'join/leave',
  'up,next,first,newest,ascending/down,previous,last,oldest,descending',
  'in,import,upload/out,export,download',
  'done,complete,completed/active,pending,todo',
].map((pair) => pair.split('/').map((side) => side.split(',')) as [string[], string[]]);

/** Words that a label gains or loses without meaning anything else. */
const FILLERS = new Set(
  'a an the this my your now here please changes new to go view der die das le la les el'.split(' '),
);
/** A label that named only its thing ("Comment") may gain one of these ("Add comment"). */
const MILD_ACTIONS = new Set<Action>(['create', 'edit', 'save', 'search', 'filter']);
const READING_ACTIONS = new Set<Action>(['search', 'filter', 'next']);

export function labelWords(label: string): string[] {
  return wordsOf(label).filter((word) => !/^\d+$/.test(word));
}

/** The words that say what a control acts on. */
export function topicOf(label: string): string[] {
  return labelWords(label).filter((word) => !FILLERS.has(word) && actionsIn(word).length === 0);
}

/** One button often serves both ways: "Star", then "Unstar"; "Close", then "Reopen". */
export function isOpposite(before: string, now: string): boolean {
  const [wordsBefore, wordsNow] = [labelWords(before), labelWords(now)];
  const lost = wordsBefore.filter((word) => !wordsNow.includes(word));
  const gained = wordsNow.filter((word) => !wordsBefore.includes(word));
  const undoes = (long: string, short: string): boolean =>
    short.length > 2 && long.endsWith(short) && UNDOING_PREFIX.test(long.slice(0, -short.length));
  // "Following" and "Liked" say that it has been done.
  const isDone = (long: string, short: string): boolean =>
    long.startsWith(short.slice(0, -1)) && /(ed|ing)$/.test(long) && short.length > 3 && long.length > short.length;
  const opposes = (one: string, other: string): boolean =>
    undoes(one, other) ||
    isDone(one, other) ||
    OPPOSITES.some(([left, right]) => left.includes(one) && right.includes(other));
  const isNegated = (words: string[]): boolean => words.some((word) => NEGATIONS.has(word));
  const isRestKept = wordsBefore.length > lost.length;
  return (
    (isRestKept && isNegated(lost) !== isNegated(gained)) ||
    lost.some((one) => gained.some((other) => opposes(one, other) || opposes(other, one)))
  );
}

/** Whether a button's or link's new label says that it does something else. */
export function meansAnotherThing(before: string, now: string, stakes: Stakes): boolean {
  if (labelWords(before).join() === labelWords(now).join()) return false;
  if (isOpposite(before, now) || namesMany(before) !== namesMany(now)) return true;
  const [did, does] = [actionsIn(before), actionsIn(now)];
  const allowed = stakes === 'read' ? READING_ACTIONS : MILD_ACTIONS;
  if (does.some((action) => !did.includes(action) && (did.length > 0 || !allowed.has(action)))) return true;
  if (stakes !== 'commit') return false;
  const [topicBefore, topicNow] = [topicOf(before), topicOf(now)];
  const keepsActions = did.every((action) => does.includes(action));
  const keepsTopic = topicBefore.every((word) => topicNow.includes(word)) || (topicNow.length === 0 && did.length > 0);
  return !keepsActions || !keepsTopic;
}

import { snakeCase, wordsOf } from '../language/words.ts';
import type { Target } from '../recipe/target.ts';

/** Verbs whose button swaps its label once it has acted: the other label, and the state. */
const SWAPS: [on: string, off: string, state: string][] = [
  ['star', 'unstar', 'starred'],
  ['watch', 'unwatch', 'watching'],
  ['follow', 'unfollow', 'following'],
  ['subscribe', 'unsubscribe', 'subscribed'],
  ['like', 'unlike', 'liked'],
  ['favorite', 'unfavorite', 'favorite'],
  ['pin', 'unpin', 'pinned'],
  ['lock', 'unlock', 'locked'],
  ['mute', 'unmute', 'muted'],
  ['flag', 'unflag', 'flagged'],
  ['enable', 'disable', 'enabled'],
  ['close', 'reopen', 'closed'],
];

export const VERB_BY_STATE: Record<string, string> = {
  ...Object.fromEntries(SWAPS.map(([on, , state]) => [state, on])),
  completed: 'complete',
  complete: 'complete',
  done: 'complete',
  archived: 'archive',
  active: 'activate',
};

export interface Swap {
  state: string;
  /** Whether the control that was seen turns it on. */
  turnsOn: boolean;
  /** The control as it would read in the other state. */
  other: Target;
}

/** The other state of a button such as Star or Close, made by swapping its verb. */
export function swapOf(target: Target): Swap | undefined {
  const { role, name = '' } = target.fingerprint ?? {};
  const [verb = ''] = name.split(' ');
  const swap = SWAPS.find(([on, off]) => on === verb.toLowerCase() || off === verb.toLowerCase());
  if (!swap || !role || /\d/.test(name)) return undefined;
  const [on, off, state] = swap;
  const turnsOn = on === verb.toLowerCase();
  const word = turnsOn ? off : on;
  const label = name.replace(
    verb,
    verb === verb.toLowerCase() ? word : word.replace(/^./, (first) => first.toUpperCase()),
  );
  const { fingerprint: _fingerprint, ...scope } = target;
  return {
    state,
    turnsOn,
    other: { ...scope, description: `the "${label}" ${role}`, locators: [{ by: 'role', role, name: label }] },
  };
}

/** What a checkbox's state is called: by its label, else by the class that its row gained or lost. */
export function stateName(label: string, changedClasses: string[], hint: string): string {
  const words = [label, ...changedClasses, hint].flatMap(wordsOf);
  const known = words.flatMap((word) =>
    Object.hasOwn(VERB_BY_STATE, word) ? word : (SWAPS.find(([on]) => on === word)?.[2] ?? []),
  );
  const own = snakeCase(
    wordsOf(label)
      .filter((word) => !/^(toggle|mark|as|is|set|row)$/.test(word))
      .join(' '),
    3,
  );
  return (
    (known[0] === 'complete' ? 'completed' : known[0]) || own || snakeCase(changedClasses[0] ?? '', 2) || 'checked'
  );
}

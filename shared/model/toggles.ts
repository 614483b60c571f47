import { undoes } from '../language/opposites.ts';
import { snakeCase, wordsOf } from '../language/words.ts';
import type { Step } from '../recipe/step.ts';
import type { Target } from '../recipe/target.ts';
import { inputOf, isActive, reachesServer, type Steps, type Trace, type TraceStep } from '../trace/trace.ts';
import { changedClasses } from './changes.ts';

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

/** A longer name for a state is a sentence. */
const STATE_WORDS = 3;

export const VERB_BY_STATE: Record<string, string> = {
  ...Object.fromEntries(SWAPS.map(([on, , state]) => [state, on])),
  completed: 'complete',
  complete: 'complete',
  done: 'complete',
  archived: 'archive',
  approved: 'approve',
  active: 'activate',
};

interface Swap {
  state: string;
  /** Whether the control that was seen turns it on. */
  turnsOn: boolean;
  /** The control as it would read in the other state. */
  other: Target;
}

/** The other state of a button such as Star or Close: by swapping its verb, or by the label that it was seen to take on. */
function swapOf(target: Target, opposite?: string): Swap | undefined {
  const { role, name = '' } = target.fingerprint ?? {};
  const swapped = knownSwap(name) ?? (opposite === undefined ? undefined : seenSwap(name, opposite));
  if (!swapped || !role || /\d/.test(name)) return undefined;
  const { label, ...swap } = swapped;
  const { fingerprint: _fingerprint, ...scope } = target;
  return {
    ...swap,
    other: { ...scope, description: `the "${label}" ${role}`, locators: [{ by: 'role', role, name: label }] },
  };
}

type Swapped = Omit<Swap, 'other'> & { label: string };

function knownSwap(name: string): Swapped | undefined {
  const [verb = ''] = name.split(' ');
  const swap = SWAPS.find(([on, off]) => on === verb.toLowerCase() || off === verb.toLowerCase());
  if (!swap) return undefined;
  const [on, off, state] = swap;
  const turnsOn = on === verb.toLowerCase();
  const word = turnsOn ? off : on;
  const label = name.replace(
    verb,
    verb === verb.toLowerCase() ? word : word.replace(/^./, (first) => first.toUpperCase()),
  );
  return { state, turnsOn, label };
}

function seenSwap(name: string, label: string): Swapped {
  const turnsOn = undoes(label, name);
  const words = snakeCase((turnsOn ? name : label).replace(/ this .*/i, ''), STATE_WORDS).replace(
    /^(mark|add_to)_(as_)?/,
    'is_',
  );
  const state =
    /^[a-z]+$/.test(words) && !words.endsWith('en') ? words.replace(/e?$/, 'ed') : words.replace(/^is_/, '');
  return { state: state || 'on', turnsOn, label };
}

/** What a checkbox's state is called: by its label, else by the class that its row gained or lost. */
function stateName(label: string, changedClasses: string[], hint: string): string {
  const words = [label, ...changedClasses, hint].flatMap(wordsOf);
  const known = words.flatMap((word) =>
    Object.hasOwn(VERB_BY_STATE, word) ? word : (SWAPS.find(([on]) => on === word)?.[2] ?? []),
  );
  const own = snakeCase(
    wordsOf(label)
      .filter((word) => !/^(toggle|mark|as|is|set|row)$/.test(word))
      .join(' '),
    STATE_WORDS,
  );
  return (
    (known[0] === 'complete' ? 'completed' : known[0]) || own || snakeCase(changedClasses[0] ?? '', 2) || 'checked'
  );
}

/** For a negative flag, the state that is on while the flag is off. */
const OPPOSITES: Record<string, string> = {
  paused: 'active',
  inactive: 'active',
  archived: 'active',
  suspended: 'active',
  disabled: 'enabled',
  hidden: 'visible',
};

/** The state of a switch whose request sends one flag. That flag may say the opposite, as `paused` does. */
function sentState({ exchanges, control }: TraceStep): string | undefined {
  const flags = exchanges
    .filter((each) => each.kind === 'write' && reachesServer(each))
    .flatMap(({ sent }) => Object.entries(sent).filter(([, value]) => typeof value === 'boolean'));
  const [path, value] = flags.length === 1 ? (flags[0] ?? []) : [];
  const name = snakeCase(path?.replace(/.*\./, '').replace(/^is(?=[A-Z_])/, '') ?? '', STATE_WORDS);
  return name === '' ? undefined : value === control?.checked ? (OPPOSITES[name] ?? `not_${name}`) : name;
}

/** Whether the steps have one input, which is their last step and sets a checkbox outside any form. */
export function isLoneToggle({ steps }: Steps): boolean {
  const last = steps.at(-1);
  return (
    last?.step.do === 'set_checked' && inputOf(last) !== undefined && !last.form && steps.filter(inputOf).length === 1
  );
}

/**
 * A checkbox, or a button that swaps its label, becomes a step that sets a state instead of flipping it. A lesson in
 * which the agent named the parameters is left as it is.
 */
export function asToggle(trace: Trace): Trace {
  const { steps, values, source, namesAll } = trace;
  const last = steps.at(-1);
  const earlier = steps.slice(0, -1);
  if (
    !last?.control ||
    !isActive(last) ||
    last.untried ||
    last.form ||
    (source === 'taught' && !namesAll) ||
    earlier.some(inputOf)
  )
    return trace;
  const { step, control, label = '' } = last;
  if (step.do !== 'click' && step.do !== 'set_checked') return trace;
  const swap = control.checked === undefined ? swapOf(step.target, last.opposite) : undefined;
  if (control.kind !== 'toggle' && !swap) return trace;
  // With no words of its own, a switch is labelled by its markup.
  const isWordless = label.trim() === control.hint.trim();
  const state =
    swap?.state ?? (isWordless ? sentState(last) : undefined) ?? stateName(label, changedClasses(last), control.hint);
  const targets = !swap
    ? { target: step.target }
    : swap.turnsOn
      ? { target: step.target, whenOn: swap.other }
      : { target: swap.other, whenOn: step.target };
  const setting: Step = { do: 'set_checked', value: { param: state }, ...targets };
  const value = values[inputOf(last) ?? ''] ?? swap?.turnsOn ?? !control.checked;
  return { ...trace, steps: [...earlier, { ...last, step: setting }], values: { ...values, [state]: value } };
}

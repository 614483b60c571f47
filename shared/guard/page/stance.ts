import { Gate, mayHaveActed, type RequestRules, type Ruling, type Stance, stricter } from '../../requests/gate.ts';
import type { OutgoingRequest } from '../../requests/request-kind.ts';
import type { Bracing } from '../protocol.ts';
import { patch } from './patch.ts';

/** How many turns of the microtask queue a timer's `await`s are followed for. */
const FOLLOWED_TURNS = 32;

let gate = new Gate({ reads: [], barred: [] });
/** The stance under which the timer that is running was set. */
let inherited: Stance = 'viewing';
let takesFile = false;

/** Keeps this document's stance. A request that an input put off is judged as that input's, whatever came since. */
export function guardStance(rules: RequestRules): void {
  // A worker has no address yet, and asking for it crashes the page.
  gate = new Gate(rules, globalThis.document?.URL);
  for (const name of ['setTimeout', 'setInterval', 'requestIdleCallback'] as const) {
    patch(globalThis as unknown as Window, name, (original, _self, callback, ...rest) => {
      const isStrict = typeof callback === 'function' && mayHaveActed(presentStance());
      return original(isStrict ? under(presentStance(), callback as () => unknown) : callback, ...rest);
    });
  }
  // An accepted dialog sends its request at once, before Rote could set the stance from outside.
  for (const name of ['confirm', 'prompt'] as const) {
    patch(globalThis as unknown as Window, name, (original, _self, ...args) => {
      const answer = original(...args);
      if (answer !== false && answer !== null) gate.stance = 'acting';
      return answer;
    });
  }
}

export function assume(bracing: Bracing): void {
  const { stance, typed, rules } = bracing;
  Object.assign(gate, { stance, typed, rules });
  ({ takesFile } = bracing);
}

export function ruleOn(request: OutgoingRequest): Ruling {
  return gate.judge(request, presentStance());
}

export function isFileAwaited(): boolean {
  return takesFile;
}

export function presentStance(): Stance {
  return stricter(gate.stance, inherited);
}

function under(stance: Stance, callback: (...args: unknown[]) => unknown): (...args: unknown[]) => unknown {
  return function (this: unknown, ...args: unknown[]): unknown {
    inherited = stance;
    const endAfter = (turns: number): void => {
      if (turns === 0) inherited = 'viewing';
      else queueMicrotask(() => endAfter(turns - 1));
    };
    try {
      return callback.apply(this, args);
    } finally {
      endAfter(FOLLOWED_TURNS);
    }
  };
}

import type { Taken } from '../recipe/direct-route.ts';
import type { Arguments } from '../recipe/recipe.ts';
import { isSame } from './data.ts';

/** Whether a route's proof says anything about a call. */

/** These choose among the rows that were read, and reach no request. */
export const WINDOW_PARAMETERS: string[] = ['limit', 'offset'];

/** Each kind of character that a page may treat in its own way, by one of its members. The first that fits counts. */
const KINDS: [string, RegExp][] = [
  ['a', /[a-z]/],
  ['A', /[A-Z]/],
  ['0', /\d/],
  [' ', / /],
  ['\n', /\n/],
  ['.', /[.@:/_-]/],
  ['&', /[!-~]/],
  ['é', /[^\p{C}\p{Z}]/u],
];
export const ANY_LINE: string = KINDS.flatMap(([member]) => (member === '\n' ? [] : member)).join('');

export function charactersOf(texts: unknown[]): string {
  const present = new Set([...texts.join('')].map(kindOf));
  return KINDS.flatMap(([member]) => (present.has(member) ? member : [])).join('');
}

function kindOf(character: string): string | undefined {
  return KINDS.find(([, pattern]) => pattern.test(character))?.[0];
}

export function covers(takes: Taken[], args: Arguments): boolean {
  const fits = ({ param, always, characters, only }: Taken): boolean => {
    const value = args[param];
    if (value === undefined) return !always;
    if (only !== undefined) return isSame(only, value);
    const text = String(value);
    // A page may trim a text or close up its spaces, and sends a field that was emptied in a way of its own.
    const isBare = text !== '' && text === text.trim() && !text.includes('  ');
    return (
      characters === undefined ||
      (isBare && [...new Set(text)].every((each) => characters.includes(kindOf(each) ?? '\0')))
    );
  };
  const isTaken = (name: string): boolean =>
    WINDOW_PARAMETERS.includes(name) || takes.some(({ param }) => param === name);
  return Object.keys(args).every(isTaken) && takes.every(fits);
}

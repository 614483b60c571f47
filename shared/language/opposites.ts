import { fold } from './words.ts';

/** What a label gains when its button comes to undo what it did. */
const UNDOING_PREFIX = /^(un|de|dis|ent)-?/;
const UNDOING_WORDS = /^(remove|undo|stop|cancel) | (aufheben|entfernen)$|^nicht mehr |(を|の)?解除$/;
const PAIRS: [on: RegExp, off: string][] = [[/^add to /, 'remove from ']];

/** Whether the button labelled `off` takes back what the one labelled `on` does. */
export function undoes(off: string, on: string): boolean {
  const [undoing, doing] = [fold(off), fold(on)];
  const words = undoing.split(' ');
  const plainer = [
    undoing.replace(UNDOING_WORDS, ''),
    ...words.map((word, index) => words.with(index, word.replace(UNDOING_PREFIX, '')).join(' ')),
  ];
  return (
    undoing !== doing &&
    (plainer.includes(doing) || PAIRS.some(([start, other]) => doing.replace(start, other) === undoing))
  );
}

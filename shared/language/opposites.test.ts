import { expect, test } from 'vitest';
import { undoes } from './opposites.ts';

test.each([
  ['Unbookmark', 'Bookmark'],
  ['Mark as unread', 'Mark as read'],
  ['Remove from favourites', 'Add to favourites'],
  ['Entsperren', 'Sperren'],
  ['固定を解除', '固定'],
])('%s undoes %s, and not the reverse', (off, on) => expect([undoes(off, on), undoes(on, off)]).toEqual([true, false]));

test.each([
  ['Update', 'Publish'],
  ['Save', 'Save'],
  ['Delete', 'Edit'],
])('%s does not undo %s', (off, on) => expect(undoes(off, on)).toBe(false));

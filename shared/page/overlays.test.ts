import { expect, test } from 'vitest';
import { closes } from './overlays.ts';

test.each(['×', 'No', 'Close', 'Close banner', 'Got it!', 'Schließen'])('"%s" only puts a box away', (text) => {
  expect(closes(text)).toBe(true);
});

test.each(['Accept all', 'OK', 'Close this ticket', 'Save and close', 'Note'])(
  '"%s" may do more than put a box away',
  (text) => {
    expect(closes(text)).toBe(false);
  },
);

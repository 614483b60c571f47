import { expect, test } from 'vitest';
import { describeInWords } from './describe.ts';

test.each([
  [{ role: 'button', name: 'Save' }, 'the "Save" button'],
  [{ role: 'searchbox', name: 'Find' }, 'the "Find" field'],
  [{ role: 'button', name: 'Delete “{row}”' }, 'the "Delete" button'],
  [{ role: 'link', name: '{row}' }, 'the link'],
  [{ role: 'combobox', attributes: { id: 'f', name: 'status' } }, 'the "status" dropdown'],
  [{ classes: ['icon', 'pencil'] }, 'the "pencil" control'],
  [{ tag: 'iframe' }, 'the frame'],
  [{ role: 'link', name: 'x'.repeat(80) }, `the "${'x'.repeat(49)}…" link`],
])('%j is described as %s', (fingerprint, words) => {
  expect(describeInWords({ tag: 'div', ...fingerprint })).toBe(words);
});

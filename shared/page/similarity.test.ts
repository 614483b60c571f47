import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contextParts, identityOf, isAnotherControl, isElsewhere, similarity } from './similarity.ts';

const button = (name, rest = {}) => ({ tag: 'button', role: 'button', name, ...rest });
const field = (name, rest = {}) => ({ tag: 'input', role: 'textbox', name, ...rest });

test('a context is compared in parts, with a quoted name as one', () => {
  expect(contextParts(['form #note "New note"', 'main'])).toEqual(['form', '#note', '"New note"', 'main']);
});

const SAVE = button('Save note', { classes: ['save'], attributes: { 'data-testid': 'save' }, context: ['form #note'] });

test.each([
  ['a new tag', 'a new name', { tag: 'a' }, { name: 'Print' }],
  ['a synonym', 'another verb', { name: 'Update note' }, { name: 'Delete note' }],
  ['a lost test id', 'another test id', { attributes: {} }, { attributes: { 'data-testid': 'send' } }],
  ['lost classes', 'other classes', { classes: [] }, { classes: ['send'] }],
  ['a form that lost its id', 'another region', { context: ['form'] }, { context: ['nav'] }],
])('%s costs less similarity than %s', (_mild, _grave, mild, grave) => {
  expect(similarity(SAVE, { ...SAVE, ...mild })).toBeGreaterThan(similarity(SAVE, { ...SAVE, ...grave }));
});

test('letter case and properties that were not learned cost nothing', () => {
  expect(similarity(button('SAVE NOTE'), SAVE)).toBe(1);
});

test('similarity is from 0 to 1, and 1 for an unchanged element', () => {
  const word = fc.constantFrom('Save', 'Delete note', 'form', 'Seite 2', '削除');
  const words = fc.array(word, { maxLength: 3 });
  const attributes = fc.dictionary(fc.constantFrom('id', 'name', 'title', 'href', 'data-testid'), word);
  const fingerprint = fc.record(
    { tag: word, role: word, name: word, classes: words, context: words, neighbours: words, attributes },
    { requiredKeys: ['tag'] },
  );
  fc.assert(
    fc.property(fingerprint, fingerprint, (learned, found) => {
      expect(similarity(learned, learned)).toBe(1);
      expect(similarity(learned, found)).toBeGreaterThanOrEqual(0);
      expect(similarity(learned, found)).toBeLessThanOrEqual(1);
    }),
    { seed: 1 },
  );
});

test.each([
  [{ name: 'title' }, { name: 'title' }, 'same'],
  [{ id: 'a', name: 'title' }, { id: 'b', name: 'title' }, 'same'],
  [{ id: 'a', name: 'title' }, { id: 'a', name: 'body' }, 'other'],
  [{ id: 'a' }, { id: 'b' }, 'unknown'],
  [{ name: 'title' }, {}, 'unknown'],
  [{ placeholder: 'Title' }, { placeholder: 'Title' }, 'unknown'],
])('the identity of %j and %j is %s', (before, now, identity) => {
  expect(identityOf(field('', { attributes: before }), field('', { attributes: now }))).toBe(identity);
});

const named = (name) => ({ attributes: { name } });

test.each([
  ['a field for a button', button('Search'), field('Search')],
  ['the dialog around it', button('Share', { context: ['dialog "Share"'] }), button('Share', { role: 'dialog' })],
  ['its opposite under one name', button('Toggle', { text: 'Star' }), button('Toggle', { text: 'Unstar' })],
  ['its neighbour', field('First name', { neighbours: ['Last name'] }), field('Last name')],
  ['a field that is sent under another name', field('Title', named('title')), field('Topic', named('tag'))],
  ['the opposite box', field('Public', { role: 'checkbox' }), field('Private', { role: 'checkbox' })],
  ['a button that names something more', button('Delete'), button('Delete project')],
])('a write does not take %s', (_kind, learned, found) => {
  expect(isAnotherControl(learned, found, 'commit')).toBe(true);
});

test.each([
  ['a button that became a link', button('Save'), button('Save', { role: 'link' })],
  ['a label with another count', button('Approve 2'), button('Approve 13')],
  ['a field with a new label', field('Title'), field('Subject')],
  [
    'a field labelled like its neighbour',
    field('Name', { ...named('n'), neighbours: ['Title'] }),
    field('Title', named('n')),
  ],
  ['a longer label on the same button', button('Delete', named('drop')), button('Delete project', named('drop'))],
])('a write may take %s', (_kind, learned, found) => {
  expect(isAnotherControl(learned, found, 'commit')).toBe(false);
});

test.each([
  ['out of its dialog', 'dialog', 'main', ['Title'], true],
  ['in the same form', 'form #note', 'form #note', ['Email'], false],
  ['in a renamed form with the same fields', 'form #note', 'form #memo', ['Title', 'Body', 'Tags'], false],
  ['in another form that shares one field', 'form #note', 'form #user', ['Title', 'Email'], true],
  ['in a form that lost its id and shares one field', 'form #note', 'form', ['Title', 'Email'], false],
  ['among strangers', 'form #note', 'nav', ['Email'], true],
])('whether a Save %s is another one', (_place, before, now, neighbours, isAnother) => {
  const learned = button('Save', { context: [before], neighbours: ['Title', 'Body', 'Tags'] });
  expect(isElsewhere(learned, button('Save', { context: [now] }), () => neighbours)).toBe(isAnother);
});

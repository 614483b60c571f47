import { expect, test } from 'vitest';
import { toneOf } from './tone.ts';

const PLAIN = { hasRedText: false, isAnnounced: false, isMessage: false, inForm: false };
const PLACES = {
  page: PLAIN,
  toast: { ...PLAIN, isAnnounced: true, isMessage: true },
  form: { ...PLAIN, isMessage: true, inForm: true },
};

test.each([
  ['Note saved', 'success'],
  ['Could not reach the server', 'error'],
  ['The note was not saved', 'error'],
  ['Nicht gespeichert', 'error'],
  ['3 saved, 1 failed', 'warning'],
  ['You have mail', 'neutral'],
])('an unmarked toast that says "%s" has the tone %s', (words, tone) => {
  expect(toneOf(words, { ...PLACES.toast, marks: '' })).toBe(tone);
});

test.each([
  ['alert-success', 'toast', 'All set', 'success'],
  ['alert-success', 'toast', 'The note was not saved', 'neutral'],
  ['text-success', 'page', 'Online', 'neutral'],
  ['text-success', 'form', 'Looks good', 'neutral'],
  ['text-success', 'form', 'Saved', 'success'],
  ['field-error', 'form', 'Pick a day', 'error'],
  ['alert-danger', 'toast', 'Note deleted', 'warning'],
  ['alert-danger', 'toast', 'Try later', 'error'],
  ['text-danger', 'page', 'Overdue', 'neutral'],
  ['text-danger', 'page', 'Upload failed', 'error'],
  ['warning', 'form', 'Low on space', 'warning'],
  ['warning', 'page', 'Low on space', 'neutral'],
  ['notice', 'page', 'Settings updated', 'success'],
  ['notification', 'page', 'Ada added a comment', 'neutral'],
  ['notification', 'page', 'Build failed', 'neutral'],
])('a .%s in a %s that says "%s" has the tone %s', (marks, place, words, tone) => {
  expect(toneOf(words, { ...PLACES[place], marks })).toBe(tone);
});

test('red text in a form is an error with no class to say so', () => {
  expect(toneOf('Pick a day', { ...PLACES.form, marks: '' })).toBe('neutral');
  expect(toneOf('Pick a day', { ...PLACES.form, marks: '', hasRedText: true })).toBe('error');
});

import { describe, expect, test } from 'vitest';
import type { Check } from '../../shared/recipe/step.ts';
import { Bench, choose, commit, css, fill, named } from './harness.ts';
import { calendarField, GROUPED_FIELD, maskedField } from './widget-pages.ts';

const bench = new Bench();
const SAVE = commit(named('button', 'Save'));
const outcome: Check[] = [{ check: 'request', method: 'POST', path: '/save', carries: ['value'] }];

function serveForm(fields: string) {
  bench.serve(
    `<form onsubmit="save(Object.fromEntries(new FormData(this))); return false">${fields}<button>Save</button></form>`,
  );
}

const type = (value: string) => bench.write([fill(css('input'), 'value'), SAVE], { value }, { outcome });

describe('a date that only a calendar sets', () => {
  test.each([
    ['en', '2030-05-01', '5/1/2030'],
    ['de', '2029-10-31', '31.10.2029'],
    ['ja', '2030-11-02', '2030/11/2'],
  ])('is picked in another month (%s)', async (language, value, due) => {
    serveForm(calendarField(language));
    expect(await type(value)).toMatchObject({ success: true });
    expect(bench.saved()).toEqual([{ due }]);
  });

  test('is refused where the calendar does not offer it', async () => {
    serveForm(calendarField());
    expect(await type('2030-02-03')).toMatchObject({ category: 'invalid_input' });
    expect(bench.saved()).toEqual([]);
  });

  test('is not taken for set when the field shows another day', async () => {
    serveForm(calendarField().replace('due.value = this.dataset.day', 'due.value = this.nextSibling.dataset.day'));
    expect(await type('2030-02-05')).toMatchObject({ category: 'readback_mismatch' });
    expect(bench.saved()).toEqual([]);
  });
});

describe.each(['input', 'keydown'] as const)('a mask that works on %s', (event) => {
  test.each(['2025550113', '+1 202-555-0113'])('takes %s', async (value) => {
    serveForm(maskedField(event));
    expect(await type(value)).toMatchObject({ success: true });
    expect(bench.saved()).toEqual([{ mobile: '+1 (202) 555-0113' }]);
  });

  test('does not pass off a number that it has cut short', async () => {
    serveForm(maskedField(event));
    expect(await type('+44 20 7946 0958')).toMatchObject({ category: 'readback_mismatch' });
    expect(bench.saved()).toEqual([]);
  });
});

test('two options with one label are told apart by their groups', async () => {
  serveForm(GROUPED_FIELD);
  const steps = [choose(css('select'), 'value'), SAVE];
  expect(await bench.write(steps, { value: 'Other' })).toMatchObject({
    category: 'ambiguous_target',
    hint: 'Give one of "Food: Other", "Drinks: Other".',
  });
  await bench.write(steps, { value: 'drinks: other' });
  await bench.write(steps, { value: 'Food: Other' });
  expect(bench.saved()).toEqual([{ category: 'drinks' }, { category: 'food' }]);
});

test('an editor that hands its text to the form after a pause is waited for', async () => {
  serveForm(`<div><input type=hidden name=body value=Old><div contenteditable
    oninput="setTimeout(() => (this.previousSibling.value = this.textContent), 250)">Old</div></div>`);
  const steps = [fill(css('[contenteditable]'), 'value'), SAVE];
  expect(await bench.write(steps, { value: 'New text' }, { outcome })).toMatchObject({ success: true });
  expect(bench.saved()).toEqual([{ body: 'New text' }]);
});

import { expect, test } from 'vitest';
import { wordingOf } from './control.ts';
import { judgeWrite } from './write.ts';

/** A form that posts to its own page, so that only its button tells what it does. */
function judgeButton(label: string) {
  return judgeWrite({
    labels: [wordingOf({ label, tooltip: '', hint: '' })],
    request: { method: 'POST', words: ['entries'] },
    page: 'https://app.test/entries',
  });
}

test.each(['ส่ง', 'भेजें'])('%s sends, though marks stand between its letters', (label) => {
  expect(judgeButton(label)).toEqual({ danger: 'it sends something to other people' });
});

test.each(['நீக்கு', 'ဖျက်ပါ', '撤'])('the unknown word %s is not taken for an icon', (label) => {
  expect(judgeButton(label)).toEqual({ caution: 'Rote does not understand what it does' });
});

test.each(['Save', '+', '✔️'])('%s on such a form is an ordinary write', (label) => {
  expect(judgeButton(label)).toEqual({});
});

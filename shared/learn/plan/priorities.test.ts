import { expect, test } from 'vitest';
import { actsOnOwnRecord, priorityOf } from './priorities.ts';

test.each([
  ['Fulfill order', 'A7', true],
  ['Order state diagram', 'A7', false],
  ['Print label', 'A7', false],
  ['Fulfill order', undefined, false],
])('"%s" on the page of %s changes its state: %s', (label, record, acts) => {
  expect(actsOnOwnRecord({ label, kind: 'button' }, { url: 'https://app.test/sales-orders/7', record })).toBe(acts);
});

test("a record's comments are opened before its other panels", () => {
  const place = { url: 'https://app.test/articles/7', record: 'Autumn' };
  const priority = (label) =>
    priorityOf({ label, tooltip: '', hint: '', kind: 'opener' }, place, { steps: [], values: {} }, true, false);
  expect(priority('Comments')).toBeGreaterThan(priority('Revisions'));
});

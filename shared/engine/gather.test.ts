import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinRows } from './gather.ts';

test('windows over a list, overlapping or not, join to the list', () => {
  const window = fc.record({ back: fc.nat(12), ahead: fc.integer({ min: 1, max: 9 }) });
  fc.assert(
    fc.property(fc.array(window), (windows) => {
      const rowsBetween = (from: number, to: number) =>
        Array.from({ length: to - from }, (_, index) => ({ title: `Row ${from + index}` }));
      let [rows, end] = [rowsBetween(0, 0), 0];
      for (const { back, ahead } of windows) {
        rows = joinRows(rows, rowsBetween(Math.max(0, end - back), end + ahead)) as typeof rows;
        end += ahead;
      }
      expect(rows).toEqual(rowsBetween(0, end));
    }),
    { seed: 7 },
  );
});

test('equal rows within a page are both kept', () => {
  const [plan, other] = [{ title: 'Plan' }, { title: 'Other' }];
  expect(joinRows([plan, other], [plan, plan])).toEqual([plan, other, plan, plan]);
});

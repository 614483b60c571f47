import { expect, test } from 'vitest';
import { isAsShown } from './same-rows.ts';

const DATE = '2026-03-21T09:00:00.000Z';

test.each(['3 days ago', 'Mar 21', '21.03.2026', '3/21/26, 9:00 AM', 'yesterday', '5h'])(
  '%j may be a date laid out',
  (shown) => expect(isAsShown(`Opened ${shown}`, `Opened ${DATE}`)).toBe(true),
);

test.each(['Enabled', '1 variant', '12', 'admin/catalog/products/2'])('%j is no date', (shown) =>
  expect(isAsShown(shown, DATE)).toBe(false),
);

import { expect, test } from 'vitest';
import { asksForNextRows } from './paging.ts';

test.each(['Next', 'Next ›', 'Next page', 'Next 50', 'Older posts', 'Nächste Seite', 'Load more', '加载更多'])(
  '"%s" leads to further rows',
  (text) => {
    expect(asksForNextRows(text)).toBe(true);
  },
);

test.each(['Continue', 'Next month', 'Next: shipping', 'Save and next page', 'Previous page', 'More', ''])(
  '"%s" does not lead to further rows',
  (text) => {
    expect(asksForNextRows(text)).toBe(false);
  },
);

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDay } from './dates.ts';
import { formatHinted, formatShown, readDay, writeDay } from './day-formats.ts';

const SEEDED = { seed: 13, numRuns: 400 };
const date = fc.integer({ min: 0, max: 36_000 }).map((days) => new Date(Date.UTC(2000, 0, 1 + days)));
const dayOf = (each: Date) => parseDay(each.toISOString().slice(0, 10));

test('a day is read back from any format', () => {
  const format = fc
    .tuple(fc.constantFrom('dd mm yyyy', 'mm dd yyyy', 'yyyy mm dd', 'dd mm yy'), fc.constantFrom('.', '/', '-'))
    .map(([parts, gap]) => parts.replaceAll(' ', gap));
  fc.assert(
    fc.property(date, format, (each, layout) => {
      expect(formatHinted(`Due (${layout.toUpperCase()})`)).toBe(layout);
      expect(readDay(writeDay(dayOf(each), layout), layout)).toEqual(dayOf(each));
    }),
    SEEDED,
  );
});

test('a day as a country writes it is read as that day', () => {
  fc.assert(
    fc.property(date, fc.constantFrom('en-US', 'en-GB', 'de', 'fr', 'nl', 'ja', 'sv'), (each, language) => {
      const text = each.toLocaleDateString(language, { timeZone: 'UTC' });
      expect(readDay(text, formatShown(text, language))).toEqual(dayOf(each));
    }),
    SEEDED,
  );
});

test.each([
  ['TT.MM.JJJJ', 'dd.mm.yyyy'],
  ['TT.MM.JJ', 'dd.mm.yy'],
  ['jj/mm/aaaa', 'dd/mm/yyyy'],
  ['gg/mm/aaaa', 'dd/mm/yyyy'],
  ['ДД.ММ.ГГГГ', 'dd.mm.yyyy'],
  ['%m/%d/%Y', 'mm/dd/yyyy'],
  ['m/m/m', undefined],
])('the hint %s', (hint, format) => {
  expect(formatHinted(hint)).toBe(format);
});

test('plain English does not tell day from month', () => {
  expect([formatShown('03/04/2027', 'en'), formatShown('03/24/2027', 'en')]).toEqual([undefined, 'mm/dd/yyyy']);
});

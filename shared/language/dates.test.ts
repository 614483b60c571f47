import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holdsDay, monthNamed, parseDay } from './dates.ts';

const SEEDED = { seed: 3, numRuns: 60 };
const dates = fc.date({ min: new Date('1950-01-01'), max: new Date('2049-12-31'), noInvalidDate: true });
const languages = fc.constantFrom('en', 'de', 'fr', 'pl', 'ru', 'ja', 'zh');
const dayOf = (date: Date) => parseDay(date.toISOString().slice(0, 10));

test("a calendar's heading gives its month", () => {
  fc.assert(
    fc.property(dates, languages, (date, language) => {
      const heading = date.toLocaleDateString(language, { year: 'numeric', month: 'long', timeZone: 'UTC' });
      expect(monthNamed(heading, [language])).toBe(date.getUTCMonth() + 1);
    }),
    SEEDED,
  );
});

test('a day is found in any layout, and the next day is not', () => {
  fc.assert(
    fc.property(dates, languages, fc.constantFrom('short', 'long'), (date, language, dateStyle) => {
      const text = date.toLocaleDateString(language, { dateStyle, timeZone: 'UTC' });
      expect(holdsDay(text, dayOf(date))).toBe(true);
      expect(holdsDay(text, dayOf(new Date(date.getTime() + 86_400_000)))).toBe(false);
    }),
    SEEDED,
  );
});

test.each(['2031-02-29', '2031-13-01', '31-03-14', '14 March'])('%s is no day', (text) => {
  expect(parseDay(text)).toBeUndefined();
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clip } from './limits.ts';

test('clipped text fits, and ends between two characters', () => {
  const characters = fc.array(fc.constantFrom('a', 'é', 'e\u0301', '👩‍👩‍👧', '🇩🇪', 'ש', '𠮷'), { maxLength: 30 });
  fc.assert(
    fc.property(characters, fc.integer({ min: 1, max: 60 }), (parts, length) => {
      const text = parts.join('');
      const clipped = clip(text, length);
      const allowed =
        text.length <= length ? [text] : parts.map((_part, count) => `${parts.slice(0, count).join('')}…`);
      expect(clipped.length).toBeLessThanOrEqual(length);
      expect(allowed).toContain(clipped);
    }),
    { seed: 11, numRuns: 300 },
  );
});

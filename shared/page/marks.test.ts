import { expect, test } from 'vitest';
import { addressTraits } from './marks.ts';

test.each([
  ['/notes/12/archive', ['/notes', '/archive']],
  ['/api/v2?do=close#top', ['/api', '/v0', '/do', '/close', '/top']],
  ['/go?to=%2Fnotes%2Ftrash', ['/go', '/to', '/notes', '/trash']],
  ['/files/9f8e7d6c5b/share', ['/files', '/share']],
  [`/notes/${'x'.repeat(33)}`, ['/notes']],
  [null, []],
])('the address %s marks a control by %j', (address, traits) => {
  expect(addressTraits(address)).toEqual(traits);
});

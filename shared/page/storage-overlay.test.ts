import { expect, test } from 'vitest';
import { asWritten } from './storage-overlay.ts';

test.each([
  ['rote:local:space:auth:token', '=abc', 'auth:token', 'abc'],
  ['rote:local:space:removed', '', 'removed', ''],
  ['app:a:b:token', '=abc', 'app:a:b:token', '=abc'],
])('the entry %s with "%s" was written as %s with "%s"', (key, value, ...written) => {
  expect(asWritten([key, value])).toEqual(written);
});

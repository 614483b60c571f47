import { expect, test } from 'vitest';
import { appAt } from '../recipe/app.ts';
import { isOwnOrigin } from './origins.ts';

test.each([
  ['https://app.example.com', 'https://api.example.com', true],
  ['http://127.0.0.1:3000', 'http://127.0.0.1:4000', true],
  ['https://app.example.com', 'http://app.example.com', false],
  ['https://app.example.com', 'https://example.com.example.org', false],
  ['https://ada.github.io', 'https://bob.github.io', false],
  ['http://10.0.0.1', 'http://10.0.0.2', false],
])('an app at %s may ask %s: %s', (url, origin, isOwn) => expect(isOwnOrigin(appAt(url), origin)).toBe(isOwn));

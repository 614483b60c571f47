import { expect, test } from 'vitest';
import { isMarkedSecret } from './semantics.ts';

const field = (markup) => ({ type: 'text', autocomplete: '', name: '', id: '', ...markup });

test.each([
  { type: 'password' },
  { autocomplete: 'current-password' },
  { autocomplete: 'cc-number' },
  { autocomplete: 'one-time-code' },
  { name: 'user[passwd]' },
  { name: 'client_secret' },
  { id: 'apiKey' },
  { name: 'card_no' },
  { name: 'cvc' },
  { name: 'access_token' },
  { name: 'stage_token' },
])('a field with %j is secret', (markup) => {
  expect(isMarkedSecret(field(markup), false)).toBe(true);
});

test.each([
  { name: 'title' },
  { autocomplete: 'email' },
  { name: 'passenger' },
  { id: 'token-input' },
  { name: 'tag_tokens' },
])('a field with %j is not secret', (markup) => {
  expect(isMarkedSecret(field(markup), false)).toBe(false);
});

test('suggestions make tokens mean chips, but leave a password secret', () => {
  expect(isMarkedSecret(field({ name: 'tokens' }), true)).toBe(false);
  expect(isMarkedSecret(field({ name: 'password' }), true)).toBe(true);
});

import { expect, test } from 'vitest';
import { isOtherAccount, nameOfAccount } from './account.ts';

const signedIn = (name: string) => ({ 'beside logout en': 'Settings', 'menu en': 'My account', 'user-login': name });

test('the surest place decides, in whatever order the places come', () => {
  expect(isOtherAccount(signedIn('bob'), signedIn('ada'))).toBe(true);
  expect(isOtherAccount({ ...signedIn('ada'), 'beside logout en': '3 alerts' }, signedIn('ada'))).toBe(false);
  expect(nameOfAccount(signedIn('ada'))).toBe('ada');
});

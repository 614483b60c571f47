import { expect, test } from 'vitest';
import { isLoginAddress } from './login.ts';

test.each(['/login', '/users/sign_in', '/admin-login.php', '/#/signin?next=1', '/sessions/new', '/auth/'])(
  '%s is where one logs in',
  (text) => {
    expect(isLoginAddress(new URL(text, 'https://app.test'))).toBe(true);
  },
);

test.each(['/', '/authors', '/blogin', '/login-history', '/notes?from=/login'])(
  '%s is not where one logs in',
  (text) => {
    expect(isLoginAddress(new URL(text, 'https://app.test'))).toBe(false);
  },
);

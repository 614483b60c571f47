import { wordsOf } from './words.ts';

/** Words in the name of a storage key, a cookie or a field that holds part of a login. */
const LOGIN_WORD =
  /^(\w*tokens?|jwt|bearer|o?auth\d?|authentication|authorization|oidc|credentials?|sid|sessionid|expires|expiry|expiration)$/;
const JWT = /eyJ[\w-]{8,}\.[\w-]{8,}\./;

export function isLoginName(name: string): boolean {
  return wordsOf(name).some((word) => LOGIN_WORD.test(word));
}

export function isLoginEntry(key: string, value: string): boolean {
  return isLoginName(key) || JWT.test(value) || /token\\?"\s*:/i.test(value);
}

/** An older app may use an encoding other than UTF-8. The browser then sends its forms and link queries in that one. */

export function charsetOf(field: Element): string {
  const [accepted] = (field as HTMLInputElement).form?.acceptCharset.split(/[\s,]+/) ?? [];
  return /^utf-?8$/i.test(accepted ?? '') ? 'UTF-8' : document.characterSet;
}

/** A query as a link on this page would send it. */
export function encodeQuery(query: string): string {
  const pairs = [...new URLSearchParams(query)].map((pair) =>
    pair.map((part) => part.replace(/[ -~]+/g, encodeURIComponent)).join('='),
  );
  return Object.assign(document.createElement('a'), { href: `/?${pairs.join('&')}` }).search;
}

/** The browser would send a character that the encoding lacks as `&#8364;`, and the app would store that. */
export function canSend(field: Element, text: string): boolean {
  const isSentByBrowser = (field as HTMLInputElement).form?.matches('[action], [method]');
  if (!isSentByBrowser || /^utf-?8$/i.test(charsetOf(field))) return true;
  return !encodeQuery(new URLSearchParams({ text: text.replace(/[ -~]/g, '') }).toString()).includes('%26%23');
}

export function isUtf8(): boolean {
  return document.characterSet === 'UTF-8';
}

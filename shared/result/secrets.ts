export const HIDDEN = '(hidden)';
const SECRET_IN_URL = /([?&#](?:[\w-]*(?:token|password|passwd|secret|signature)|api_?key|sessionid|sid)=)[^&#\s"]+/gi;
/** Shorter ones, such as a card's three digits, would also match inside ids and status codes. */
const WHOLE_WORD_BELOW = 5;
/** Rote's own words, which callers compare. */
const FIXED_FIELDS = new Set(['category']);

/** The result without what was typed into secret fields, which an app may echo, and without tokens in its addresses. */
export function withoutSecrets<Data extends object>(result: Data, secrets: Iterable<string>): Data {
  const spellings = [...secrets]
    .filter(Boolean)
    .flatMap((secret) => [
      secret,
      encodeURIComponent(secret.toWellFormed()),
      new URLSearchParams({ '': secret }).toString().slice(1),
    ]);
  const hide = (text: string, secret: string): string =>
    secret.length < WHOLE_WORD_BELOW
      ? text.replace(/[\p{L}\p{N}]+/gu, (word) => (word === secret ? HIDDEN : word))
      : text.replaceAll(secret, HIDDEN);
  const scrub = (value: unknown, key = ''): unknown => {
    if (typeof value === 'string' && !FIXED_FIELDS.has(key)) {
      return spellings.reduce(hide, /^(url|error)$/.test(key) ? value.replace(SECRET_IN_URL, `$1${HIDDEN}`) : value);
    }
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => scrub(item));
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, scrub(inner, name)]));
  };
  return scrub(result) as Data;
}

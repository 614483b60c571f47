import { wordSet, wordsOf } from './words.ts';

/** What the names in a query or a body are for. Apps spell them in English, whatever their interface's language. */

export const ID: RegExp = /^(\d+|[\da-f-]{16,})$/i;
export const OPERATION_KEY: RegExp = /^(_?action|_?method|op|operation|cmd|command|do|task|act|intent)$/i;
export const FORGERY_TOKEN: RegExp = /csrf|xsrf|nonce|sesskey|authenticity|^_?(sec)?tok(en)?$/i;
/** These say which page to show, or how, and set nothing. */
export const PRESENTATION_KEY: RegExp =
  /^(_|t|v|ts|format|lang|locale|view|tab|route|controller|action|module|option|type|callback|expand|embed)$/i;

/** Names in a request for rows. Such a request says which rows it wants, and holds no content. */
const QUERY_WORDS = wordSet(`
  q query search term keyword keywords filter filters where page pagination offset skip cursor start limit size take per
  count length sort sorting order by direction dir asc desc columns fields include draw from to after before
  csrf xsrf csrfmiddlewaretoken authenticity token num number index no current`);

/** Names by which an address narrows, sorts or pages a list. None is also a verb that could take a record's number. */
const NARROWING_WORDS = wordSet(`
  q query search term keyword keywords filter filters p page paged offset cursor limit size per sort sorting sortby
  o order orderby by direction dir fields include status state type kind category cat tag tags label labels author owner
  assignee priority year month date period view tab scope exact`);

export function isIdKey(key: string): boolean {
  return /(^|_)ids?(\[\])?$|Ids?$|[a-z]IDs?$|^(post|item|pk|uid|uuid)$/.test(key);
}

export function isQueryKey(key: string): boolean {
  return wordsOf(key.replace(/\[.*/, '')).every((word) => QUERY_WORDS.has(word));
}

/** The last word decides, as in `post_status`. */
export function isNarrowingKey(key: string): boolean {
  return NARROWING_WORDS.has(wordsOf(key.replace(/\[.*/, '')).at(-1) ?? '');
}

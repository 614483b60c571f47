import { isRecord, wordSet, wordsOf } from './words.ts';

/**
 * `session` keeps the person signed in, such as a token refresh, and changes none of their data.
 * `telemetry` reports on the visit: it is held in rehearsal, but is never a tool's write.
 */
export type RequestKind = 'read' | 'write' | 'session' | 'telemetry';

/** One of these anywhere in an operation's name outweighs any reading word, as in `getOrCreate` or `search/save`. */
const WRITING_WORDS = wordSet(`
  create add new insert save saved store put set update upsert edit modify change patch write rename move copy clone
  delete del remove destroy drop purge clear reset restore trash truncate wipe discard erase
  submit send post publish unpublish upload import merge replace apply commit execute exec run trigger deploy
  toggle mark unmark archive unarchive star unstar pin unpin like vote follow unfollow assign unassign
  approve reject accept cancel close reopen enable disable lock unlock revoke invite pay order checkout book
  reindex rebuild regenerate generate increment reorder dismiss claim pop take consume ack logout signout`);

/** Verbs that only read, at either end of a name. */
const READING_VERBS = wordSet(`
  get fetch find search msearch mget query lookup load retrieve describe count counts aggregate browse
  autocomplete typeahead suggest preview render exists negotiate paginate`);

/** Also nouns, so that a POST to `/list` may make one. In a procedure's name they are verbs. */
const READING_NOUNS = wordSet('list filter read view show info stats status results suggestions');

/** Nouns that a reading verb may take as its object: `getPost`, `find_order`. */
const ALSO_NOUNS = wordSet('post order book store commit run change new saved import archive');

/** Verbs that a page also uses for having a query or a report run. */
const ALSO_READING = wordSet('run exec execute submit send generate apply trigger');

const RENEWAL =
  /^(refresh|renew)( (access|auth|user|jwt))? (tokens?|session|jwt|auth)$|^(token|session|auth) (refresh|renew)$/;

const ASIDE = /\b(heart ?beat|keep ?alive|ping|presence|auto ?sav(?:e|ing)|draft|(?:long ?)?poll|typing|tick)\b/;

/** The word by which a name says that the page sends this by itself, beside what a person does. */
export function asideIn(name: string): string | undefined {
  return ASIDE.exec(wordsOf(name).join(' '))?.[1];
}

export function hasWritingWord(words: string[]): boolean {
  return words.some((word) => WRITING_WORDS.has(word));
}

/** Whether the words leave no room for a read. */
export function plainlyWrites(words: string[]): boolean {
  return hasWritingWord(words.filter((word) => !ALSO_NOUNS.has(word) && !ALSO_READING.has(word)));
}

function isRenewalName(name: string): boolean {
  return RENEWAL.test(wordsOf(name).join(' '));
}

/** What a name such as `getUser`, `issues.list` or `web_search_read` says of its operation. */
export function readingOf(name: string): 'verb' | 'noun' | undefined {
  const words = wordsOf(name);
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const isReadingWord = (word: string): boolean => READING_VERBS.has(word) || READING_NOUNS.has(word);
  const mayHaveObject = READING_VERBS.has(first) && !words.some((word) => word === 'and' || word === 'or');
  if (hasWritingWord(mayHaveObject ? words.filter((word) => !ALSO_NOUNS.has(word)) : words)) return undefined;
  if (READING_VERBS.has(first) || READING_VERBS.has(last) || words.includes('search')) return 'verb';
  if (last === 'check' && /^(health|sanity|version)$/.test(words.at(-2) ?? '')) return 'verb';
  // `message.read` as often marks one read as it reads one.
  if (last === 'read' && words.length > 1) return undefined;
  return isReadingWord(first) || isReadingWord(last) ? 'noun' : undefined;
}

/** For a remote procedure, whose name is all there is to go by. A namespace such as `post.` says nothing. */
export function classifyProcedure(name: string): RequestKind {
  if (isRenewalName(name)) return 'session';
  const own = name.split(/[./:]/).at(-1) ?? '';
  return readingOf(name) || (readingOf(own) && own !== 'read' && !/status$/i.test(own)) ? 'read' : 'write';
}

export function isGraphQlDocument(query: unknown): query is string {
  return (
    typeof query === 'string' &&
    /^\s*(#.*\s*)*(\{\s*[\w.#]|(query|mutation|subscription|fragment)\b[^{]*\{)/.test(query)
  );
}

/** Undefined when the message is not GraphQL. */
export function classifyGraphQl(message: unknown): RequestKind | undefined {
  if (!isRecord(message)) return undefined;
  const { query, operationName } = message;
  if (isGraphQlDocument(query)) {
    const field = mutationField(query);
    if (field === undefined) return 'read';
    return isRenewalName(field) ? 'session' : 'write';
  }
  // A persisted query has only its name.
  if (typeof operationName !== 'string' || query) return undefined;
  return /mutation/i.test(operationName)
    ? 'write'
    : /Query$/.test(operationName) && !hasWritingWord(wordsOf(operationName).slice(0, 1))
      ? 'read'
      : classifyProcedure(operationName);
}

/** The first field of the document's mutation, or undefined when it has none. */
export function mutationField(query: string): string | undefined {
  const bare = query.replace(/"""[\s\S]*?"""|"(?:[^"\\]|\\.)*"|#.*/g, '');
  const start = /(?:^|\})[\s,]*mutation\b/.exec(bare);
  if (!start) return undefined;
  return /\{\s*(\w+)/.exec(bare.slice(start.index + start[0].length).replace(/\([^()]*\)/, ''))?.[1] ?? '';
}

/** A batch is as harmful as its worst member. */
export function worstOf(kinds: RequestKind[]): RequestKind {
  return (['write', 'telemetry', 'session', 'read'] as const).find((kind) => kinds.includes(kind)) ?? 'write';
}

import MiniSearch from 'minisearch';
import pluralize from 'pluralize';
import { type Action, actionOf } from '../../shared/language/actions.ts';
import { segmentWords, wordsOf } from '../../shared/language/words.ts';
import type { App } from '../../shared/recipe/app.ts';
import type { ListedTool } from '../store/store.ts';

/** The texts by which a tool, or a gap, is found. */
interface Entry {
  id: number;
  name: string;
  app: string;
  about?: string;
}

const BOOST = { name: 3, app: 2 };
const FILLERS = new Set('a an the in on of to for my me it its and or with from by at is that this'.split(' '));
/** The other actions each stand for verbs that differ, as `run` does for install and restart. */
const PLAIN_ACTIONS: Action[] = ['create', 'edit', 'delete', 'search', 'logout'];
/** Verbs as tools are named, with what people say for them. `actionOf` knows more, in other languages too. */
const VERBS: Record<string, string[]> = {
  get: ['read', 'open', 'view', 'show', 'fetch', 'detail'],
  list: ['show', 'all', 'browse', 'recent'],
  search: ['look', 'filter'],
  create: ['make', 'write', 'upload'],
  update: ['edit', 'set', 'rename'],
};

function termsOf(word: string): string[] {
  if (FILLERS.has(word)) return [];
  const own = [pluralize.singular(word), ...PLAIN_ACTIONS.filter((action) => action === actionOf(word))];
  const verbs = Object.keys(VERBS).filter((verb) => own.some((term) => VERBS[verb]?.includes(term)));
  return [...new Set([...own, ...verbs])];
}

/** Best first. `fields` holds, for each word that fits, the fields that it was found in. */
function ranked<Item>(
  query: string,
  items: Item[],
  textsOf: (item: Item) => Omit<Entry, 'id'>,
): { item: Item; fields: string[][] }[] {
  const index = new MiniSearch<Entry>({
    fields: ['name', 'app', 'about'],
    tokenize: (text: string): string[] => segmentWords(text).flatMap(wordsOf),
    processTerm: (word: string): string => pluralize.singular(word),
  });
  index.addAll(items.map((item, id) => ({ id, ...textsOf(item) })));
  const hits = index.search(query, {
    boost: BOOST,
    processTerm: termsOf,
    prefix: (term) => term.length > 3,
    fuzzy: (term) => (term.length > 5 ? 1 : false),
  });
  return hits.map(({ id, match }) => ({ item: items[id] as Item, fields: Object.values(match) }));
}

function wordsFor({ name, displayName }: App): string {
  return `${name} ${displayName}`;
}

/** Best first. */
export function fittingTools(query: string, tools: ListedTool[]): ListedTool[] {
  return ranked(query, tools, ({ app, recipe: { name, description, parameters, intent } }) => ({
    name,
    app: wordsFor(app),
    about: [
      intent.effect,
      description,
      ...Object.entries(parameters.properties).flatMap(([key, each]) => [key, ...(each.enum ?? [])]),
    ].join(' '),
  })).map(({ item }) => item);
}

/** A gap such as "delete note" fits only where both its verb and its noun are asked for. */
export function fittingGap<Gap extends { app: App; missing: string }>(query: string, gaps: Gap[]): Gap | undefined {
  const hits = ranked(query, gaps, ({ app, missing }) => ({ name: missing, app: wordsFor(app) }));
  return hits.find(({ fields }) => fields.filter((each) => each.includes('name')).length > 1)?.item;
}

import { fold, segmentWords } from '../language/words.ts';
import type { ScannedList } from '../page/scan/page-map.ts';
import { resourceOf } from '../recipe/address.ts';
import { leavesOf } from '../requests/bodies.ts';
import { isRecord } from '../requests/words.ts';
import type { Exchange } from '../trace/trace.ts';
import { asKind, CLUE_WEIGHTS, type Clue, NOUN, nounWords } from './nouns.ts';

/** The fetched records behind the rows of a list. */
export interface Join {
  /** What the traffic calls them. */
  clue?: Clue;
  /** The path of their id. */
  id?: string;
  /** The path of each column's value. */
  columns: Record<string, string>;
}

const JOIN = {
  /** A page may draw rows of its own among the records, such as a parent folder. */
  share: 0.5,
  /** A trace keeps only some records of an array, so this many matches are enough in a list of any length. */
  enough: 6,
};
/** Words that wrap or fetch records without naming their type. */
const HOLDERS =
  /^(contents?|nodes?|edges?|records?|hits?|entry|entries|values?|objects?|source|payload|response|body|docs|sidebar|summary|panel|widget|get|fetch|load|read|call|web|graphql|gql|rpc|jsonrpc|ajax)$/;
/**
 * Path segments that name no type: an id, a version, a script or a file. A type's name may have dots too:
 * `shop.product`, `shop::order.line`.
 */
const NO_TYPE = /\d|^[^:]*\.(?!json$)\w{1,4}$/;
const NAME_PATH = /(id|name|slug|key|title)$/i;
const ID_PATH = /(^|\.)_?(id|uuid|pk)$/i;

type Leaves = [path: string, text: string][];

/** Every array and object in an answer, with the keys that lead to it. */
function partsOf(data: unknown, keys: string[] = []): { part: object; keys: string[] }[] {
  if (typeof data !== 'object' || data === null) return [];
  const inner = Object.entries(data).flatMap(([key, value]) =>
    partsOf(value, Array.isArray(data) ? keys : [...keys, key]),
  );
  return [{ part: data, keys }, ...inner];
}

/** A record's own type, else the key that holds it, else the request's name for it. */
export function trafficClue(
  { operation = '', url, typed }: Exchange,
  keys: string[] = [],
  record?: unknown,
): Clue | undefined {
  const leaves = leavesOf(record);
  const own = leaves.find(([path]) => /^(node\.)?__typename$/.test(path))?.[1];
  // A record's own name in the address says nothing of its kind, and nor does a word that was typed.
  const isData = (part: string, index: number, all: string[]): boolean =>
    leaves.some(([path, value]) => value === part && NAME_PATH.test(path)) ||
    (index === all.length - 1 && typed.some(({ path }) => path === '') && !url.includes('?'));
  const segments = URL.canParse(url)
    ? resourceOf(url).filter((part, index, all) => !NO_TYPE.test(part) && !isData(part, index, all))
    : [];
  const text = [String(own ?? ''), ...keys.toReversed(), operation, ...segments.slice(-2).reverse().map(asKind)]
    .map((name) =>
      nounWords(name.replace(/[.:]+/g, ' '))
        .filter((word) => !HOLDERS.test(word))
        .slice(-NOUN.words)
        .join(' '),
    )
    .find(Boolean);
  return text ? { text, weight: CLUE_WEIGHTS.traffic } : undefined;
}

/** Whether a record has a row's name: as one value, or put together from several, as a first and a last name are. */
function isNamed(leaves: Leaves, name: string): boolean {
  if (leaves.some(([, text]) => text === name)) return true;
  const parts = leaves.filter(([, text]) => text && name.includes(text)).flatMap(([, text]) => segmentWords(text));
  const words = segmentWords(name);
  return words.length > 1 && words.every((word) => parts.includes(word));
}

/** Finds the array that a list was drawn from: the one with the most of its rows, each once, and then of its columns. */
export function joinRows({ list, rows }: Pick<ScannedList, 'list' | 'rows'>, exchanges: Exchange[]): Join | undefined {
  const joins = exchanges.flatMap((exchange) =>
    partsOf(exchange.answer).flatMap(({ part, keys }) => {
      const records = Array.isArray(part) ? part.filter(isRecord) : [];
      const all = records.map((record): Leaves => leavesOf(record).map(([path, leaf]) => [path, fold(String(leaf))]));
      // One record that holds every row's name is their parent.
      const pairs = all.flatMap((leaves) => {
        const named = rows.filter((row) => isNamed(leaves, fold(String(row[list.key]))));
        return named.length === 1 || new Set(named.map((row) => row[list.key])).size === 1
          ? named.slice(0, 1).map((row) => ({ row, leaves }))
          : [];
      });
      const count = new Set(pairs.map(({ row }) => row)).size;
      if (count === 0 || count < Math.min(JOIN.enough, rows.length * JOIN.share)) return [];
      const paths = (pairs[0]?.leaves ?? [])
        .map(([path]) => path)
        .sort((first, second) => first.length - second.length);
      const columns = list.fields.flatMap(({ name }) => {
        const holds = (path: string): boolean =>
          pairs.every(({ row, leaves }) =>
            leaves.some(([at, text]) => at === path && text === fold(String(row[name]))),
          );
        const path = paths.find(holds);
        return path ? [[name, path]] : [];
      });
      const join = {
        clue: trafficClue(exchange, keys, records[0]),
        id: paths.find((path) => ID_PATH.test(path)),
        columns: Object.fromEntries(columns),
      };
      return { join, count, width: columns.length, repeats: pairs.length - count };
    }),
  );
  return joins.sort(
    (first, second) => second.count - first.count || first.repeats - second.repeats || second.width - first.width,
  )[0]?.join;
}

/** What the traffic calls the record that a page asked for by its id, and got. */
export function fetchedRecord(id: string, exchanges: Exchange[]): Clue | undefined {
  const asking = exchanges.filter(
    ({ url, sent, answer }) =>
      answer &&
      (resourceOf(url).at(-1) === id ||
        Object.entries(sent).some(([path, value]) => ID_PATH.test(path) && String(value) === id)),
  );
  const clues = asking.flatMap((exchange) => {
    const found = partsOf(exchange.answer).find(({ part }) =>
      Object.entries(part).some(([key, value]) => ID_PATH.test(key) && String(value) === id),
    );
    return (found && trafficClue(exchange, found.keys, found.part)) ?? [];
  });
  return clues[0];
}

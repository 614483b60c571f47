import { dataIn } from '../direct/answer-data.ts';
import { isEmpty, isSame, nameAt, nodesOf, valueAt } from '../direct/data.ts';
import type { Listing, Path, Plain } from '../recipe/direct-route.ts';
import { wordsOf } from '../requests/words.ts';
import type { Observation, Seen } from './observe.ts';
import { leavesIn, likeness } from './sources.ts';

/** How a JSON list says that it ends, and how the page asked for its next part. */

/** One answer that lists the records, and the reads that followed it. */
export interface Listed {
  first: Seen;
  later: Seen[];
  /** How many rows the page counted, and one more if it did not come to their end. */
  leastRows: number;
}

const TOTAL =
  /^(total|total (count|items|records|results|rows|entries|elements|size)|count|filter count|records filtered|num found)$/;
const SIZE = /^(limit|take|first|size|page size|per page|length|rows|max results)$/;
const TELLS_OF_MORE = /next|more|last|pages|page_?count|cursor|truncat|remain|continu/i;

function isNamed(pattern: RegExp, path: Path): boolean {
  return pattern.test(wordsOf(nameAt(path)).join(' '));
}

export function listedBy(first: Seen, { reads, result }: Observation): Listed {
  const leastRows = Number(result.total ?? 0) + (result.total_is_minimum ? 1 : 0);
  return { first, later: reads.slice(reads.indexOf(first) + 1), leastRows };
}

export function listingOf(records: Path, listed: Listed[]): Listing {
  const answers = listed.map(({ first }) => dataIn(first.answer));
  const members = answers.map((data) => [valueAt(data, records)].flat());
  const counts = members.map(({ length }) => length);
  const sequels = listed.map((each) => sequelOf(records, each));
  const paged = sequels.findIndex(Boolean);
  const asked = listed
    .flatMap(({ first }) => leavesIn(first.message))
    .find(([path, value]) => isNamed(SIZE, path) && Number(value) > 1);
  const size = paged >= 0 ? counts[paged] : (cutAt(members, listed) ?? (asked && Number(asked[1])));
  const isShort = (index: number): boolean => !sequels[index] && counts[index] !== size;
  const envelope = nodesOf(answers[0], 0).filter(([path]) => path.length > 0 && !isSame(path, records));
  const counting =
    (path: Path) =>
    (data: unknown, index: number): boolean => {
      const [value, count = 0] = [valueAt(data, path), counts[index]];
      return (
        typeof value === 'number' &&
        (sequels[index] ? value > count : isShort(index) ? value === count : value >= count)
      );
    };
  const totals = envelope
    .filter(([path]) => isNamed(TOTAL, path) && answers.every(counting(path)))
    .map(([path]) => path);
  // Where all rows fit in one part, a count of those that were sent looks like a total, and so does one that ignores a search.
  const total =
    paged >= 0 || totals.length === 1 ? totals.find((path) => paged >= 0 || /total/i.test(nameAt(path))) : undefined;
  const ended = answers.find((_data, index) => isShort(index));
  const ends = nodesOf(ended, 0).flatMap(([path, value]): [Path, Plain][] =>
    paged < 0 && TELLS_OF_MORE.test(nameAt(path)) && (isEmpty(value) || typeof value === 'boolean' || value === 1)
      ? [[path, (value ?? null) as Plain]]
      : [],
  );
  return {
    records,
    longest: Math.max(0, ...counts.filter((_count, index) => isShort(index))),
    ...(total && { total }),
    ...(size && { size }),
    ...(!total && ends.length > 0 && { ends }),
    ...(paged >= 0 && { next: sequels[paged] }),
  };
}

/**
 * The length of an answer that was not the whole list, though no next part was heard, as when that request failed. A
 * run that stopped at its limit may only have doubted the end, so another that came to it with the same records counts.
 */
function cutAt(members: unknown[][], listed: Listed[]): number | undefined {
  const whole = members.filter(({ length }, index) => (listed[index]?.leastRows ?? 0) <= length);
  return members.find((each) => each.length > 0 && !whole.some((other) => isSame(each, other)))?.length;
}

/** The next read of the same kind that brought other records, by the one value in which it differs. */
function sequelOf(records: Path, { first, later }: Listed): Listing['next'] {
  const data = dataIn(first.answer);
  const members = [valueAt(data, records)].flat();
  for (const seen of later.filter((other) => likeness(first, other) >= 0)) {
    const [changed, ...others] = leavesIn(seen.message).filter(
      ([path, value]) =>
        path[0] !== 'header' && value !== valueAt(first.message, path) && !/\d{13}/.test(String(value)),
    );
    const further = valueAt(dataIn(seen.answer), records);
    if (!changed || others.length > 0 || !Array.isArray(further) || isSame(further[0], members[0])) continue;
    const [at, value] = changed;
    const [second, step] = [
      Number(value),
      Number(value) - Number(valueAt(first.message, at) ?? (Number(value) === members.length ? 0 : Number(value) - 1)),
    ];
    const isCounted = (step === 1 && second <= 2) || (step === members.length && second <= step + 1);
    const isKey = /after|cursor|since|before|token/i.test(nameAt(at));
    if (isCounted && !isKey) return { at, second, step };
    const places = [...nodesOf(data, 0), ...nodesOf(members.at(-1), 0, [...records, members.length - 1])];
    const [cursor] = places.find(([, each]) => isSame(each, value)) ?? [];
    if (cursor) return { at, cursor };
  }
  return undefined;
}

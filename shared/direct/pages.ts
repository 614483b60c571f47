import type { Answered, Outgoing } from '../page/direct.inject.ts';
import type { Row } from '../page/rows.ts';
import type { Entry, Listing, Plain, Read } from '../recipe/direct-route.ts';
import type { List } from '../recipe/target.ts';
import { dataIn } from './answer-data.ts';
import { agrees, isEmpty, valueAt } from './data.ts';
import { Detour, Misfit } from './detour.ts';
import { pageAt } from './message.ts';
import type { Passage } from './passage.ts';
import { buildRequest } from './requests.ts';

/**
 * One part of a list. A call that needs a further part goes through the page if the route does not know how to ask for
 * it.
 */

export interface ListPart<Member> {
  members: Member[];
  /** The page has these too, past the limit. */
  unread: number;
  isLast: boolean;
  request: Outgoing;
  /** The whole answer, where that is JSON. */
  data?: unknown;
}

/** Whether a list's length is a usual page size, at which a server may have cut it without saying so. */
function mayBeCut(count: number, { longest = 0 }: Listing): boolean {
  return count > longest && count >= 10 && (count % 5 === 0 || count % 8 === 0 || count === 12);
}

export function dataOf({ body }: Answered): unknown {
  const data = dataIn(body);
  if (data === undefined) throw new Misfit('The answer is not JSON.');
  return data;
}

/** A member that comes again, or a count that has changed, shows that rows have moved between two parts. */
function assertUnmoved(members: unknown[], previous: unknown[], totals: unknown[]): void {
  const known = new Set(previous.map((member) => JSON.stringify(member)));
  if (members.some((member) => known.has(JSON.stringify(member))) || new Set(totals).size > 1)
    throw new Detour('The list changed while its parts were read.');
}

export async function* recordParts(passage: Passage, read: Read): AsyncGenerator<ListPart<unknown>> {
  const { listing = {} } = read;
  let [seen, previous, totals] = [0, [] as unknown[], [] as unknown[]];
  let further: Entry[] = [];
  for (let index = 0; ; index += 1) {
    const request = await buildRequest(passage, read.request, further);
    const answer = await passage.line.read(request);
    const data = dataOf(answer);
    const members = valueAt(data, listing.records ?? []);
    const total = listing.total && valueAt(data, listing.total);
    if (!Array.isArray(members) || (listing.total && typeof total !== 'number'))
      throw new Misfit('The answer has no such list.');
    totals = [...totals.slice(0, 1), total];
    assertUnmoved(members, previous, totals);
    seen += members.length;
    const isLast = isLastPart(listing, answer, data, members.length, seen);
    yield { members, unread: 0, isLast, request, data };
    if (isLast) return;
    further = [entryForNext(listing, data, members.length, index)];
    previous = members;
  }
}

function isLastPart(listing: Listing, { headers }: Answered, data: unknown, count: number, seen: number): boolean {
  const { total, size, next, ends = [] } = listing;
  if (total) return seen === valueAt(data, total);
  if (headers['x-total-count']) return seen === Number(headers['x-total-count']);
  if (count === 0 && seen > 0) return true;
  if (/rel="?next/.test(headers.link ?? '') || ends.some(([path, value]) => !agrees(valueAt(data, path), value)))
    return false;
  if (next && 'cursor' in next && isEmpty(valueAt(data, next.cursor))) return true;
  // Where a first part is short, the server may have lowered its limit.
  return count < (size ?? Number.POSITIVE_INFINITY) && !(seen === count && mayBeCut(count, listing));
}

function entryForNext({ next, size }: Listing, data: unknown, count: number, index: number): Entry {
  if (!next) throw new Misfit('How the app asks for further rows was not seen.');
  const value = 'cursor' in next ? valueAt(data, next.cursor) : next.second + index * next.step;
  if (count !== size || isEmpty(value)) throw new Detour('The list does not go on as it did.');
  return { at: next.at, parts: [{ fixed: value as Plain }] };
}

export async function* rowParts(passage: Passage, read: Read, list: List, most: number): AsyncGenerator<ListPart<Row>> {
  const { listing = {} } = read;
  let request = await buildRequest(passage, read.request);
  let [seen, previous, totals] = [0, [] as Row[], [] as unknown[]];
  for (;;) {
    await passage.line.read(request, true);
    const { rows, unread, isEmpty, goesOn, isPastStart, next, stated } = await passage.light.page.listShown(
      list,
      most,
      seen,
    );
    if (rows.length === 0 && (!isEmpty || seen > 0)) throw new Misfit('The page shows no such list.');
    if (isPastStart) throw new Detour('The list starts on another page.');
    totals = [...totals.slice(0, 1), stated];
    assertUnmoved(rows, previous, totals);
    const count = rows.length + unread;
    // A script may add further rows as the page is scrolled.
    const isLast =
      !goesOn && (seen > 0 || listing.size !== undefined || stated !== undefined || !mayBeCut(count, listing));
    seen += count;
    yield { members: rows, unread, isLast, request };
    if (isLast) return;
    if (!next || new URL(next).origin !== new URL(request.url).origin || unread > 0)
      throw new Detour('No link leads to further rows.');
    request = pageAt(next);
    previous = rows;
  }
}

import { fold, tidy } from '../language/words.ts';
import type { DirectRoute, Read, Spot } from '../recipe/direct-route.ts';
import { agrees, valueAt } from './data.ts';
import { Detour, Misfit } from './detour.ts';
import { dataOf, type ListPart, recordParts, rowParts } from './pages.ts';
import { valueOfPart } from './parts.ts';
import { namedRow, type Passage } from './passage.ts';
import { buildRequest } from './requests.ts';

/** The reads that come before a route's last request, and give it its values. */

const MOST_ROWS = 2000;

interface Match {
  member: unknown;
  name: string;
  part: ListPart<unknown>;
}

export async function takeRead(passage: Passage, read: Read): Promise<void> {
  const { isPage, row, gives = {} } = read;
  const spots = Object.values(gives);
  const match = row && (await theRow(passage, read));
  const answer = match ? undefined : await passage.line.read(await buildRequest(passage, read.request), isPage);
  const data = answer && !isPage ? dataOf(answer) : match?.part.data;
  const inData = (spot: Spot): unknown =>
    'path' in spot ? valueAt(spot.inRow ? match?.member : data, spot.path) : undefined;
  const values =
    isPage && spots.length > 0 ? await passage.light.page.valuesAt(spots, row && namedRow(passage)) : spots.map(inData);
  for (const [index, name] of Object.keys(gives).entries())
    passage.found.set(name, values[index] ?? (isPage ? undefined : values[index]));
}

/** The members of the whole list that could be meant, in whatever letter case, and the part that was read last. */
export async function rowsNamed(passage: Passage, read: Read): Promise<{ matches: Match[]; last?: ListPart<unknown> }> {
  const named = namedRow(passage);
  if (!named) throw new Misfit('The tool names no row.');
  const key = read.row?.key ?? [named.list.key];
  const matches: Match[] = [];
  let [seen, last]: [number, ListPart<unknown>?] = [0];
  for await (const part of read.isPage ? rowParts(passage, read, named.list, MOST_ROWS) : recordParts(passage, read)) {
    seen += part.members.length + part.unread;
    if (seen > MOST_ROWS) throw new Detour('The list is too long to search.');
    const names = part.members.map((member) => valueAt(member, key));
    if (names.length > 0 && names.every((name) => name === undefined)) throw new Misfit('The rows have no names.');
    for (const [index, name] of names.map((each) => tidy(String(each ?? ''))).entries())
      if (fold(name) === fold(named.key)) matches.push({ member: part.members[index], name, part });
    last = part;
  }
  return { matches, last };
}

/** The one row with the given name. With none or several, the call goes through the page, which reports that. */
async function theRow(passage: Passage, read: Read): Promise<Match> {
  const {
    matches: [match, ...others],
    last,
  } = await rowsNamed(passage, read);
  if (!match || others.length > 0 || match.name !== tidy(namedRow(passage)?.key ?? ''))
    throw new Detour('Not just one row has that name.');
  if (read.isPage && match.part !== last) await passage.line.read(match.part.request, true);
  return match;
}

export async function assertHolding(passage: Passage, { holds = [] }: DirectRoute): Promise<void> {
  for (const pair of holds) {
    const [one, other] = await Promise.all(pair.map((part) => valueOfPart(part, passage)));
    if (agrees(one, other)) continue;
    const isState = pair.some((part) => typeof part === 'object' && 'fixed' in part);
    throw isState
      ? new Detour('The record is not like those that the route was proven with.')
      : new Misfit('Two values that were always the same differ.');
  }
}

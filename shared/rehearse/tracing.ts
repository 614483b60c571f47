import { actionOf } from '../language/actions.ts';
import type { Control, PageMap, ScannedList } from '../page/scan/page-map.ts';
import { routeOf } from '../recipe/address.ts';
import { wordingOf } from '../risk/control.ts';
import { answeredExchange, type Doings, exchangeOf, type Sent } from '../trace/exchange.ts';
import { type Exchange, type Glance, type Place, type Scan, type Trace, typedIn } from '../trace/trace.ts';
import type { Rehearser } from './rehearser.ts';

/**
 * A page with more reads than this is polling or loading its own parts. The last ones are kept, since records come
 * late.
 */
const MOST_READS = 40;
const NO_DOINGS: Doings = { steps: [], values: {} };

/** A moment in a tab's traffic. */
export interface Mark {
  writes: number;
  at: number;
}

export function markOf({ writes }: Pick<Rehearser, 'writes'>): Mark {
  return { writes: writes.length, at: Date.now() };
}

export function writesSince({ writes, crew }: Rehearser, from: number, doings: Doings = NO_DOINGS): Exchange[] {
  return writes.slice(from).map((write) => exchangeOf(write, doings, crew.secrets));
}

/** Requests with their answers. `shown` are the names of the records that the page then showed. */
export function answered(
  { crew }: Rehearser,
  requests: Sent[],
  doings: Doings,
  shown: string[] = [],
): Promise<Exchange[]> {
  return Promise.all(requests.map((request) => answeredExchange(request, doings, crew.secrets, shown)));
}

export function readsSince(rehearser: Rehearser, at: number, doings: Doings, shown: string[]): Promise<Exchange[]> {
  const { wiretap, writes, loaded } = rehearser;
  return answered(rehearser, wiretap.readsSince(at, [...loaded.writes, ...writes]).slice(-MOST_READS), doings, shown);
}

/** The first value that was typed, if the page shows it as text. */
export async function shownValues({ page }: Rehearser, doings: Doings): Promise<Glance['shows']> {
  const [param] = typedIn(doings);
  return param && (await page.shows(String(doings.values[param]))) ? [{ param }] : undefined;
}

export function namesIn(lists: ScannedList[]): string[] {
  return lists.flatMap(({ list, rows }) => rows.map((row) => String(row[list.key])));
}

/** The trace of some steps from the page that was last loaded, free of secrets. */
export function traceOf(
  { crew, loaded }: Rehearser,
  source: Trace['source'],
  from: Place,
  doings: Doings = NO_DOINGS,
): Trace {
  const { url, frames, weight, via, record, setup } = from;
  const { steps, values, hasSecret } = doings;
  const opened = loaded.writes.map((write) => exchangeOf(write, NO_DOINGS, crew.secrets));
  return crew.secrets.hide({
    source,
    place: { url, frames, weight, via, record, setup },
    opened,
    steps,
    values,
    hasSecret,
    width: crew.visit.width,
  });
}

/** The trace of opening the page that shows. `onlyShows` vouches for a link. */
export async function traceView(
  rehearser: Rehearser,
  source: Trace['source'],
  place: Place,
  map: PageMap,
  onlyShows: (link: Control) => boolean = () => false,
): Promise<Trace> {
  const { title, heading, language, lists, namedLinks, controls } = map;
  const links = controls.filter((control): control is Control & { href: string } => control.href !== undefined);
  const scan: Scan = {
    title,
    heading,
    language,
    lists,
    namedLinks,
    navigation: links
      .filter(({ standing }) => standing === 'navigation' || standing === 'menu')
      .map(({ href }) => href),
    filters: links
      .filter((link) => routeOf(link.href) === routeOf(map.url) && link.list === undefined && onlyShows(link))
      .map(({ href, label, shown }) => ({ href, label: shown ? label : '' })),
    creators: controls
      .filter((control) => control.shown && !control.inChrome && actionOf(wordingOf(control)) === 'create')
      .map(({ tooltip, label }) => tooltip || label),
  };
  const trace = traceOf(rehearser, source, place);
  const reads = await readsSince(rehearser, rehearser.loaded.at, NO_DOINGS, [
    ...namesIn(lists),
    place.record ?? heading,
  ]);
  return { ...trace, opened: [...trace.opened, ...reads], scan: rehearser.crew.secrets.hide(scan) };
}

import { actionOf } from '../language/actions.ts';
import { phraseTest } from '../language/words.ts';
import type { Field } from '../recipe/target.ts';
import { isActive, rowOf, type Trace } from '../trace/trace.ts';
import { isNameless } from './columns.ts';
import { mayActOnRecord } from './identity.ts';
import { nounOf } from './nouns.ts';
import { listedAt } from './places.ts';
import { recordVariable, viewKey } from './routes.ts';
import type { Listed, Site } from './site.ts';

/**
 * On a page of less weight, looking like a list is not enough, since tables and cards there mostly lay out settings.
 */
const LEAST_WEIGHT_FOR_LOOKS = 0.45;
/** A field counts if this share of the rows have it. A rarer one belongs to a panel that happens to be open. */
const FILLED_SHARE = 0.5;

const namesEvents = phraseTest('activity,timeline');

/** Whether a list is a feed, whose rows tell what happened to records of any type. */
export function isFeed({ list, join }: Listed): boolean {
  return !join && namesEvents(list.rows);
}

/**
 * Whether there is more evidence that rows are records than that they repeat. Panels, tiles and the points of a help
 * text repeat too.
 */
export function holdsRecords(site: Site, found: Listed): boolean {
  const { trace, list, rows, join, primary } = found;
  const { weight, setup } = trace.place;
  if (areLinksInText(site, found) || isEcho(site, found)) return false;
  const templates = new Set(rows.map(({ url }) => typeof url === 'string' && viewKey(site.routes, url)));
  const isNamedPart = ({ name, read }: Field): boolean =>
    name !== list.key &&
    read !== 'href' &&
    !isNameless(name) &&
    rows.filter((row) => row[name] !== undefined).length >= rows.length * FILLED_SHARE;
  const looksSo = list.fingerprint?.tag === 'tr' || (primary && !isFeed(found) && list.fields.some(isNamedPart));
  return (
    Boolean(join || setup) ||
    (weight === 1 && primary) ||
    (templates.size === 1 && !templates.has(false)) ||
    isActedOn(site, found) ||
    (looksSo && weight >= LEAST_WEIGHT_FOR_LOOKS)
  );
}

/** Far from the start, a preview or a feed shows records again that have a list of their own. */
function isEcho({ lists }: Site, { trace, list, rows }: Listed): boolean {
  const isAmong = (other: Listed): boolean =>
    rows.every((row) => other.rows.some((each) => each[other.list.key] === row[list.key]));
  return (
    trace.place.weight < LEAST_WEIGHT_FOR_LOOKS &&
    (namesEvents(trace.place.url) ||
      lists.some((other) => other.primary && other.trace.place.weight >= LEAST_WEIGHT_FOR_LOOKS && isAmong(other)))
  );
}

/** Whether a trace acts on a row of something that only looks like a list. */
export function isOnFalseRow(site: Site, trace: Trace): boolean {
  const row = rowOf(trace);
  const listed = row && listedAt(site, trace, row.list.rows);
  return listed !== undefined && !holdsRecords(site, listed);
}

/**
 * Whether a write acts on one of the list's rows. It must be on the same view, since one selector may fit rows on
 * several pages. An untried button does not count, since it may be one of a page's settings.
 */
function isActedOn({ routes, writes }: Site, { trace: { place }, list }: Listed): boolean {
  return writes.some(
    ({ trace, write }) =>
      rowOf(trace)?.list.rows === list.rows &&
      mayActOnRecord(trace, write) &&
      !trace.steps.find(isActive)?.untried &&
      viewKey(routes, trace.place.url) === viewKey(routes, place.url),
  );
}

/**
 * Whether a list is only the links in a page's text, as in a wiki. The sign is that the page can be edited, and is a
 * record like those it links to.
 */
function areLinksInText({ routes }: Site, { trace, list, rows }: Listed): boolean {
  const recordAt = (url: unknown): string | undefined =>
    typeof url === 'string' ? recordVariable(routes, url)?.value : undefined;
  const linked = rows.map(({ url }) => recordAt(url));
  const editsPage = ({ href, label }: { href: string; label: string }): boolean =>
    actionOf(label) === 'edit' && recordAt(href) !== undefined && !linked.includes(recordAt(href));
  const isBare = list.fields.every(({ name, read }) => name === list.key || read === 'href');
  return isBare && !linked.includes(undefined) && (trace.scan?.filters ?? []).some(editsPage);
}

const saysRecent = phraseTest('recent,recently,latest,neueste,letzte,récents,récentes,recientes,recentes,recenti');

/** Whether a list says that it shows only the latest records of its type. */
export function holdsOnlyRecent({ title, section = '', clues }: Listed): boolean {
  return saysRecent(`${title} ${section}`) && !saysRecent(nounOf(clues));
}

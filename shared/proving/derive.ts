import { dataIn } from '../direct/answer-data.ts';
import { isSame, valueAt } from '../direct/data.ts';
import type { LightTab } from '../direct/light-tab.ts';
import { formatOf, grouped, pageAt, pairsOf, ungrouped } from '../direct/message.ts';
import type { Account } from '../protocol/account.ts';
import { originOf } from '../recipe/app.ts';
import type { DirectRoute, Listing, Read } from '../recipe/direct-route.ts';
import { recordRowsOf } from '../recipe/records.ts';
import { expandUrl } from '../recipe/url-template.ts';
import { accountOf } from './account.ts';
import { type Evidence, Explainer, isPartOf } from './explain.ts';
import { formWrite } from './form.ts';
import { listedBy, listingOf } from './listing.ts';
import { Needs } from './needs.ts';
import { both, type Observation, type Pair, type Seen } from './observe.ts';
import { guardRecord, requireRecord } from './record-guards.ts';
import { resultReadOf } from './result-read.ts';
import { type Exchange, exchangesOf, isOnRecord, likeness, sourcesOf } from './sources.ts';
import { takesOf } from './takes.ts';
import { Unproven } from './unproven.ts';

/** Drafts a direct route from two runs of a tool. It is yet to be proven. */

export interface Subject extends Pick<Evidence, 'app' | 'recipe' | 'runs'> {
  /** A run that read on through the list in which the tool names a row. */
  listed?: Observation;
  account?: Account;
}

type Requests = Omit<DirectRoute, 'takes' | 'holds'>;

export async function deriveRoute(light: LightTab, subject: Subject): Promise<DirectRoute> {
  const needs = new Needs();
  const requests = await (subject.recipe.risk === 'safe' ? deriveRead : deriveWrite)(light, subject, needs);
  return {
    takes: takesOf(subject.recipe, subject.runs, requests),
    ...requests,
    ...(needs.holds.length > 0 && { holds: needs.holds }),
  };
}

async function deriveRead(light: LightTab, subject: Subject, needs: Needs): Promise<Requests> {
  const { recipe, runs } = subject;
  const { seen, listing, mapping } = await resultReadOf(light, subject);
  const exchanges = exchangesOf(both(runs, ({ reads }, side) => reads.slice(0, reads.indexOf(seen[side]))));
  const evidence = { ...subject, needs, sources: await sourcesOf(light, recipe, runs, exchanges) };
  const request = readRequestOf(evidence, seen, Number.POSITIVE_INFINITY);
  requireRecord(evidence, exchanges);
  const last = { ...request, ...(!mapping && { isPage: true }), ...(listing && { listing }) };
  return { reads: [...earlierReads(evidence, subject), last], ...(mapping && { mapping }) };
}

async function deriveWrite(light: LightTab, subject: Subject, needs: Needs): Promise<Requests> {
  const { recipe, runs } = subject;
  const sent = both(runs, ({ write }) => write as Seen);
  const exchanges = exchangesOf(both(runs, ({ reads }) => reads));
  const evidence = { ...subject, needs, sources: await sourcesOf(light, recipe, runs, exchanges) };
  const page = exchanges.findLast(({ seen }) => seen[0].navigation);
  const write = (page && (await formWrite(light, evidence, page, sent))) ?? (await scriptedWrite(evidence, sent));
  // A form on a record's page shows that the record exists, so no further read is needed.
  if (!write.form || recordRowsOf(recipe).length > 0) requireRecord(evidence, exchanges, write.request);
  // A switch's page must be read, since the label there tells its state.
  if (page && recipe.intent.effect === 'toggle') needs.read(page);
  const account = await accountOf(light, evidence, exchanges, subject.account);
  const reads = earlierReads(evidence, subject);
  const isVisible = write.navigates || write.form || reads.some(({ isPage, row }) => isPage && row);
  if (!isVisible && recipe.outcome.some((check) => check.check !== 'request' && !(check.check === 'row' && check.gone)))
    throw new Unproven('its outcome shows only on its page');
  return { reads, ...(account && { account }), write };
}

async function scriptedWrite(evidence: Evidence, sent: Pair<Seen>): Promise<NonNullable<DirectRoute['write']>> {
  const pairs = formatOf(sent[0]) === 'json' ? [] : await pairsOf(sent[0]);
  if (!isSame(pairs, ungrouped(grouped(pairs)))) throw new Unproven('the order of its values matters');
  const explainer = new Explainer(evidence, Number.POSITIVE_INFINITY, true);
  const request = explainer.templateOf(sent);
  if (isOnRecord(evidence.recipe)) guardRecord(evidence, request, explainer.constants);
  return { request, ...(sent[0].navigation && { navigates: true }) };
}

function readRequestOf(evidence: Evidence, seen: Pair<Seen>, order: number): Pick<Read, 'request'> {
  const { app, recipe, runs } = evidence;
  const isView = both(
    runs,
    ({ args }, side) =>
      seen[side].navigation && seen[side].url === pageAt(expandUrl(originOf(app), recipe.view.url, args)).url,
  );
  return isView.every(Boolean) ? {} : { request: new Explainer(evidence, order).templateOf(seen) };
}

/** Each read may need earlier ones in its turn. */
function earlierReads(evidence: Evidence, subject: Subject): Read[] {
  const { needs, recipe } = evidence;
  const requests = new Map<Exchange, Pick<Read, 'request'>>();
  for (const exchange of needs.reads.keys())
    requests.set(exchange, readRequestOf(evidence, exchange.seen, exchange.order));
  return [...requests]
    .sort(([one], [other]) => one.order - other.order)
    .map(([exchange, request]) => {
      const gives = needs.read(exchange);
      const [{ name: param } = { name: '' }] = recordRowsOf(recipe);
      const { row, seen } = exchange;
      const isSearch = request.request?.entries.some(({ parts }) => parts.some((part) => isPartOf(part, param)));
      return {
        ...request,
        ...(seen[0].isPage && { isPage: true }),
        ...(row && {
          listing: lookupListing(exchange, subject, isSearch),
          row: { param, ...(row.key && { key: row.key }) },
        }),
        ...(Object.keys(gives).length > 0 && { gives }),
      };
    });
}

/** A search for the row's name lists fewer rows than the page counted. Any other read has to come to all of them. */
function lookupListing({ seen: [own], row }: Exchange, { listed }: Subject, isSearch = false): Listing {
  if (!row?.records) return { longest: listed?.result.total_is_minimum ? 0 : Number(listed?.result.total ?? 0) };
  const recordsOf = ({ answer }: Seen): unknown => valueAt(dataIn(answer), row.records ?? []);
  const same = listed?.reads.find((other) => likeness(own, other) >= 0 && isSame(recordsOf(other), recordsOf(own)));
  // The records may have changed since they were listed.
  const first = same ?? (isSearch ? undefined : own);
  return listingOf(row.records, [first && listed ? listedBy(first, listed) : { first: own, later: [], leastRows: 0 }]);
}

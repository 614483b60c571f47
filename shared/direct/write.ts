import { assertAccepted } from '../engine/acceptance.ts';
import { type Baseline, examine, takeBaseline } from '../engine/checks.ts';
import { outcomeUnknown, Refusal } from '../engine/failures.ts';
import { checkOutcome, givenTextChecks } from '../engine/outcome.ts';
import { carries, confirmsSaving, parseObjects } from '../engine/payload.ts';
import { givenTexts } from '../engine/request-match.ts';
import { idInAnswer, savedRecord } from '../engine/saved-record.ts';
import { isAtLogin, loadAfresh } from '../engine/view.ts';
import type { Answered, Outgoing } from '../page/direct.inject.ts';
import { originOf } from '../recipe/app.ts';
import type { DirectRoute } from '../recipe/direct-route.ts';
import type { Check } from '../recipe/step.ts';
import { expandUrl } from '../recipe/url-template.ts';
import { isLoginAddress } from '../requests/addresses.ts';
import { messageOf } from '../result/result.ts';
import { nameOfWrite, type Write } from '../tab/traffic.ts';
import { doubtAbout, isNewRow } from './answer-doubt.ts';
import { nameAt, nodesOf, valueAt } from './data.ts';
import { Misfit } from './detour.ts';
import { takeApart } from './message.ts';
import type { Passage } from './passage.ts';
import { rowsNamed } from './reads.ts';
import { offersToTurn } from './switch.ts';

/** Sends a route's write, and proves its outcome. */

/** A page that is shown inert does not change, so its checks need not wait. */
const CHECKING_MS = 1000;
/** JSON-RPC's codes for a call that was not understood. */
const NOT_UNDERSTOOD = [-32600, -32601, -32602];

type Output = Record<string, unknown>;

/** The app's answer is neither a yes nor a no, and only its own page can read it. */
export class Unread extends Error {
  constructor(doubt: string) {
    super(`The app's answer is neither a yes nor a no: ${doubt}.`);
  }
}

/** A write that has been answered, and the page before it, where one was read. */
interface Sent {
  request: Outgoing;
  answer: Answered;
  write: Write;
  baseline?: Baseline;
}

/** It throws a `Misfit` only where the app's refusal proves that nothing was stored. */
export async function sendWrite(passage: Passage, route: DirectRoute, request: Outgoing): Promise<Output> {
  const { run, recipe } = passage;
  const navigation = route.write?.navigates === true;
  const signs = navigation ? [] : givenTextChecks(run);
  const hasPage = navigation || route.reads.some(({ isPage }) => isPage);
  const heard = run.log.writes;
  run.log.writes = [];
  // An inert page does not change, so it is read while the server works.
  const [answered, baseline] = await Promise.all([
    send(passage, request, { navigation, hasPage }, heard),
    hasPage ? takeBaseline(run, [...recipe.outcome, ...signs]).finally(() => passage.light.page.leave()) : undefined,
  ]);
  const sent = { ...answered, request, baseline };
  run.log.writes.push(sent.write);
  try {
    const output = await proveOutcome(passage, route, sent, signs);
    return { ...idInAnswer(recipe.intent.effect, sent.answer.body), ...output };
  } catch (error) {
    throw error instanceof Refusal && provesNothingStored(error, sent) ? new Misfit(error.message) : error;
  }
}

/** Only the tab's own traffic, which `heard` receives, tells where the first of several redirects led. */
async function send(
  { run, light }: Passage,
  request: Outgoing,
  { navigation, hasPage }: { navigation: boolean; hasPage: boolean },
  heard: Write[],
): Promise<Pick<Sent, 'answer' | 'write'>> {
  run.tab.traffic.expect(({ method, url }) => method === request.method && url === request.url, run.signal);
  const answer = await light
    .send(request, { follows: true, shows: navigation, awaitsLeave: hasPage })
    .catch((error: unknown) => {
      throw outcomeUnknown(`${nameOfWrite(request)} got no answer: ${messageOf(error).split('\n')[0]}.`);
    });
  const unheard = answer.url === request.url ? {} : { redirectedTo: request.url, isRedirectedOn: true };
  const { redirectedTo, isRedirectedOn } = heard.findLast(({ method }) => method === request.method) ?? unheard;
  const write: Write = {
    ...request,
    navigation: navigation || answer.isShown,
    state: 'answered',
    status: answer.status,
    redirectedTo,
    isRedirectedOn,
    responseBody: async () => answer.body,
  };
  return { answer, write };
}

/** Where the answer cannot be read, the next page may show one of the `signs`. */
async function proveOutcome(passage: Passage, route: DirectRoute, sent: Sent, signs: Check[]): Promise<Output> {
  const { run, recipe } = passage;
  const { answer, write, baseline } = sent;
  const doubt = answer.isShown ? undefined : await doubtIn(passage, sent);
  if (recipe.intent.effect === 'toggle') return proveTurned(passage, sent, !doubt && !answer.isShown);
  const made = !doubt && !answer.isShown && recordMadeBy(passage, sent);
  if (made) return made;
  const before = baseline && (answer.isShown || (await showAftermath(passage, answer, doubt))) ? baseline : undefined;
  if (doubt) {
    const checks = [...recipe.outcome, ...signs].filter(isOnPage);
    const findings = before ? await Promise.all(checks.map((check) => examine(run, check, [], before))) : [];
    if (!findings.includes('proves')) throw new Unread(doubt);
  }
  if (!before) {
    if (answer.isShown) {
      await assertAccepted(run, [write], [], await isAtLogin(run));
      throw new Unread('it is a page');
    }
    await assertGone(passage, route);
    return {};
  }
  run.tab.traffic.wasRedirected = write.redirectedTo !== undefined || !answer.isShown;
  const message = await checkOutcome({ ...run, stepMs: CHECKING_MS }, { ...recipe, signs: [] }, before);
  const { url } = run.tab;
  // The page that follows may be another of the list's, or a shell that scripts fill.
  if (!message) await assertGone(passage, route);
  return { ...(message && { message }), url };
}

/** The switch's other label may be a guess. After a plain yes it is enough that the page has lost the first. */
async function proveTurned({ run, recipe }: Passage, { write, answer }: Sent, isYes: boolean): Promise<Output> {
  if (answer.isShown) await assertAccepted(run, [write], [], await isAtLogin(run));
  const url = expandUrl(originOf(run.app), recipe.view.url, run.args);
  await loadAfresh(run, url);
  const hasTurned = !(await offersToTurn(run, recipe)) && (isYes || (await offersToTurn(run, recipe, 'back')));
  if (!hasTurned) throw new Unread('its page does not show that the switch has turned');
  return { url };
}

/** Throws where the app has refused. */
async function doubtIn({ run }: Passage, { write, request, answer }: Sent): Promise<string | undefined> {
  const values = nodesOf((await takeApart(request)).body).filter(([, value]) => typeof value === 'string');
  const sent = givenTexts(run).flatMap((text): [string, string][] => {
    const [path] = values.find(([, value]) => carries(String(value), text)) ?? [];
    return path ? [[nameAt(path), text]] : [];
  });
  return (await assertAccepted(run, [write], [], false)) ?? doubtAbout(answer, sent);
}

function isOnPage({ check }: Check): boolean {
  return check !== 'request';
}

/** Where an answer tells the page's script to go. */
function locationIn(body: string): string | undefined {
  const [{ redirect, location = redirect } = {}] = parseObjects(body);
  return typeof location === 'string' && /^(https?:\/)?\//.test(location) && !savedRecord(body) ? location : undefined;
}

/** An answer that leads from `/issues/new` to `/issues/12` has made that record, and its page need not say so. */
function recordMadeBy({ recipe }: Passage, { request, answer }: Sent): Output | undefined {
  const location = locationIn(answer.body);
  if (!location || recipe.intent.effect !== 'create' || recipe.outcome.some(isOnPage)) return undefined;
  const { origin, pathname } = new URL(request.url);
  const { href: url } = new URL(location, origin);
  const [, collection, id] = /^(.*)\/(\d+)$/.exec(url) ?? [];
  return collection === origin + pathname.replace(/\/(new|create|add)\/?$/, '') ? { id, url } : undefined;
}

/** After a script's write, a server may keep its last word for the next page. */
async function showAftermath({ run, recipe }: Passage, { body, status }: Answered, doubt?: string): Promise<boolean> {
  const location = locationIn(body);
  const needsPage = recipe.outcome.some(isOnPage);
  const isConfirmed = status === 201 || confirmsSaving(body, givenTexts(run)) || isNewRow(body, givenTexts(run));
  if (!location && !needsPage && !doubt && isConfirmed) return false;
  try {
    await loadAfresh(run, new URL(location ?? '', run.tab.url).href);
    return true;
  } catch (error) {
    if (needsPage) throw error;
    return false;
  }
}

async function assertGone(passage: Passage, { reads }: DirectRoute): Promise<void> {
  const lookup = reads.find(({ row }) => row);
  if (!lookup || !passage.recipe.outcome.some((check) => check.check === 'row' && check.gone)) return;
  const { matches } = await rowsNamed(passage, lookup);
  if (matches.length > 0) throw outcomeUnknown('The app took the request, but still lists the record.');
}

/** An error inside a good answer may follow a part of the work. A refused request, or one that was not understood, has done none. */
function provesNothingStored(
  refusal: Refusal,
  { write: { redirectedTo, body: sent }, answer: { status, body } }: Sent,
): boolean {
  if (refusal.category === 'auth_required') return !redirectedTo || isLoginAddress(redirectedTo);
  if (redirectedTo || refusal.details.reason === 'rate_limited') return false;
  const [answer = {}] = parseObjects(body);
  const isUnknownToGraphQl = /\bmutation\b/.test(sent) && 'errors' in answer && !('data' in answer);
  return (
    (status >= 400 && status < 500) ||
    isUnknownToGraphQl ||
    NOT_UNDERSTOOD.includes(Number(valueAt(answer, ['error', 'code'])))
  );
}

import { originOf } from '../recipe/app.ts';
import type { Check } from '../recipe/step.ts';
import { classifyRequest, type OutgoingRequest } from '../requests/request-kind.ts';
import type { Write } from '../tab/traffic.ts';
import type { Baseline } from './checks.ts';
import { applies, type Run } from './context.ts';
import { carriedTexts, holdsValues, isBlind, isOfKind, type RequestCheck } from './request-match.ts';

/** Tells the requests by which a tool writes from whatever else the app sends meanwhile. */

/** As whole words at the end of a path: `checkout` and `checklists` are writes. */
const LOOKUP_PATH = /(^|[/_-])(check|validate|exists|available|unique|lookup|suggest)([_-]\w+)?(\.\w+)?\/?$/i;
const ANY_WRITE: RequestCheck = { check: 'request', method: '*', path: '*' };

function requestsAmong(checks: Check[]): RequestCheck[] {
  return checks.filter((check) => check.check === 'request');
}

/**
 * The checks that this call must meet. While another request check remains, two kinds are waived: a lookup such as "is
 * this name free", and the saving of fields that the call does not change.
 */
export function checksDue(run: Run, outcome: Check[]): Check[] {
  const isLookup = ({ method, path }: RequestCheck): boolean =>
    (method === 'POST' && LOOKUP_PATH.test(path) && !/check[_-](in|out)/i.test(path)) ||
    (method === 'GET' && classifyRequest({ method, url: originOf(run.app) + path, body: '' }) === 'read');
  const isIdle = ({ carries = [] }: RequestCheck): boolean =>
    carries.length > 0 && carries.every((name) => run.args[name] === undefined || run.form.unchanged.has(name));
  const checks = outcome.filter((check) => applies(check, run.args));
  const due = [isLookup, isIdle].reduce(
    (kept, isSpare) => (kept.every(isSpare) ? kept : kept.filter((check) => !isSpare(check))),
    requestsAmong(checks),
  );
  return checks.filter((check) => check.check !== 'request' || due.includes(check));
}

function sentBefore({ log }: Run, baseline: Baseline): Write[] {
  return [...log.unasked, ...log.writes.slice(0, baseline.writes)];
}

/**
 * Whether a request is the tool's own write. Checks that allow any method are left out, since a read would meet them.
 */
export function isExpected(run: Run, checks: Check[], request: OutgoingRequest): boolean {
  return requestsAmong(checksDue(run, checks)).some(
    (check) =>
      check.method !== '*' && !isBlind(check) && isOfKind(run, check, request, []) && holdsValues(run, check, request),
  );
}

/** The requests that meet each check. One request meets several only by carrying the values of each. */
export function provingWrites(run: Run, checks: Check[], baseline: Baseline): Map<Check, Write[]> {
  const [earlier, since] = [sentBefore(run, baseline), run.log.writes.slice(baseline.writes)];
  const isBare = ({ carries = [] }: RequestCheck): boolean => carries.every((name) => run.args[name] === undefined);
  const proving = new Map<Check, Write[]>();
  for (const check of requestsAmong(checks).sort((one, other) => Number(isBare(one)) - Number(isBare(other)))) {
    const fitting = since.filter((write) => isOfKind(run, check, write, earlier) && holdsValues(run, check, write));
    const taken = [...proving.values()].map(([first]) => first);
    proving.set(check, isBare(check) ? fitting.filter((write) => !taken.includes(write)) : fitting);
  }
  return proving;
}

/** The requests whose answers decide the call. */
export function ownWrites(run: Run, checks: Check[], baseline: Baseline): Write[] {
  const sent = run.log.writes.filter(({ state }) => state !== 'held');
  const since = sent.filter((write) => run.log.writes.indexOf(write) >= baseline.writes);
  const carried = (write: Write): string[] => carriedTexts(run, write);
  const carrying = (writes: Write[]): Write[] => writes.filter((write) => carried(write).length > 0);
  const earlier = sentBefore(run, baseline);
  const ofKind = (check: RequestCheck, writes: Write[]): Write[] =>
    writes.filter((write) => isOfKind(run, check, write, earlier));
  const requests = requestsAmong(checks);
  const own = new Set(
    requests.flatMap((check) => {
      const carriers = ofKind(check, since).filter((write) => holdsValues(run, check, write));
      // Some apps save each field as it is filled.
      return [...carrying(ofKind(check, sent)), ...(carriers.length > 0 ? carriers : ofKind(check, since))];
    }),
  );
  if (requests.length === 0) {
    const isLocal = checks.some(({ check }) => check === 'storage');
    const possible = ofKind(ANY_WRITE, since);
    for (const write of isLocal || carrying(possible).length > 0 ? carrying(possible) : possible) own.add(write);
  }
  // Only the last of repeated writes counts. An app sends a write again after renewing its login, and a later save
  // holds all that an earlier one did.
  const isRepeated = (write: Write): boolean =>
    sent
      .slice(sent.indexOf(write) + 1)
      .some(
        (later) =>
          own.has(later) &&
          later.method === write.method &&
          later.url === write.url &&
          (later.body === write.body ||
            (carried(write).length > 0 &&
              !since.includes(write) &&
              carried(write).every((text) => carried(later).includes(text)))),
      );
  return sent.filter((write) => own.has(write) && !isRepeated(write));
}

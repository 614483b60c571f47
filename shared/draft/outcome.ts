import { fold } from '../language/words.ts';
import type { Change } from '../model/changes.ts';
import { pathPattern } from '../model/identity.ts';
import type { Plan } from '../model/plan.ts';
import { isRowGone } from '../model/writes.ts';
import { segmentsOf } from '../recipe/address.ts';
import type { Check } from '../recipe/step.ts';
import { variablesOf } from '../recipe/url-template.ts';
import { ID, isIdKey } from '../requests/keys.ts';
import { type Exchange, reachesServer, rowOf } from '../trace/trace.ts';

/** Digits that are a steady part of an operation's name: a version such as `v2`, and the "2" of `save2new`. */
const WORDS_WITH_DIGITS = /v\d|[a-z]{3}2[a-z]{3}/gi;

/** What must hold for a call to count as done: each write, and what the page showed of it. */
export function outcomeOf(plan: Plan, changes: Change[]): Check[] {
  const checks = changes.map(({ step, write }): Check => {
    const carries = write.typed.map(({ param }) => param).filter((name) => name in plan.properties);
    const carrying = carries.length > 0 ? { carries } : {};
    if (!reachesServer(write)) return { check: 'storage', ...carrying };
    // Turning a thing off often goes by another method.
    const isSwitch = plan.steps[step]?.step.do === 'set_checked' && write.method !== 'SOCKET' && write.kind === 'write';
    const [operation, record] = [steadyOperation(write, plan), recordNamedBy(write, plan)];
    return {
      check: 'request',
      method: isSwitch ? '*' : write.method,
      path: pathPattern(write, plan),
      ...(operation && { operation }),
      ...(record && { record }),
      ...carrying,
    };
  });
  if (checks.length === 0) return [];
  // Browser storage takes anything, so there the page must show the record too.
  const shown =
    checks.every(({ check }) => check === 'storage') &&
    plan.steps.at(-1)?.after?.shows?.find(({ param }) => plan.required.includes(param));
  if (shown) checks.push({ check: 'text', text: shown });
  const row = isRowGone(plan) && rowOf(plan);
  if (!row) return checks;
  // A link that was never followed may delete by its own GET, which is no write to check for.
  const known = changes.every(({ write }) => write.method === '*' && write.url === '') ? [] : checks;
  return [...known, { check: 'row', list: row.list, key: { param: row.param }, gone: true }];
}

/**
 * The operation name that a check can rely on. A form's submission needs none, since the click itself causes it. A name
 * with a number or a given value differs from call to call.
 */
function steadyOperation({ operation, navigation, typed }: Exchange, plan: Plan): string | undefined {
  if (!operation || navigation || /\d|</.test(operation.replace(WORDS_WITH_DIGITS, ''))) return undefined;
  const isChosen = plan.steps.some(({ step }) => step.do === 'select' && typeof step.value === 'object');
  const isGiven = Object.values(plan.values).some((value) => fold(String(value)) === fold(operation));
  // Where nothing is typed, a chosen option may be what names the operation, by a value that its label does not show.
  return isGiven || (isChosen && typed.length === 0) ? undefined : operation;
}

function recordNamedBy({ url, sent }: Exchange, plan: Plan): string | undefined {
  if (!URL.canParse(url)) return undefined;
  const ids = Object.entries(sent).flatMap(([path, value]) =>
    isIdKey(path.split('.').at(-1) ?? '') ? String(value) : [],
  );
  const named = [...segmentsOf(url), ...ids];
  return variablesOf(plan.view).find(
    (name) =>
      plan.required.includes(name) && ID.test(String(plan.values[name])) && named.includes(String(plan.values[name])),
  );
}

/**
 * Loosens checks where a write's operation, or one segment of its path, differed between two passes, since it may
 * differ again.
 */
export function widened(checks: Check[], others: Check[]): Check[] {
  return checks.map((first, index) => {
    const other = others[index];
    if (first.check !== 'request' || other?.check !== 'request' || first.method !== other.method) return first;
    const { operation, ...unnamed } = first;
    const check = operation === other.operation ? first : unnamed;
    const [own, theirs] = [check.path.split('/'), other.path.split('/')];
    const path = own.map((segment, at) => (segment === theirs[at] ? segment : '*'));
    const differing = path.filter((segment, at) => segment !== own[at]);
    // A path of one segment would come to fit any other.
    const isOneSegment = check.path.lastIndexOf('/') <= 0;
    return own.length === theirs.length && differing.length === 1 && !isOneSegment
      ? { ...check, path: path.join('/') }
      : check;
  });
}

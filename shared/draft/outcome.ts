import type { Change } from '../model/changes.ts';
import { pathPattern } from '../model/identity.ts';
import type { Plan } from '../model/plan.ts';
import { isRowGone } from '../model/writes.ts';
import type { Check } from '../recipe/step.ts';
import { reachesServer, rowOf } from '../trace/trace.ts';

/** What must hold for a call to count as done: each write, and what the page showed of it. */
export function outcomeOf(plan: Plan, changes: Change[]): Check[] {
  const checks = changes.map(({ step, write }): Check => {
    const carries = write.typed.map(({ param }) => param).filter((name) => name in plan.properties);
    const carrying = carries.length > 0 ? { carries } : {};
    if (!reachesServer(write)) return { check: 'storage', ...carrying };
    // Turning a thing off often goes by another method.
    const isSwitch = plan.steps[step]?.step.do === 'set_checked' && write.method !== 'SOCKET' && write.kind === 'write';
    return { check: 'request', method: isSwitch ? '*' : write.method, path: pathPattern(write, plan), ...carrying };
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

/** A part of a write's path that differed between two passes may differ again. */
export function widened(checks: Check[], others: Check[]): Check[] {
  return checks.map((check, index) => {
    const other = others[index];
    if (check.check !== 'request' || other?.check !== 'request' || check.method !== other.method) return check;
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

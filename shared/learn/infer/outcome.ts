import { fold } from '../../language/words.ts';
import { decodeSegment } from '../../recipe/address.ts';
import type { Arguments } from '../../recipe/recipe.ts';
import type { Check } from '../../recipe/step.ts';
import { reachesServer } from '../held-writes.ts';
import type { HeldWrite, WriteObservation } from '../observation.ts';
import { isIdentifier } from '../routes.ts';
import { VERB_BY_STATE } from '../toggles.ts';

/** The write that makes the change: the one that holds most of what was typed, else one that names the record, else the first. */
export function mainWrite({ writes, flow, place }: WriteObservation): HeldWrite | undefined {
  const record = fold(flow.row?.key ?? place.record ?? '\0');
  const weight = (write: HeldWrite): number =>
    write.carries.length * 2 +
    Number(fold(decodeSegment(write.url)).includes(record)) +
    Number(reachesServer(write)) * 100;
  return writes.toSorted((first, second) => weight(second) - weight(first))[0];
}

/** A write's path, with `*` wherever another call may differ. */
export function pathPattern(url: string, values: Arguments, verb?: string): string {
  if (!URL.canParse(url)) return '*';
  const known = Object.values(values)
    .flat()
    .filter((value) => typeof value === 'string')
    .map(fold);
  const varies = (segment: string): boolean => {
    const text = fold(decodeSegment(segment));
    const isValue = known.some(
      (value) => text === value || (value.length > 3 && (text.includes(value) || text === value.replaceAll(' ', '-'))),
    );
    return isValue || (isIdentifier(segment) && !/^v\d$/.test(segment)) || (verb !== undefined && text.endsWith(verb));
  };
  return new URL(url).pathname
    .split('/')
    .map((segment) => (segment && varies(segment) ? '*' : segment))
    .join('/');
}

/** What must hold for a call to count as done, from what the rehearsal held back and what the page then showed. */
export function outcomeOf(observation: WriteObservation, values: Arguments): Check[] {
  const { flow, state, shows, rowGone } = observation;
  const write = mainWrite(observation);
  if (!write) return [];
  const carries = write.carries.length > 0 ? { carries: write.carries } : {};
  // Turning a thing off often goes to another address, by another method.
  const isTwoWay = state !== undefined && flow.steps.some((step) => step.do === 'set_checked' && step.whenOn);
  const method = state && write.method !== 'SOCKET' && !write.presumed ? '*' : write.method;
  const path = pathPattern(write.url, values, state && VERB_BY_STATE[state]);
  const checks: Check[] = [
    reachesServer(write)
      ? {
          check: 'request',
          method,
          path: isTwoWay && !path.endsWith('*') ? path.replace(/[^/]+(?=\/?$)/, '*') : path,
          ...carries,
        }
      : { check: 'storage', ...carries },
  ];
  if (shows) checks.push({ check: 'text', text: { param: shows } });
  if (rowGone && flow.row)
    checks.push({ check: 'row', list: flow.row.list, key: { param: flow.row.list.key }, gone: true });
  return checks;
}

import type { HeldRequest, Verdict } from '../../shared/protocol/held.ts';
import { clip } from '../../shared/result/limits.ts';
import { RoteError } from '../../shared/result/result.ts';
import { FileByOrigin } from '../files/by-origin.ts';
import { requestsSchema } from '../files/schemas.ts';

/** For each origin. Beyond it, the oldest requests that have no verdict are forgotten. */
const MOST_UNJUDGED = 200;

/** The requests that the guard has held. */
export const heldFile: FileByOrigin<HeldRequest> = new FileByOrigin('requests.json', requestsSchema);

/** What the guard finds never marks a read. It overrules the person only with a change that it saw. */
export function withFindings(entries: HeldRequest[], found: HeldRequest[]): HeldRequest[] {
  const byRequest = new Map(entries.map((entry) => [entry.request, entry]));
  for (const { verdict: _verdict, seen: _seen, ...entry } of found) {
    const known = byRequest.get(entry.request);
    const isNewChange = entry.changed !== undefined && known?.changed === undefined;
    byRequest.set(entry.request, isNewChange ? { ...entry, verdict: 'write' } : { ...entry, ...known });
  }
  const merged = [...byRequest.values()];
  const forgotten = merged.filter(({ verdict }) => !verdict).slice(0, -MOST_UNJUDGED);
  return merged.filter((entry) => !forgotten.includes(entry));
}

export function withVerdict(entries: HeldRequest[], request: string, verdict: Verdict): HeldRequest[] {
  if (!entries.some((entry) => entry.request === request)) {
    throw new RoteError('invalid_input', `Rote has not held ${clip(request, 200)}.`, 'Look at the list again.');
  }
  return entries.map((entry) => (entry.request === request ? { ...entry, verdict, seen: true } : entry));
}

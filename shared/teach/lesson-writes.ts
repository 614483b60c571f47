import { backgroundOf, ownWrites } from '../model/changes.ts';
import type { Rehearser } from '../rehearse/rehearser.ts';
import { traceOf } from '../rehearse/tracing.ts';
import { asideIn } from '../requests/operations.ts';
import { nameOfWrite, type Write } from '../tab/traffic.ts';
import { exchangeOf } from '../trace/exchange.ts';
import { startPlace } from '../trace/trace.ts';
import type { Act } from './act.ts';
import type { PageStep } from './requests.ts';

/** A lesson's tab, and the address where the lesson began. */
interface LessonPage {
  rehearser: Rehearser;
  url: string;
}

/** Leaves out the writes that the page sends by itself. */
export function withoutBackground({ rehearser, url }: LessonPage, writes: Write[]): Write[] {
  const load = traceOf(rehearser, 'taught', startPlace(url));
  return writes.filter(
    (write) => ownWrites([exchangeOf(write, load, rehearser.crew.secrets)], backgroundOf([load])).length > 0,
  );
}

/**
 * Whether a write probably saved something. A link that only loads a page may have led to a question, and a ping or an
 * autosave counts only if a value was entered.
 */
export function looksLikeSave(write: Write, steps: PageStep[]): boolean {
  if (asideIn(nameOfWrite(write))) return steps.some(({ value }) => value !== undefined);
  return write.method !== 'GET' || !write.navigation || write.redirectedTo !== undefined;
}

/** The acts to repeat in another tab to bring it to the same state. None if any wrote, which must not happen twice. */
export function repeatableActs(page: LessonPage, acts: Act[]): Act[] {
  const isRepeatable = ({ writes, danger, seen, step }: Act): boolean =>
    withoutBackground(page, writes).length === 0 && !danger && !seen?.field?.secret && step.do !== 'answer_dialog';
  return acts.every(isRepeatable) ? acts : [];
}

import { actionOf } from '../language/actions.ts';
import { isSameView } from '../recipe/url-template.ts';
import { readRequest } from '../requests/bodies.ts';
import { asideIn } from '../requests/operations.ts';
import { isVerb } from '../risk/words.ts';
import { nameOfWrite, type Write } from '../tab/traffic.ts';
import type { Act } from '../teach/act.ts';
import { isSearching, joinGestures, returnLateWrites } from '../teach/tidy.ts';

/** Cuts what a person has done in one tab into operations. It is pure. */

/** Some acts that end in a change. */
export interface Operation {
  /** The acts from each place where it may have begun, the likeliest first. */
  ways: Act[][];
  /** The id of the first act that is no part of it. */
  next: number;
}

/** A write that comes later than this after an act is not that act's doing. An editor saves after a pause. */
const CAUSING_MS = { typing: 8000, other: 3000 };
const FIRST_ERROR_STATUS = 400;
/** Writes that only note what the person has viewed, or their display preferences. */
const REMEMBERS_VISIT = /\b(track|seen|viewed|visits?|recents?|preferences?|prefs|presets?)\b/i;

/** The writes that an act was there to make. */
function deedsOf(act: Act): Write[] {
  const { step, seen, at } = act;
  const label = seen?.control.label ?? '';
  const isName = step.do !== 'set_checked' && seen?.row?.isRecord && seen.row.target.locators.length === 0;
  const onlyLeads = seen?.control.href && !isVerb(label) && !/^(delete|save|send|publish)$/.test(actionOf(label) ?? '');
  if (/^(open|hover|right_click)$/.test(step.do) || isName || isSearching(act) || (step.do === 'click' && seen?.field))
    return [];
  return act.writes.filter((write) => {
    const name = `${nameOfWrite(write)} ${readRequest(write).operation ?? ''}`;
    const isLate = (write.at ?? at) - at > (step.do === 'fill' ? CAUSING_MS.typing : CAUSING_MS.other);
    const isAside = step.do === 'fill' ? asideIn(name) : asideIn(name.replace(/draft/gi, ''));
    return (
      !isLate &&
      !isAside &&
      !REMEMBERS_VISIT.test(name) &&
      (!onlyLeads || write.navigation || write.method === 'DELETE')
    );
  });
}

function hasFailed({ state, status = 0 }: Write): boolean {
  return state === 'failed' || status >= FIRST_ERROR_STATUS;
}

/**
 * Whether the operation may not be over: a field's write may be its form's autosave, and the page that answers a form
 * may ask for more.
 */
function mayGoOn(act: Act): boolean {
  return act.step.do === 'fill' || deedsOf(act).some(({ navigation, redirectedTo }) => navigation && !redirectedTo);
}

function leadsAway(act: Act, next?: Act): boolean {
  return (
    act.step.do === 'open' ||
    (act.seen?.control.href !== undefined && next !== undefined && !isSameView(act.url, next.url))
  );
}

function picksRecord({ step, seen }: Act): boolean {
  return seen?.row?.isRecord === true && /click|set_checked/.test(step.do);
}

function isEntry(act: Act): boolean {
  return /^(fill|select|upload|set_checked)$/.test(act.step.do) && !isSearching(act) && !picksRecord(act);
}

/**
 * The operations that have ended. `earlier` picked the record that was last acted on, which may still be picked.
 * With `isOver`, no more acts will come, so one that might have gone on has ended too.
 */
export function operationsIn(
  gestures: Act[],
  isOver: boolean,
  earlier?: Act,
): { operations: Operation[]; picked?: Act } {
  const acts = returnLateWrites(joinGestures(gestures));
  const operations: Operation[] = [];
  let [run, picked]: [Act[], Act | undefined] = [[], earlier];
  let tentative: number | undefined;
  const end = (length: number, next: Act | undefined): void => {
    const own = run.splice(0, length);
    operations.push({ ways: waysOf(own, picked), next: next?.id ?? (gestures.at(-1)?.id ?? 0) + 1 });
    picked = own.findLast(picksRecord) ?? picked;
    tentative = undefined;
  };
  for (const [index, act] of acts.entries()) {
    const [deeds, next] = [deedsOf(act), acts[index + 1]];
    if (tentative && deeds.length === 0 && (leadsAway(act, next) || picksRecord(act)))
      end(tentative, run[tentative] ?? act);
    // A press that the app refused is made again once the form is mended.
    if (deeds.length > 0 && deeds.every(hasFailed)) continue;
    const isPressedAgain =
      tentative &&
      act.step.do === 'click' &&
      run[tentative - 1]?.seen?.target.description === act.seen?.target.description;
    if (isPressedAgain && deeds.length > 0) run.splice((tentative as number) - 1, 1);
    run.push({ ...act, writes: deeds });
    if (deeds.length === 0) continue;
    if (mayGoOn(act)) tentative = run.length;
    else end(run.length, next);
  }
  if (tentative && isOver) end(tentative, run[tentative]);
  return { operations, picked };
}

/**
 * The acts from each possible start: where the person last arrived by a link or picked a record, or else where the
 * address last changed.
 */
function waysOf(acts: Act[], earlier?: Act): Act[][] {
  const last = acts.findIndex(({ writes }) => writes.length > 0);
  const before = (isIt: (act: Act, index: number) => boolean, end: number = last): number =>
    acts.findLastIndex((act, index) => index < end && isIt(act, index));
  const arrival = before((act, index) => leadsAway(act, acts[index + 1]));
  const move = before((act, index) => !isSameView(act.url, acts[index + 1]?.url ?? act.url));
  const entry = acts.findIndex((act, index) => index > Math.max(arrival, move) && isEntry(act));
  // A row that is picked after something was entered is a value of the form.
  const pick = before(picksRecord, entry < 0 ? last + 1 : Math.min(entry, last + 1));
  const { row } = acts[pick]?.seen ?? {};
  const firstOnRow = before((act) => act.seen?.row?.key !== row?.key || act.url !== acts[pick]?.url, pick) + 1;
  const starts = new Set([pick >= Math.max(0, arrival) ? firstOnRow : arrival + 1, arrival + 1, move + 1]);
  const ways = [...starts].map((start) => acts.slice(start));
  const isStillPicked = earlier && pick < 0 && arrival < 0 && isSameView(earlier.url, acts[0]?.url ?? '');
  return isStillPicked ? [...ways, [{ ...earlier, writes: [] }, ...acts]] : ways;
}

import { actionOf } from '../language/actions.ts';
import { fold, phraseTest } from '../language/words.ts';
import { segmentsOf } from '../recipe/address.ts';
import { MARKER } from '../recipe/marker.ts';
import { asideIn, readingOf } from '../requests/operations.ts';
import { isSearchField } from '../risk/search.ts';
import { isVerb, shownState } from '../risk/words.ts';
import {
  type Exchange,
  inputOf,
  isActive,
  labelsOf,
  reachesServer,
  rowOf,
  type Trace,
  type TraceStep,
  typedIn,
} from '../trace/trace.ts';

/** A write that an operation is there to make. */
export interface Change {
  /** The index of the step that causes it. */
  step: number;
  write: Exchange;
}

/** What makes one of a step's writes its main one. */
const MAIN_WRITE = {
  /** Counted once for each typed value that the write holds. */
  carries: 4,
  /** A form's own submission, as against what scripts send beside it. */
  navigation: 2,
  namesRecord: 1,
  /** A script that posts to its own page mostly has the form checked or drawn anew. */
  ownPage: -2,
};

const VIEW_SETTING = /\b(presets?|preferences?|prefs)\b/i;

/**
 * A save that repeats more than this share of an earlier write's values sends the same form, and the earlier write was
 * only a draft.
 */
const SAME_FORM = { share: 0.5, leastValues: 3 };

const namesFiltering: (label: string) => boolean = phraseTest(
  'filter,filters,sort,search,apply,filtern,filtrer,filtrar',
);

export function signatureOf({ method, url, operation }: Pick<Exchange, 'method' | 'url' | 'operation'>): string {
  return [method, url.replace(/\?.*/, ''), reachesServer({ method }) && operation].filter(Boolean).join(' ');
}

/** The same for each round of a poll, whose address may hold the time to defeat a cache. */
function pollOf({ method, url }: Exchange): string {
  return `poll ${method} ${url.replace(/(?<=[?&](\w*=)?)1\d{12}\b/g, '')}`;
}

/** The signatures of what the app sends with no one asking: on loading, and when something is merely looked at. */
export function backgroundOf(traces: Pick<Trace, 'opened' | 'steps'>[]): string[] {
  const isLook = ({ step, control }: TraceStep): boolean =>
    /^(hover|right_click)$/.test(step.do) || control?.kind === 'tab';
  const sent = traces.flatMap(({ opened, steps }) => [
    ...opened,
    ...steps
      .slice(0, 1)
      .filter(isLook)
      .flatMap(({ exchanges }) => exchanges),
  ]);
  return [...new Set(sent.map((each) => (each.kind === 'read' ? pollOf(each) : signatureOf(each))))];
}

function isRoutine(write: Exchange, background: string[]): boolean {
  const isPoll = write.kind === 'presumed' && write.method === 'GET' && background.includes(pollOf(write));
  return !write.navigation && reachesServer(write) && (isPoll || background.includes(signatureOf(write)));
}

/** The writes among some exchanges that are not the app's own doing. */
export function ownWrites(exchanges: Exchange[], background: string[]): Exchange[] {
  // A cookie holds a preference, not a record.
  const writes = exchanges.filter(({ kind, url }) => kind !== 'read' && !url.startsWith('cookie:'));
  const unusual = writes.filter((write) => !isRoutine(write, background));
  const told = unusual.filter(reachesServer).flatMap(({ typed }) => typed.map(({ param }) => param));
  // An app that saves everything to one address also writes there on loading. Such a write counts if it holds a typed
  // value that no unusual one does.
  const own = writes.filter(
    (write) => unusual.includes(write) || write.typed.some(({ param }) => !told.includes(param)),
  );
  // Where there is a certain write, the presumed ones are only the reads before or after it.
  const isPlain = own.some((write) => write.kind === 'write' && reachesServer(write));
  return own.filter(({ kind }) => kind === 'write' || !isPlain);
}

/** The main write of each step that makes a part of the change, in order. None where the trace changes no record. */
export function changesIn(trace: Trace, background: string[]): Change[] {
  const { steps, values, place, source } = trace;
  const last = steps.findLastIndex(isActive);
  if (steps[last]?.untried) return [{ step: last, write: promisedWrite(trace, steps[last]) }];
  const sent = steps.flatMap(({ exchanges }, index) => {
    // A dialog's answer completes the step before it.
    const step = steps.findLastIndex((each, at) => at <= index && isActive(each));
    // The explorer stops at the first change, so what came before its last step led up to that.
    const counts = source === 'explored' ? step === last : steps[step]?.step.do !== 'open';
    return step >= 0 && counts ? exchanges.map((write) => ({ step, write })) : [];
  });
  const own = ownWrites(
    sent.map(({ write }) => write),
    background,
  );
  const served = own.filter(reachesServer);
  // An autosave also holds all that was typed, so it counts as the change only if there is no other write.
  const asked = served.filter(({ words, operation = '' }) => !asideIn(`${operation} ${words.join(' ')}`));
  const isShown = source !== 'explored';
  // A filter that someone builds to read a list changes no record, though the list saves how it is shown.
  const isViewing = (write: Exchange): boolean =>
    isShown && (steps.at(-1)?.step.do === 'read' || asked.length > 1) && savesView(write, trace);
  const wanted = ([asked, served].find(({ length }) => length > 0) ?? own).filter((write) => !isViewing(write));
  const names = [...Object.values(values), place.record].map((value) => fold(String(value)));
  const pages = [place.url, steps[last]?.after?.movedTo].map((page) => page?.replace(/[?#].*/, ''));
  const weight = ({ write: { typed, navigation, url } }: Change): number =>
    MAIN_WRITE.carries * new Set(typed.map(({ param }) => param)).size +
    MAIN_WRITE.ownPage * Number(!navigation && pages.includes(url.replace(/[?#].*/, ''))) +
    MAIN_WRITE.navigation * Number(navigation === true) +
    MAIN_WRITE.namesRecord * Number(URL.canParse(url) && segmentsOf(url).some((part) => names.includes(fold(part))));
  const changes: Change[] = [];
  const ranked = sent
    .filter(({ write }) => wanted.includes(write))
    .sort((first, second) => second.step - first.step || weight(second) - weight(first));
  for (const [index, change] of ranked.entries()) {
    const covered = changes.flatMap(({ write }) => write.typed.map(({ param }) => param));
    const holdsMore = change.write.typed.some(({ param }) => !covered.includes(param));
    const isMain = change.step !== ranked[index - 1]?.step;
    // Earlier writes are drafts of the last one, unless they hold something that it does not.
    const counts = isMain
      ? changes.length === 0 ||
        (change.write.navigation && !onlyAsks(change, changes)) ||
        holdsMore ||
        (isShown && !onlyAsks(change, changes) && isOwnDeed(change, changes, steps))
      : isShown && holdsMore && reachesServer(change.write);
    if (counts) changes.unshift(change);
  }
  const main = changes.at(-1)?.write;
  return main && (source === 'explored' ? changesRecord(trace, main) : reachesServer(main) || !onlyLooks(trace))
    ? changes
    : [];
}

/** Whether a presumed write is only a link to the form that one of the `later` changes posts. */
function onlyAsks({ write }: Change, later: Change[]): boolean {
  const pathOf = ({ url }: Exchange): string => url.replace(/\?.*/, '');
  return (
    write.method === 'GET' &&
    later.some((other) => other.write.method === 'POST' && pathOf(other.write) === pathOf(write))
  );
}

/**
 * Whether a write before the `later` ones is a change of its own: a choice that saves itself, or a button whose label
 * says that it acts.
 */
function isOwnDeed({ step, write }: Change, later: Change[], steps: TraceStep[]): boolean {
  const taken = steps[step] as TraceStep;
  if (write.kind !== 'write' || !reachesServer(write)) return false;
  const keys = Object.keys(write.sent);
  const isRepeatedBy = ({ write: { sent } }: Change): boolean =>
    Object.keys(sent).length >= SAME_FORM.leastValues &&
    keys.filter((key) => sent[key] === write.sent[key]).length > keys.length * SAME_FORM.share;
  if (/^(select|set_checked|drag|upload)$/.test(taken.step.do)) return !later.some(isRepeatedBy);
  return taken.step.do === 'click' && isMeant({ steps: [taken] });
}

/**
 * Whether a write only saves how a list is shown. On the page for such settings they are the records, and it is a real
 * change.
 */
function savesView({ words }: Exchange, { place }: Trace): boolean {
  return words.some((word) => VIEW_SETTING.test(word)) && !VIEW_SETTING.test(place.url);
}

/** The write that an untried step's markup promises. If the markup gives no address, any write matches. */
function promisedWrite(trace: Trace, { untried }: TraceStep): Exchange {
  const typed = typedIn(trace)
    .filter((param) => trace.values[param] !== undefined)
    .slice(0, 1);
  return {
    method: '*',
    url: untried?.posts ?? '',
    kind: 'write',
    words: [],
    sent: {},
    typed: typed.map((param) => ({ param, path: '' })),
  };
}

/**
 * Whether the steps only search or filter, and then read. What the app keeps of that in the browser changes no record.
 */
function onlyLooks({ steps }: Trace): boolean {
  const isLooking = ({ step, field, control }: TraceStep): boolean =>
    field ? isSearchField(field) || step.do === 'select' : !control || /^(link|tab|opener)$/.test(control.kind);
  return steps.at(-1)?.step.do === 'read' && (steps.every(isLooking) || labelsOf({ steps }).some(namesFiltering));
}

/** A double click or an "Open" on a row, or a click on its name. */
export function opensRecord(trace: Pick<Trace, 'steps'>): boolean {
  const { step, label = '', control } = trace.steps.findLast(isActive) ?? {};
  const isOnName = control ? control.standing === 'name' : step?.do === 'click' && step.target.locators.length === 0;
  return rowOf(trace) !== undefined && (step?.do === 'double_click' || /^open$/i.test(label) || isOnName);
}

/** A control with one of these verbs opens a form, since it needs a text or a file before it can act. */
export const asksForText: (label: string) => boolean = phraseTest('reply,forward,comment,upload');

/**
 * Whether the last step is meant to change something. If so, a request that looks like a read is taken for the change.
 */
export function isMeant({ steps }: Pick<Trace, 'steps'>): boolean {
  const { control, label = '', allowed } = steps.findLast(isActive) ?? {};
  const saysItActs =
    (control?.kind === 'toggle' && !shownState(label)) ||
    (isVerb(label) && !asksForText(label)) ||
    /^(delete|save|clear)$/.test(actionOf(label) ?? '');
  return allowed || saysItActs || steps.some(({ asked }) => asked !== undefined);
}

/** The classes that a step gave its row, or took from it. */
export function changedClasses({ before, after }: TraceStep): string[] {
  const [was = [], is = []] = [before?.classes, after?.classes];
  return [...is, ...was].filter((name) => is.includes(name) !== was.includes(name));
}

/** The explorer tries everything, so its write counts only on evidence that it was about a record. */
function changesRecord(trace: Trace, write: Exchange): boolean {
  const taken = trace.steps.findLast(isActive) as TraceStep;
  const { control, label = '', before, after } = taken;
  const isOnRow = rowOf(trace) !== undefined;
  const hasInputs = trace.steps.some((each) => each.field && inputOf(each));
  // A control whose label holds the typed text is an autocomplete's suggestion, and does not submit the form.
  if (typedIn(trace).some((param) => label.includes(String(trace.values[param])) && MARKER.test(label))) return false;
  // Values that go out in a GET narrow a list, unless a button says that it stores them.
  if (
    hasInputs &&
    write.kind === 'presumed' &&
    !/^(save|create|send|rename)$/.test(actionOf(label) ?? '') &&
    !isVerb(label)
  )
    return false;
  if (write.typed.length > 0) return true;
  if (savesView(write, trace)) return false;
  if (hasInputs) {
    // The write may not show the inputs: a body with a file cannot be read, and a choice may be sent as an id.
    const isOpaque = typedIn(trace).length === 0 || trace.steps.some(({ step }) => step.do === 'upload');
    return (
      (reachesServer(write) && write.kind === 'write' && (isOpaque || write.navigation === true)) ||
      (isOnRow && typedIn(trace).length === 0)
    );
  }
  if (!control || control.kind === 'tab' || opensRecord(trace)) return false;
  // A click that misses its icon opens the row instead, and that request is named as a read.
  const isNamedRead = write.method === 'GET' && readingOf(write.operation ?? '') !== undefined;
  if (reachesServer(write)) return write.kind === 'write' || (isMeant(trace) && !isNamedRead);
  // Browser storage also remembers what is open or selected, so there a write must show in the records.
  const onlySelects =
    (after?.appeared?.controls ?? 0) > 1 &&
    changedClasses(taken).every((name) => /select|active|checked|hover/i.test(name));
  const showsInRows = String(before?.rows) !== String(after?.rows) || (control.kind === 'toggle' && !onlySelects);
  return !after?.movedTo && (actionOf(label) === 'delete' || (isOnRow && showsInRows));
}

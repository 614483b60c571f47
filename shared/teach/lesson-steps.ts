import type { Run } from '../engine/context.ts';
import { unexpectedDialog } from '../engine/failures.ts';
import { isIdentifier } from '../model/routes.ts';
import type { Call } from '../protocol/call.ts';
import { segmentsOf } from '../recipe/address.ts';
import type { App } from '../recipe/app.ts';
import type { Rehearser } from '../rehearse/rehearser.ts';
import { RoteError, toFailure } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { type Frame, unlessGone } from '../tab/frame.ts';
import { settle } from '../tab/waiting.ts';
import { spelledOut } from '../trust/ask.ts';
import { authorize } from '../trust/authorize.ts';
import { asChoice, type Sighting } from './act.ts';
import { dangerOf } from './danger.ts';
import { foreignOrigins } from './frames.ts';
import { assertFindable, closeIfOpen, type Intended, intend, perform, readingFor, sightNow } from './perform.ts';
import { isReading, type PageStep } from './requests.ts';
import { settleStep } from './retrace.ts';
import { type Refs, staleRef } from './snapshot.ts';
import teachScript from './teach.gen.ts';
import { isSearching } from './tidy.ts';
import type { Trail } from './trail.ts';
import { leadsToSection } from './view.ts';

/** Performs the steps that an agent gives in one call, and adds each to the lesson's trail. */

/** A search that runs as one types waits about this long for the next key. */
const DEBOUNCE_MS = 450;

/** A lesson as it stands. */
export interface Standing {
  runtime: Runtime;
  rehearser: Rehearser;
  url: string;
  app: App;
  refs: Refs;
  trail: Trail;
  /** What was typed into password and card fields. */
  secrets: Set<string>;
  live: boolean;
  isInTask(): boolean;
}

interface Turn extends Standing {
  run: Run;
  /** Each ref of the call, as it was before the first step. */
  sighted: Map<number, Sighting>;
  call: Call;
}

/** Every ref is looked at before any step runs, so that a stale one stops the call whole. */
export async function sightAll(
  { rehearser, refs, app }: Standing,
  steps: PageStep[],
  isSwitching: boolean,
): Promise<Map<number, Sighting>> {
  const sighted = new Map<number, Sighting>();
  for (const number of steps.flatMap(({ ref, to }) => [ref ?? [], to ?? []].flat())) {
    const named = refs.get(number);
    const isOfOtherTab = isSwitching || named.frame.tab !== rehearser.tab;
    named.seen = (await sightNow(named, false)) ?? (isOfOtherTab ? named.seen : undefined) ?? undefined;
    if (!named.seen) throw staleRef(number);
    sighted.set(number, named.seen);
    app.frameOrigins.push(...foreignOrigins(named.frame).filter((each) => !app.frameOrigins.includes(each)));
  }
  return sighted;
}

export async function performAll(turn: Turn, steps: PageStep[]): Promise<undefined> {
  for (const [index, asked] of steps.entries()) {
    if (asked.do === 'answer_dialog' && index > 0) continue;
    const rest = steps.slice(index + 1);
    const end = rest.findIndex((step) => step.do !== 'answer_dialog');
    const answers = rest.slice(0, end < 0 ? rest.length : end).map((step) => intend(step, turn.run));
    try {
      await performOne(turn, asked, answers);
    } catch (error) {
      const failure = toFailure(error);
      throw RoteError.from({ ...failure, error: `Step ${index + 1} of this call failed: ${failure.error}` });
    }
  }
}

async function performOne(turn: Turn, asked: PageStep, answers: Intended[]): Promise<void> {
  const { runtime, rehearser, refs, trail, secrets, live, isInTask, run, sighted, call } = turn;
  const { log } = trail;
  const named = asked.ref === undefined ? undefined : refs.get(asked.ref);
  const reads = isReading(asked);
  if (reads && named && named.frame.tab !== rehearser.tab) throw staleRef(asked.ref as number);
  if (isInTask() && live && !reads) await stayInTask(turn, asked, named?.frame);
  const isTurn = /^(click|fill|append|press)$/.test(asked.do);
  const now = named && !reads ? await sightNow(named, isTurn) : undefined;
  const [was, is] = [sighted.get(asked.ref ?? 0)?.row, now?.row];
  // A list may reuse an element for another record, as while the person was being asked.
  if (was?.isRecord && is && is.key !== was.key) throw staleRef(asked.ref as number);
  const seen = now ?? sighted.get(asked.ref ?? 0) ?? (asked.do === 'press' ? await sightFocused(run) : undefined);
  if (seen?.row && leadsToSection(seen, rehearser.tab.url)) seen.row.isRecord = false;
  const act = reads
    ? await readingFor(asked, named ?? { frame: rehearser.tab.mainFrame })
    : intend(asked, run, seen, sighted.get(asked.to ?? 0));
  act.rowParam ??= trail.acts.findLast((each) => each.rowParam && each.seen?.row?.key === act.seen?.row?.key)?.rowParam;
  const handle = named && now && (await assertFindable(run, act, named));
  const onRecord = trail.acts.some(({ rowParam }) => rowParam) || segmentsOf(rehearser.tab.url).some(isIdentifier);
  const danger = dangerOf(act.step, seen, onRecord);
  if (danger) await authorize(runtime, { kind: 'control', url: turn.url, ...danger, live }, call);
  if (handle && act.step.do === 'select') act.offered = await closeIfOpen(run, handle);
  if (seen?.field?.secret && asked.do === 'fill') secrets.add(String(asked.value));
  const [url, mark, dialogs] = [trail.addressOf(rehearser.tab), log.mark, run.log.dialogs.length];
  await perform(run, act, answers);
  if (isSearching(act)) await settle(rehearser.tab, run.stepMs, DEBOUNCE_MS);
  await settleStep(rehearser);
  const question = run.log.dialogs.slice(dialogs).find(({ type }) => type !== 'alert');
  if (question)
    throw new RoteError(
      'state_error',
      unexpectedDialog(question).message,
      'Give the step again, with an answer_dialog step right after it.',
    );
  const choice = act.param && seen?.option && asked.do === 'click' ? asChoice(seen.option) : {};
  const blank = seen?.field?.secret && act.step.do === 'fill' ? { step: { ...act.step, value: '' } } : {};
  log.add({ ...act, ...choice, ...blank, url, danger: danger?.reason }, mark);
  for (const answer of answers) log.add({ ...answer, url });
  trail.wasLive ||= live;
  trail.noteLoad(rehearser.tab);
}

/** The yes was for one origin. A step on another needs its own. */
async function stayInTask({ runtime, rehearser, sighted, call }: Turn, step: PageStep, frame?: Frame): Promise<void> {
  const { tab, run } = rehearser;
  const [url = tab.url] = foreignOrigins(frame ?? run.touched?.frame ?? tab.mainFrame);
  if (step.do !== 'open') await authorize(runtime, { kind: 'steps', url, detail: inWords(step, sighted) }, call);
}

async function sightFocused({ tab, touched }: Run): Promise<Sighting | undefined> {
  const frame = touched?.frame ?? tab.mainFrame;
  const ref = await unlessGone(frame.use(teachScript).focusedRef());
  return ref === undefined ? undefined : sightNow({ frame, ref }, false);
}

export function inWords({ do: kind, ref, value }: PageStep, sighted: Map<number, Sighting>): string {
  const seen = sighted.get(ref ?? 0);
  const given = value === undefined ? '' : seen?.field?.secret ? '(hidden)' : spelledOut(value);
  const row = seen?.row?.isRecord ? `in the row ${JSON.stringify(seen.row.key)}` : '';
  return [kind.replace('_', ' '), seen?.target.description, row, given].filter(Boolean).join(' ');
}

/** A prompt does not say that it asks for a password. */
export function mayBeSecret({ do: kind, ref, value }: PageStep, sighted: Map<number, Sighting>): boolean {
  return sighted.get(ref ?? 0)?.field?.secret === true || (kind === 'answer_dialog' && typeof value === 'string');
}

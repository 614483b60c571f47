import type { Row } from '../../page/rows.ts';
import type { StepOf } from '../../recipe/step.ts';
import type { Field, List } from '../../recipe/target.ts';
import { clip, PAGE_FIELD_CHARACTERS } from '../../result/limits.ts';
import { RoteError } from '../../result/result.ts';
import type { Fetched } from '../../tab/fetch-log.ts';
import { type Frame, unlessGone } from '../../tab/frame.ts';
import { settle, until } from '../../tab/waiting.ts';
import { failureAmong } from '../answers.ts';
import { inPage, type Run } from '../context.ts';
import { assertExists, isRecordComing } from '../existence.ts';
import { notLoaded } from '../failures.ts';
import { find, frameBehind } from '../find.ts';
import { asksForGiven, isUnasked } from '../request-match.ts';
import { awaitReturn, isAtLogin, signInNeeded } from '../view.ts';
import { LATE_ROWS_MS, readList } from './read-list.ts';

/** Covers an update that a page's scripts put off until just after the load. */
const RENDERED_QUIET_MS = 5;
/** A page that is fed by a socket asks again on a timer, and no frame says that it was the last. */
const SOCKET_QUIET_MS = 300;

const MOST_NAVIGATIONS = 2;

/** A page may start to load its answer well after the input, and the reading then starts over on that. */
export async function read(run: Run, step: StepOf<'read'>): Promise<void> {
  for (let count = 0; count < MOST_NAVIGATIONS; count += 1) {
    if (await unlessGone(readOnce(run, step).then(() => true))) return;
  }
  await readOnce(run, step);
}

async function readOnce(run: Run, step: StepOf<'read'>): Promise<void> {
  await awaitData(run, step);
  const holder = step.target && (await find(run, step.target, { slot: 'target' }));
  const frame = holder?.frame ?? run.tab.mainFrame;
  if (step.fields) {
    run.log.output.item = {
      ...(run.log.output.item as Row),
      ...(await readDetail(run, frame, step.fields, holder?.ref)),
    };
  }
  if (step.list) await readList(run, frame, step.list, holder?.through);
}

/** Waits until the page has answered the last input, and shows what it will show. */
async function awaitData(run: Run, { list }: StepOf<'read'>): Promise<void> {
  const { tab } = run;
  if (run.touched && list) {
    // Until then, the rows that show may be those from before the input.
    const before = run.step.atInput.rows ?? (await unlessGone(inPage(tab.mainFrame).rowsDigest(list)));
    // While a typed query waits out its debounce, a request that starts is about something else.
    const isTyped = run.form.filled.length > 0;
    const hasAnswered = async (): Promise<boolean> =>
      tab.loading ||
      tab.documents > run.step.atInput.documents ||
      (!isTyped && tab.traffic.fetches > run.step.atInput.fetches) ||
      (await inPage(tab.mainFrame).rowsDigest(list)) !== before;
    await until(tab, hasAnswered, isTyped ? LATE_ROWS_MS * 2 : LATE_ROWS_MS);
  }
  const isRendered = !run.touched && !tab.traffic.hasFetched && !tab.url.includes('#');
  await settle(
    tab,
    run.stepMs,
    tab.traffic.sockets.asked.length > 0 ? SOCKET_QUIET_MS : isRendered ? RENDERED_QUIET_MS : undefined,
  );
  await awaitReturn(run);
  await run.runner.beforeAct?.();
  await assertAnswered(run, list);
}

/** Where the request for what was asked has failed, the page still shows what it showed before. */
async function assertAnswered(run: Run, list?: List): Promise<void> {
  const { tab, touched, step } = run;
  const { fetched, documentStatus = 200 } = tab.traffic;
  if (!touched) return;
  if (tab.documents > step.atInput.documents && documentStatus >= 400 && documentStatus !== 404)
    throw documentStatus === 401
      ? signInNeeded(run)
      : notLoaded(`The page answered with status ${documentStatus}.`, documentStatus);
  const isAnswer = (each: Fetched): boolean => asksForGiven(run, each);
  const isAsBefore = async (): Promise<boolean> =>
    list !== undefined && (await unlessGone(inPage(tab.mainFrame).rowsDigest(list))) === step.atInput.rows;
  if (fetched.pending().some(isAnswer) && (await isAsBefore())) {
    if (!(await until(tab, () => !fetched.pending().some(isAnswer), run.stepMs)))
      throw new RoteError('timeout', `The app did not answer within ${run.stepMs / 1000} s.`, 'Call again.');
    await settle(tab, run.stepMs);
  }
  const carrying = fetched.since(0).filter(isAnswer);
  const suspects =
    carrying.length > 0
      ? carrying
      : fetched.since(step.atInput.fetches).filter((each) => !isUnasked(each, run.purpose));
  const failure = await failureAmong(run, suspects);
  if (failure && (await isAsBefore())) throw failure;
}

async function readDetail(run: Run, frame: Frame, fields: Field[], ref?: number): Promise<Row> {
  const page = inPage(frame);
  let idleSince = Date.now();
  const look = async (): Promise<Row | false> => {
    const [found, atLogin] = await Promise.all([page.readFields(fields, ref), isAtLogin(run)]);
    if (atLogin) throw signInNeeded(run);
    const isBusy = run.tab.traffic.busy || isRecordComing(run);
    if (isBusy) idleSince = Date.now();
    const count = Object.keys(found).length;
    // A heading is often drawn before the record under it.
    const isDrawn = !(await page.lacksForm(fields, ref));
    if (!isBusy) await assertExists(run, isDrawn && count * 2 > fields.length);
    if (!isDrawn) return false;
    if (count * 2 > fields.length) return found;
    return (
      count > 0 &&
      Date.now() - idleSince > LATE_ROWS_MS &&
      !(await page.isLoading()) &&
      (await page.showsInContent(
        fields.filter(({ name }) => name in found),
        ref,
      )) &&
      found
    );
  };
  const item = await until(run.tab, look, run.stepMs);
  if (!item) {
    throw new RoteError(
      'selector_not_found',
      `The page does not show the record's ${fields.map(({ name }) => name).join(', ')}.`,
      'If the app has changed, learn it again in repair mode.',
    );
  }
  for (const [name, value] of Object.entries(item)) {
    if (typeof value !== 'object' || Array.isArray(value)) continue;
    const inner = await frameBehind({ frame, ref: value.frame });
    const text =
      inner && (await until(run.tab, async () => (await inPage(inner).pageText()) || undefined, LATE_ROWS_MS));
    item[name] = clip(text ?? '', PAGE_FIELD_CHARACTERS);
  }
  return item;
}

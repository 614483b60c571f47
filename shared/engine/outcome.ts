import { namesFailure } from '../language/actions.ts';
import type { Notice } from '../page/notices.ts';
import { queryOf, segmentsOf } from '../recipe/address.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { type Check, picksRow, type Step } from '../recipe/step.ts';
import { targetsOf } from '../recipe/walk.ts';
import { describeCheck } from '../recipe/wording.ts';
import { clip } from '../result/limits.ts';
import type { RoteError } from '../result/result.ts';
import { unlessGone } from '../tab/frame.ts';
import type { Write } from '../tab/traffic.ts';
import { navigate, settle, until } from '../tab/waiting.ts';
import { assertAccepted, objectionTo, partlyDone } from './acceptance.ts';
import { type Baseline, examine, type Finding, isOver } from './checks.ts';
import { inPage, type Run } from './context.ts';
import { asRefusal, outcomeUnknown, refused, unexpectedDialog } from './failures.ts';
import { hasMoved, newNotices, withoutStanding, wordingOf } from './messages.ts';
import { checksDue, ownWrites } from './own-writes.ts';
import { confirmsSaving } from './payload.ts';
import { givenTexts, isBlind } from './request-match.ts';
import { isAtLogin } from './view.ts';

/** An app validates before it sends, so a message that is still there after this long with nothing sent is its answer. */
const REFUSAL_MS = 400;
/** A page that a server has just rendered holds its message already. */
const RENDERED_QUIET_MS = 5;

/** What is known once the page has answered. */
interface Evidence {
  baseline: Baseline;
  writes: Write[];
  notices: Notice[];
  /** The page itself shows the change. */
  isShown: boolean;
}

/** Where a tool does not know its request, these are signs that it worked: a text that was given, and its button gone. */
export function signsOfChange(run: Run, { outcome }: Recipe, commit?: Step): Check[] {
  if (!outcome.some(isBlind) || run.mode.rehearsal) return [];
  return [
    ...givenTexts(run).map((text): Check => ({ check: 'text', text: text.split('\n')[0] ?? text })),
    ...(commit ? targetsOf(commit) : []).map((target): Check => ({ check: 'target', target, gone: true })),
  ];
}

/** Proves that the write happened, and gives the app's own message about it. Anything less is a failure. */
export async function checkOutcome(
  run: Run,
  { outcome, steps, signs }: Pick<Recipe, 'outcome' | 'steps'> & { signs: Check[] },
  baseline: Baseline,
): Promise<string | undefined> {
  const { tab } = run;
  const hasRequest = outcome.some((check) => check.check === 'request');
  // With the write held back, a server-fed page has nothing new to show.
  const checks = checksDue(run, outcome).filter(
    (check) => !(run.mode.rehearsal && hasRequest && check.check !== 'request'),
  );
  const own = (): Write[] => ownWrites(run, checks, baseline);
  const findings = await awaitFindings(run, checks, baseline);
  if (run.mode.rehearsal && !findings.includes('fails')) return undefined;
  const isLocal = own().length === 0 && checks.some(({ check }) => check === 'storage');
  if (!isLocal) {
    const isRendered = own().length > 0 && tab.documents > baseline.documents;
    await settle(tab, run.stepMs, isRendered ? RENDERED_QUIET_MS : undefined);
    if (!own().every((write) => isOver(run, write))) {
      await until(tab, () => own().every((write) => isOver(run, write)), run.stepMs);
      await settle(tab, run.stepMs);
    }
    // A row that was shown in hope is taken back when the server says no.
    for (const [index, check] of checks.entries()) {
      if (check.check !== 'row' || findings[index] === 'fails') continue;
      const stands = async (): Promise<boolean> => (await examine(run, check, checks, baseline)) !== 'fails';
      if (!(await until(tab, stands, REFUSAL_MS))) findings[index] = 'fails';
    }
  }
  const [atLogin, notices] = await Promise.all([isAtLogin(run), newNotices(run, baseline)]);
  const writes = own();
  const bodies = await Promise.all(writes.map(async (write) => (await write.responseBody?.()) ?? ''));
  const doubt = await assertAccepted(run, writes, notices, atLogin);
  const failing = checks[findings.indexOf('fails')];
  if (failing || !isProven(run, findings, checks, baseline)) {
    const problem = failing
      ? `this did not hold: ${describeCheck(failing).replace('Check that ', '')}`
      : 'the app sent nothing, and its page shows no change';
    const failure = await objection(run, baseline, writes.length > 0);
    const taken = checks.some(({ check }, index) => check === 'request' && findings[index] === 'proves');
    if (taken && failing?.check === 'request')
      throw partlyDone(failure?.message ?? `The steps ran, but ${problem}.`, writes);
    throw failure ?? outcomeUnknown(`The steps ran, but ${problem}.`);
  }
  const isShown = checks.some(({ check }, index) => check !== 'request' && findings[index] === 'proves');
  const isConfirmed =
    writes.length > 0 &&
    writes.every(({ status }, index) => status === 201 || confirmsSaving(bodies[index] ?? '', givenTexts(run)));
  if (!isConfirmed) await assertNoComplaint(run, { baseline, writes, notices, isShown });
  const isUnannounced = writes.length > 0 && !notices.some(({ tone }) => tone === 'success');
  const isUnattested = isUnannounced && !isShown;
  if (doubt && isUnattested) throw outcomeUnknown(`The app's answer is neither a yes nor a no: ${clip(doubt, 300)}`);
  // A form that the click itself sent, and that the server answered with a redirect, is no stranger's request.
  const isSubmitted = writes.some(
    ({ navigation, method, redirectedTo }) => navigation && method !== 'GET' && redirectedTo,
  );
  if (isUnattested && !isConfirmed && !isSubmitted && checks.some(isBlind) && !(await showsAny(run, signs, baseline)))
    throw outcomeUnknown('This tool does not know the request that it writes by, and the page shows no change.');
  const gavePage = writes.every(({ navigation, redirectedTo }) => navigation && !redirectedTo);
  if (isUnattested && gavePage && writes.every(({ method }) => method === 'GET'))
    throw outcomeUnknown('The link led to a page that shows no change. That page may only ask for a confirmation.');
  // Such a page may stand at the list's own address, where the row then seems gone.
  if (isUnannounced && gavePage && steps.some(picksRow))
    throw outcomeUnknown(
      'The action led to a page that announces no change. That page may only ask for a confirmation.',
    );
  if (isUnattested && writes.some(({ redirectedTo }) => redirectedTo) && handsOnToEditor(run, baseline))
    throw outcomeUnknown('The form led to an editor with what was typed, and nothing shows that it was stored yet.');
  return (
    notices.find(({ tone }) => tone === 'success') ??
    notices.find(({ tone, announced }) => announced && tone === 'neutral')
  )?.text;
}

async function showsAny(run: Run, signs: Check[], baseline: Baseline): Promise<boolean> {
  const findings = await Promise.all(signs.map((sign) => examine(run, sign, signs, baseline)));
  if (findings.includes('proves')) return true;
  return (
    !hasMoved(run, baseline) &&
    baseline.lists !== undefined &&
    baseline.lists !== (await inPage(run.tab.mainFrame).listsDigest())
  );
}

/** A stored record's editor is opened by its id. One that is handed a text just typed may be the form's second step. */
function handsOnToEditor(run: Run, baseline: Baseline): boolean {
  const { url } = run.tab;
  const values = [...queryOf(url).values()];
  const isEditor = [segmentsOf(url).at(-1) ?? '', ...values].some((name) => /edit(or)?(\.\w+)?$/i.test(name));
  const earlier = [...segmentsOf(baseline.url), ...queryOf(baseline.url).values()];
  return isEditor && givenTexts(run).some((text) => values.includes(text) && !earlier.includes(text));
}

/** Waits until the checks pass, or the app has plainly said no. */
async function awaitFindings(run: Run, checks: Check[], baseline: Baseline): Promise<Finding[]> {
  const { tab } = run;
  const started = Date.now();
  let findings: Finding[] = checks.map(() => 'fails');
  const isDecided = async (): Promise<boolean> => {
    run.signal.throwIfAborted();
    findings = await Promise.all(checks.map((check) => examine(run, check, checks, baseline)));
    if (!findings.includes('fails') && isProven(run, findings, checks, baseline)) return true;
    if (tab.loading || tab.traffic.busy || Date.now() - started < REFUSAL_MS) return false;
    const writes = ownWrites(run, checks, baseline);
    const objections = await Promise.all(writes.map((write) => objectionTo(run, write)));
    return (
      writes.some(({ state }) => state === 'failed') ||
      objections.some((each) => each && each.kind !== 'unclear') ||
      (await objection(run, baseline, writes.length > 0)) !== undefined ||
      isAtLogin(run)
    );
  };
  await until(tab, isDecided, run.stepMs);
  run.runner.onProgress?.();
  return findings;
}

/** Checks that were true before the write prove nothing by themselves. */
function isProven(run: Run, findings: Finding[], checks: Check[], baseline: Baseline): boolean {
  return (
    findings.includes('proves') ||
    ownWrites(run, checks, baseline).length > 0 ||
    run.log.writes.some(({ state }) => state === 'held')
  );
}

/** What the app said against the step: in a dialog, in the browser's validation or on the page. */
async function objection(run: Run, baseline: Baseline, wasSent: boolean): Promise<RoteError | undefined> {
  const dialog = run.log.dialogs.slice(baseline.dialogs).at(-1);
  if (dialog) {
    const error = unexpectedDialog(dialog);
    return wasSent ? error : asRefusal(error);
  }
  const page = inPage(run.touched?.frame ?? run.tab.mainFrame);
  const invalid = wasSent ? [] : ((await unlessGone(page.validationMessages())) ?? []);
  if (invalid.length > 0) return refused(invalid.slice(0, 5).join(' '));
  const errors = (await newNotices(run, baseline)).filter(({ tone }) => tone === 'error');
  if (errors.length > 0) {
    const isElsewhere = wasSent && hasMoved(run, baseline) && !errors.some(({ inForm }) => inForm);
    return isElsewhere ? outcomeUnknown(`The app says: ${wordingOf(errors)}`) : refused(wordingOf(errors));
  }
  // A form that complained while it was being filled says nothing new on being sent.
  const earlier = wasSent ? [] : baseline.notices.filter(({ tone, ofField }) => tone === 'error' && ofField);
  return earlier.length > 0 && (await unlessGone(page.isAnyShown(earlier.map(({ ref }) => ref))))
    ? refused(wordingOf(earlier))
    : undefined;
}

/** The server said 200, which it also says when it sends a form back. */
async function assertNoComplaint(run: Run, { baseline, writes, notices, isShown }: Evidence): Promise<void> {
  const alert = run.log.dialogs.slice(baseline.dialogs).find(({ message }) => namesFailure(message));
  const isPraised = notices.some(({ tone }) => tone === 'success');
  const isFormAnswer = writes.some(({ navigation, redirectedTo }) => navigation && !redirectedTo);
  const isStillTyped = (): Promise<boolean> => inPage(run.tab.mainFrame).isAnyTyped(givenTexts(run));
  let complaints = notices.filter(({ tone }) => tone === 'error' || (tone === 'warning' && !isShown && !isPraised));
  const isOnNextPage = complaints.length > 0 && !isFormAnswer && hasMoved(run, baseline);
  // The page after a write that was taken may itself fail, and then shows its error and nothing else.
  const isNextPagesOwn = isOnNextPage && (await inPage(run.tab.mainFrame).isBare());
  if (isOnNextPage) complaints = await withoutStanding(run, complaints, baseline);
  if (alert || complaints.length > 0) {
    const said = alert?.message ?? wordingOf(complaints);
    // A form that is emptied after saving may at once complain of its empty fields.
    const wasEmptied =
      !alert &&
      !hasMoved(run, baseline) &&
      complaints.every(({ inForm }) => inForm) &&
      givenTexts(run).length > 0 &&
      !(await isStillTyped());
    const isClear = !isShown && !isPraised && !wasEmptied && (alert || complaints.some(({ tone }) => tone === 'error'));
    throw isClear && (alert || !isNextPagesOwn)
      ? refused(said)
      : outcomeUnknown(`The app took the request, but says: ${clip(said, 500)}`);
  }
  if (!isFormAnswer || isShown || isPraised || !(await isStillTyped())) return;
  // An edit form shows saved values too, and then shows them again when it is loaded afresh.
  await navigate(run.tab, run.tab.url, run.stepMs);
  if (await isStillTyped()) return;
  throw outcomeUnknown(`The app sent the form back unsaved.${notices[0] ? ` It says: ${notices[0].text}` : ''}`);
}

import type { Recipe } from '../recipe/recipe.ts';
import type { Check, Step } from '../recipe/step.ts';
import { targetsOf } from '../recipe/walk.ts';
import { describeCheck } from '../recipe/wording.ts';
import type { RoteError } from '../result/result.ts';
import { unlessGone } from '../tab/frame.ts';
import type { Write } from '../tab/traffic.ts';
import { settle, until } from '../tab/waiting.ts';
import { assertAccepted, objectionTo, partlyDone } from './acceptance.ts';
import { assertAttested } from './attestation.ts';
import { type Baseline, examine, type Finding, isOver } from './checks.ts';
import { inPage, type Run } from './context.ts';
import { asRefusal, outcomeUnknown, refused, unexpectedDialog } from './failures.ts';
import { hasMoved, newNotices, wordingOf } from './messages.ts';
import { checksDue, ownWrites } from './own-writes.ts';
import { givenTexts, isBlind } from './request-match.ts';
import { isAtLogin } from './view.ts';

/** An app validates before it sends, so a message that is still there after this long with nothing sent is its answer. */
const REFUSAL_MS = 400;
/** A page that a server has just rendered holds its message already. */
const RENDERED_QUIET_MS = 5;

/** Where a tool does not know its request, these are signs that it worked: a text that was given, and its button gone. */
export function signsOfChange(run: Run, { outcome }: Recipe, commit?: Step): Check[] {
  if (!outcome.some(isBlind) || run.mode.rehearsal) return [];
  return [
    ...givenTextChecks(run),
    ...(commit ? targetsOf(commit) : []).map((target): Check => ({ check: 'target', target, gone: true })),
  ];
}

export function givenTextChecks(run: Run): Check[] {
  return givenTexts(run).map((text) => ({ check: 'text', text: text.split('\n')[0] ?? text }));
}

/** Proves that the write happened, and gives the app's own message about it. Anything less is a failure. */
export async function checkOutcome(
  run: Run,
  { outcome, steps, signs }: Pick<Recipe, 'outcome' | 'steps'> & { signs: Check[] },
  baseline: Baseline,
): Promise<string | undefined> {
  const hasRequest = outcome.some((check) => check.check === 'request');
  // With the write held back, a server-fed page has nothing new to show.
  const checks = checksDue(run, outcome).filter(
    (check) => !(run.mode.rehearsal && hasRequest && check.check !== 'request'),
  );
  const findings = await awaitFindings(run, checks, baseline);
  if (run.mode.rehearsal && !findings.includes('fails')) return undefined;
  const isLocal = ownWrites(run, checks, baseline).length === 0 && checks.some(({ check }) => check === 'storage');
  if (!isLocal) await awaitLastWord(run, checks, findings, baseline);
  const [atLogin, notices] = await Promise.all([isAtLogin(run), newNotices(run, baseline)]);
  const writes = ownWrites(run, checks, baseline);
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
  await assertAttested(run, { checks, steps, signs }, { baseline, writes, notices, isShown, doubt });
  return (
    notices.find(({ tone }) => tone === 'success') ??
    notices.find(({ tone, announced }) => announced && tone === 'neutral')
  )?.text;
}

/** Waits for the server's answers and for the page to show them, which may undo a finding. */
async function awaitLastWord(run: Run, checks: Check[], findings: Finding[], baseline: Baseline): Promise<void> {
  const { tab } = run;
  const own = (): Write[] => ownWrites(run, checks, baseline);
  const isRendered = own().length > 0 && tab.documents > baseline.documents;
  // A page that a direct route fetched runs no scripts, so it will not change.
  if (!run.runner.load) await settle(tab, run.stepMs, isRendered ? RENDERED_QUIET_MS : undefined);
  if (!own().every((write) => isOver(run, write))) {
    await until(tab, () => own().every((write) => isOver(run, write)), run.stepMs);
    await settle(tab, run.stepMs);
  }
  // An app may show a row before the server has answered, and remove it when the server refuses.
  for (const [index, check] of checks.entries()) {
    if (check.check !== 'row' || findings[index] === 'fails') continue;
    const stands = async (): Promise<boolean> => (await examine(run, check, checks, baseline)) !== 'fails';
    if (!(await until(tab, stands, REFUSAL_MS))) findings[index] = 'fails';
  }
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
  // A field's error from before the commit still counts, since the form does not show it anew on being sent.
  const earlier = wasSent ? [] : baseline.notices.filter(({ tone, ofField }) => tone === 'error' && ofField);
  return earlier.length > 0 && (await unlessGone(page.isAnyShown(earlier.map(({ ref }) => ref))))
    ? refused(wordingOf(earlier))
    : undefined;
}

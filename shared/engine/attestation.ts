import { actionOf, namesFailure } from '../language/actions.ts';
import type { Notice } from '../page/notices.ts';
import { queryOf, segmentsOf } from '../recipe/address.ts';
import { type Check, picksRow, type Step } from '../recipe/step.ts';
import { targetsOf } from '../recipe/walk.ts';
import { clip } from '../result/limits.ts';
import type { Write } from '../tab/traffic.ts';
import { bringsForm } from './acceptance.ts';
import { type Baseline, examine } from './checks.ts';
import { inPage, type Run } from './context.ts';
import { outcomeUnknown, refused } from './failures.ts';
import { hasMoved, withoutStanding, wordingOf } from './messages.ts';
import { confirmsSaving } from './payload.ts';
import { givenTexts, isBlind } from './request-match.ts';
import { loadAfresh } from './view.ts';

/** What the tool did and looked for. */
interface Attempt {
  steps: Step[];
  checks: Check[];
  signs: Check[];
}

/** What is known once the page has answered. */
interface Evidence {
  baseline: Baseline;
  writes: Write[];
  notices: Notice[];
  /** The page itself shows the change. */
  isShown: boolean;
  /** What the server said, where that was neither a yes nor a no. */
  doubt?: string;
}

/** A server may take a request and store nothing. Throws unless its answer or its page speaks for a change. */
export async function assertAttested(run: Run, { steps, checks, signs }: Attempt, evidence: Evidence): Promise<void> {
  const { baseline, writes, notices, isShown, doubt } = evidence;
  const isConfirmed = await confirmSaving(run, writes);
  if (!isConfirmed) await assertNoComplaint(run, evidence);
  if (writes.length === 0 || notices.some(({ tone }) => tone === 'success')) return;
  const gavePage = writes.every(({ navigation, redirectedTo }) => navigation && !redirectedTo);
  if (gavePage && (await hasSignedOut(run, steps, evidence))) return;
  // A page that asks for confirmation may have the list's own address, so that the row only seems gone.
  if (gavePage && (steps.some(picksRow) || (!isShown && writes.every(({ method }) => method === 'GET'))))
    throw outcomeUnknown('The action led to a page that announces no change. It may only ask for a confirmation.');
  if (await showsNextStep(run, evidence))
    throw outcomeUnknown('The app answered with a further form, and nothing shows that the change is made yet.');
  if (isShown) return;
  if (doubt) throw outcomeUnknown(`The app's answer is neither a yes nor a no: ${clip(doubt, 300)}`);
  if (!isConfirmed && !writes.some(isTakenForm) && checks.some(isBlind) && !(await showsAny(run, signs, baseline)))
    throw outcomeUnknown('This tool does not know the request that it writes by, and the page shows no change.');
  if (writes.some(({ redirectedTo }) => redirectedTo) && handsOnToEditor(run, baseline))
    throw outcomeUnknown('The form led to an editor with what was typed, and nothing shows that it was stored yet.');
}

/**
 * Whether a sign-out took effect. A page that only asks to confirm it still offers to sign out, or has a waiting form.
 */
async function hasSignedOut(run: Run, steps: Step[], evidence: Evidence): Promise<boolean> {
  const [target] = steps.filter(({ commits }) => commits).flatMap(targetsOf);
  if (!target || actionOf(target.fingerprint?.name ?? '') !== 'logout') return false;
  return !(await inPage(run.tab.mainFrame).offersLogout()) && !(await showsNextStep(run, evidence));
}

async function confirmSaving(run: Run, writes: Write[]): Promise<boolean> {
  const confirms = async ({ status, responseBody }: Write): Promise<boolean> =>
    status === 201 || confirmsSaving((await responseBody?.()) ?? '', givenTexts(run));
  return writes.length > 0 && (await Promise.all(writes.map(confirms))).every(Boolean);
}

/**
 * Whether the server answered with a new form. Such a question or second step can look like success, since it may show
 * what was typed and take the list off the page.
 */
async function showsNextStep(run: Run, { writes, baseline }: Evidence): Promise<boolean> {
  const last = writes.at(-1);
  if (!last || !(await bringsForm(last))) return false;
  return (await inPage(run.tab.mainFrame).waitingForms()).some((form) => !baseline.forms.includes(form));
}

/** A form that the click sent and the server answered with a redirect is the tool's own write. */
function isTakenForm({ navigation, method, redirectedTo }: Write): boolean {
  return navigation === true && method !== 'GET' && redirectedTo !== undefined;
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

/**
 * Whether the form only passed its text on to an editor, as its second step. The editor of a stored record has the
 * record's id in its address, not a text that was just typed.
 */
function handsOnToEditor(run: Run, baseline: Baseline): boolean {
  const { url } = run.tab;
  const values = [...queryOf(url).values()];
  const isEditor = [segmentsOf(url).at(-1) ?? '', ...values].some((name) => /edit(or)?(\.\w+)?$/i.test(name));
  const earlier = [...segmentsOf(baseline.url), ...queryOf(baseline.url).values()];
  return isEditor && givenTexts(run).some((text) => values.includes(text) && !earlier.includes(text));
}

/** Throws if the page complains. Status 200 is no proof, since a server also gives it when it sends a form back. */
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
  await loadAfresh(run, run.tab.url);
  if (await isStillTyped()) return;
  throw outcomeUnknown(`The app sent the form back unsaved.${notices[0] ? ` It says: ${notices[0].text}` : ''}`);
}

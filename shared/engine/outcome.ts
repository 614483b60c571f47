import { namesFailure } from '../language/actions.ts';
import type { Notice } from '../page/notices.ts';
import { clip } from '../protocol/limits.ts';
import { RoteError } from '../protocol/result.ts';
import type { Check } from '../recipe/step.ts';
import { describeCheck } from '../recipe/wording.ts';
import { unlessGone } from '../tab/frame.ts';
import type { Write } from '../tab/traffic.ts';
import { navigate, settle, until } from '../tab/waiting.ts';
import { applies, inPage, type Run, textOf } from './context.ts';
import { lookExactly } from './find.ts';
import { carries, matchesPath, plainText, refusalText, reportedError } from './payload.ts';
import { isAtLogin, signInNeeded } from './view.ts';

/** The page just before the committing input. Only what differs from it can prove or disprove the write. */
export interface Baseline {
  notices: Notice[];
  documents: number;
  writes: number;
  dialogs: number;
  /** Per check: how often its text or row showed. */
  counts: number[];
}

type RequestCheck = Extract<Check, { check: 'request' }>;

/** An app validates before it sends, so a message that is still there after this long with nothing sent is its answer. */
const REFUSAL_MS = 400;

function noticesOn(run: Run): Promise<Notice[]> {
  const echoes = Object.values(run.args).filter(
    (value): value is string => typeof value === 'string' && value.length > 2 && value.length < 300,
  );
  const frames = new Set([run.tab.mainFrame, run.touched?.frame ?? run.tab.mainFrame]);
  return Promise.all([...frames].map((frame) => unlessGone(inPage(frame).readNotices(echoes)))).then((lists) =>
    lists.flatMap((list) => list ?? []),
  );
}

async function countFor(run: Run, check: Check): Promise<number> {
  const page = inPage(run.touched?.frame.parentId ? run.touched.frame : run.tab.mainFrame);
  if (check.check === 'text') return page.countText(textOf(run, check.text));
  return check.check === 'row' ? inPage(run.tab.mainFrame).countRows(check.list, textOf(run, check.key)) : 0;
}

export async function takeBaseline(run: Run, checks: Check[]): Promise<Baseline> {
  const [notices, counts] = await Promise.all([
    noticesOn(run),
    Promise.all(checks.map((check) => countFor(run, check))),
  ]);
  return { notices, counts, documents: run.tab.documents, writes: run.writes.length, dialogs: run.dialogs.length };
}

function writesFor(run: Run, check: RequestCheck, baseline: Baseline): Write[] {
  return run.writes
    .slice(baseline.writes)
    .filter(({ method, url }) => method === check.method && matchesPath(check.path, url));
}

function carriesAll(run: Run, payload: string, names: string[] = []): boolean {
  return names.every((name) => run.args[name] === undefined || carries(payload, run.args[name]));
}

async function passes(run: Run, check: Check, baseline: Baseline, before: number): Promise<boolean> {
  switch (check.check) {
    case 'request': {
      // The browser does not show a body that holds a file or is very large.
      const own = writesFor(run, check, baseline).filter(
        (write) => write.body === '' || carriesAll(run, plainText(write), check.carries),
      );
      return (
        own.length > 0 &&
        own.every(({ state, status }) => state !== 'sent' || (status !== undefined && !run.tab.loading))
      );
    }
    case 'storage': {
      const held = run.writes.filter(({ method }) => method === 'STORAGE');
      const written = run.rehearsal
        ? held.map(({ body }) => body).join('\n')
        : await inPage(run.tab.mainFrame).storageChange();
      return (
        (run.rehearsal ? held.length > 0 : written !== undefined) &&
        carriesAll(run, plainText({ url: '', body: written ?? '' }), check.carries)
      );
    }
    case 'text':
      return (await countFor(run, check)) > (run.tab.documents > baseline.documents ? 0 : before);
    case 'row':
      return check.gone ? (await countFor(run, check)) < Math.max(1, before) : (await countFor(run, check)) > 0;
    case 'target':
      return ((await lookExactly(run, check.target)) === undefined) === Boolean(check.gone);
  }
}

async function newNotices(run: Run, baseline: Baseline): Promise<Notice[]> {
  const isSamePage = run.tab.documents === baseline.documents;
  const isOld = (notice: Notice): boolean =>
    baseline.notices.some(({ ref, text }) => text === notice.text && (!isSamePage || ref === notice.ref));
  return (await noticesOn(run)).filter((notice) => !isOld(notice));
}

function refused(text: string): RoteError {
  return new RoteError(
    'invalid_input',
    `The app refused it: ${clip(text, 500)}`,
    'Change the values as the app asks, and call again.',
  );
}

export function outcomeUnknown(problem: string): RoteError {
  return new RoteError(
    'outcome_unknown',
    problem,
    'The change may have been made. Look in the app before calling again; an identical call needs repeat: true.',
  );
}

/** What the app said against the step, where nothing was sent: in the browser's validation, a dialog or on the page. */
export async function objection(run: Run, baseline: Baseline): Promise<RoteError | undefined> {
  const dialog = run.dialogs.slice(baseline.dialogs).at(-1);
  if (dialog) {
    const fate = dialog.type === 'alert' ? 'said' : 'asked, and Rote declined';
    return new RoteError(
      'state_error',
      `The app ${fate}: "${clip(dialog.message, 300)}"`,
      'The tool has no answer for this dialog. Do it in the app, or teach the tool again.',
    );
  }
  const errors = (await newNotices(run, baseline)).filter(({ tone }) => tone === 'error').map(({ text }) => text);
  const invalid =
    errors.length === 0 && run.touched
      ? await unlessGone(inPage(run.touched.frame).validationMessages(run.touched.ref))
      : [];
  const all = [...errors, ...(invalid ?? [])];
  return all.length > 0 ? refused(all.slice(0, 5).join(' ')) : undefined;
}

async function assertAccepted(run: Run, write: Write, pageErrors: string): Promise<void> {
  const { status = 200, state } = write;
  if (state === 'held') return;
  const name = `${write.method} ${new URL(write.url).pathname}`;
  if (state === 'failed') throw outcomeUnknown(`${name} got no answer: ${write.error}.`);
  if (status === 401) throw signInNeeded(run);
  const body = write.navigation ? '' : ((await write.responseBody?.()) ?? '');
  const said = pageErrors || (status >= 400 ? refusalText(body) : reportedError(body));
  if (status >= 500) throw outcomeUnknown(`${name} answered with status ${status}. ${clip(said ?? '', 300)}`.trim());
  if (said || status >= 400) throw refused(said || `${name} answered with status ${status}.`);
}

/** Proves that the write happened, and gives the app's own message about it. Anything less is a failure. */
export async function checkOutcome(run: Run, allChecks: Check[], baseline: Baseline): Promise<string | undefined> {
  const { tab } = run;
  const requests = allChecks.filter((check) => check.check === 'request');
  // With the write held back, a server-fed page has nothing new to show.
  const needed = [...allChecks.entries()].filter(
    ([, check]) => applies(check, run.args) && !(run.rehearsal && requests.length > 0 && check.check !== 'request'),
  );
  const own = (): Write[] => requests.flatMap((check) => writesFor(run, check, baseline));
  const started = Date.now();
  let failing: Check | undefined;
  const isDecided = async (): Promise<boolean> => {
    const results = await Promise.all(
      needed.map(([index, check]) => passes(run, check, baseline, baseline.counts[index] ?? 0)),
    );
    failing = needed[results.indexOf(false)]?.[1];
    if (!failing) return true;
    if (tab.loading || tab.traffic.busy || Date.now() - started < REFUSAL_MS) return false;
    return (
      own().some(({ status = 200, state }) => status >= 400 || state === 'failed') ||
      (await objection(run, baseline)) !== undefined ||
      isAtLogin(run)
    );
  };
  failing = needed[0]?.[1];
  await until(tab, isDecided, run.stepMs);
  if (run.rehearsal && !failing) return undefined;
  if (requests.length > 0) await settle(tab, run.stepMs);
  if (await isAtLogin(run)) throw signInNeeded(run);
  const notices = await newNotices(run, baseline);
  const errors = notices.filter(({ tone }) => tone === 'error').map(({ text }) => text);
  const praise = notices.find(({ tone }) => tone === 'success');
  for (const write of own()) await assertAccepted(run, write, errors.slice(0, 5).join(' '));
  if (failing)
    throw (
      (await objection(run, baseline)) ??
      outcomeUnknown(`The steps ran, but this did not hold: ${describeCheck(failing).replace('Check that ', '')}.`)
    );
  if (errors.length > 0) throw refused(errors.slice(0, 5).join(' '));
  const alert = run.dialogs.slice(baseline.dialogs).find(({ message }) => namesFailure(message));
  if (alert) throw refused(alert.message);
  const isBare = needed.every(([, { check }]) => check === 'request');
  if (isBare && !praise && own().some((write) => write.navigation && !write.redirectedTo))
    await assertFormTaken(run, notices);
  return praise?.text;
}

/** A form that comes back still holding what was typed, with no word of success, has usually been turned down. */
async function assertFormTaken(run: Run, notices: Notice[]): Promise<void> {
  const typed = Object.values(run.args).filter((value): value is string => typeof value === 'string' && value !== '');
  const isStillTyped = (): Promise<boolean> => inPage(run.tab.mainFrame).isAnyTyped(typed);
  if (!(await isStillTyped())) return;
  // An edit form shows saved values too, and then shows them again when it is loaded afresh.
  await navigate(run.tab, run.tab.url, run.stepMs);
  if (!(await isStillTyped()))
    throw outcomeUnknown(`The app sent the form back unsaved.${notices[0] ? ` It says: ${notices[0].text}` : ''}`);
}

import type { Notice } from '../page/notices.ts';
import { isLoginAddress } from '../requests/addresses.ts';
import { clip } from '../result/limits.ts';
import type { RoteError } from '../result/result.ts';
import { nameOfWrite, type Write } from '../tab/traffic.ts';
import { type Objection, objectionIn } from './answers.ts';
import { isOver } from './checks.ts';
import type { Run } from './context.ts';
import { asRefusal, outcomeUnknown, refused } from './failures.ts';
import { wordingOf } from './messages.ts';
import { signInNeeded } from './view.ts';

export async function objectionTo(run: Run, write: Write): Promise<Objection | undefined> {
  const { status = 200, redirectedTo, navigation } = write;
  const body = (await write.responseBody?.()) ?? '';
  // The HTML that a navigation brings is judged later, as the page that shows.
  return navigation && /^\s*</.test(body)
    ? objectionIn(run, { status, body: '' })
    : objectionIn(run, { status, redirectedTo: navigation ? undefined : redirectedTo, body });
}

/** The failure of a tool when the app accepted only some of its writes. */
export function partlyDone(problem: string, taken: Write[]): RoteError {
  const names = taken.slice(0, 10).map(nameOfWrite);
  return outcomeUnknown(`${problem} The app did take ${names.join(', ')}.`, { went_through: names });
}

/** Throws unless the server took each write. Gives what it said, where that is neither a yes nor a no. */
export async function assertAccepted(
  run: Run,
  writes: Write[],
  notices: Notice[],
  isAtLogin: boolean,
): Promise<string | undefined> {
  const objections = await Promise.all(writes.map((write) => objectionTo(run, write)));
  const failures = writes.map((write, index) => failureOf(run, write, objections[index], notices, isAtLogin));
  const failure = failures.find(Boolean);
  const taken = writes.filter((_write, index) => !failures[index]);
  if (failure) throw taken.length > 0 ? partlyDone(failure.message, taken) : failure;
  if (isAtLogin) throw taken.length > 0 ? signInNeeded(run) : asRefusal(signInNeeded(run));
  return objections.find(Boolean)?.said;
}

function failureOf(
  run: Run,
  write: Write,
  objection: Objection | undefined,
  notices: Notice[],
  isAtLogin: boolean,
): RoteError | undefined {
  const { status = 200, navigation, redirectedTo, isRedirectedOn } = write;
  const name = nameOfWrite(write);
  if (objection?.kind === 'login' || (isAtLogin && navigation)) {
    // The login may expire between an accepted write and the page that follows it. An app's own page may also ask for a
    // password, and Rote can tell it from a login page only once it shows.
    const isDirect = !redirectedTo || isLoginAddress(redirectedTo) || (navigation && !isRedirectedOn && status < 400);
    return isDirect ? asRefusal(signInNeeded(run)) : signInNeeded(run);
  }
  if (write.state === 'failed') return outcomeUnknown(`${name} got no answer: ${write.error}.`);
  if (!isOver(run, write)) return outcomeUnknown(`${name} got no answer within ${run.stepMs / 1000} s.`);
  if (objection?.kind !== 'refused') return undefined;
  const said = wordingOf(notices.filter(({ tone }) => tone === 'error')) || objection.said;
  // After a redirect the status is the next page's.
  if (status >= 500 || redirectedTo)
    return outcomeUnknown(`${name} ended with status ${status}. ${clip(said, 300)}`.trim());
  return refused(said || `${name} answered with status ${status}.`, objection.code);
}

/** Whether the server answered with a form and no redirect. A script may put that answer into the page it was sent from. */
export async function bringsForm({ redirectedTo, responseBody }: Write): Promise<boolean> {
  const body = redirectedTo ? '' : ((await responseBody?.()) ?? '');
  return /^\s*</.test(body) && /<form\b/i.test(body);
}

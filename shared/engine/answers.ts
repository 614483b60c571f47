import { originOf } from '../recipe/app.ts';
import { isLoginAddress } from '../requests/addresses.ts';
import { wordsOf } from '../requests/words.ts';
import { clip } from '../result/limits.ts';
import type { RoteError } from '../result/result.ts';
import type { Fetched } from '../tab/fetch-log.ts';
import type { Run } from './context.ts';
import { type Envelope, envelopeOf, verdictOn } from './envelope.ts';
import { notLoaded } from './failures.ts';
import { refusalText, reportedError } from './payload.ts';
import { mayBringRows } from './request-match.ts';
import { signInNeeded } from './view.ts';

/** What the server answered to one request. */
export interface Answer {
  status: number;
  redirectedTo?: string;
  body: string;
}

/** A reason to think that the server did not accept a request. */
export interface Objection {
  kind: 'login' | 'refused' | 'unclear';
  said: string;
  /** The HTTP status, or the code in the body. */
  code?: number;
}

/** How many of the app's other answers are read to learn which code means success. */
const MOST_WITNESSES = 6;
/** Some apps answer with a special code when there is simply no data. */
const SAYS_NONE = /\bno (more|data|results?|records?|items?)\b|没有(更多|数据)|暂无/i;

export async function objectionIn(run: Run, answer: Answer): Promise<Objection | undefined> {
  const { status, body } = answer;
  if (status === 401 || leadsToLogin(answer)) return { kind: 'login', said: '' };
  if (status >= 400) return { kind: 'refused', said: refusalText(body), code: status };
  const envelope = envelopeOf(body);
  const code = typeof envelope?.code === 'number' ? envelope.code : undefined;
  const kind = code === 401 ? 'login' : 'refused';
  const reported = reportedError(body);
  if (reported) return { kind, said: reported, code };
  if (!envelope || isOwnWord(run, String(envelope.code))) return undefined;
  const verdict = verdictOn(envelope, await goodCode(run, envelope));
  const said = envelope.message || `${envelope.key} ${envelope.code}`;
  return verdict === 'taken' ? undefined : { kind: verdict === 'refused' ? kind : verdict, said, code };
}

/**
 * Whether the code is really data: one of the arguments, or the state that the tool sets. A small record that the
 * server gives back can look like an envelope.
 */
function isOwnWord({ args, purpose }: Run, code: string): boolean {
  const isState = wordsOf(purpose).some((word) => word.length > 3 && code.toLowerCase().startsWith(word));
  return isState || Object.values(args).some((value) => String(value) === code);
}

function leadsToLogin({ redirectedTo, body }: Answer): boolean {
  if (redirectedTo && isLoginAddress(redirectedTo)) return true;
  const asksForPassword = body.match(/<input\b[^>]{0,500}\btype=["']?password/gi)?.length === 1;
  if (!asksForPassword || /(log|sign)[ _-]?(out|off)/i.test(body)) return false;
  return redirectedTo !== undefined || /(<title>[^<]{0,200}|action=[^\s>]{0,200})(log|sign)[ _-]?in/i.test(body);
}

async function goodCode({ tab }: Run, { key }: Envelope): Promise<Envelope['code'] | undefined> {
  const answered = tab.traffic.fetched.since(0).filter(({ status }) => status === 200);
  for (const { responseBody } of answered.slice(0, MOST_WITNESSES)) {
    const other = envelopeOf((await responseBody?.()) ?? '');
    if (other?.key === key && other.hasData && verdictOn(other) === 'taken') return other.code;
  }
  return undefined;
}

/** The failure of the first of these fetches that went to the app and did not bring what it asked for. */
export async function failureAmong(run: Run, fetches: Fetched[]): Promise<RoteError | undefined> {
  // An app's API may be at another origin. A fetch there counts if it asks for rows or for the caller's values.
  const isToApp = (fetched: Fetched): boolean =>
    fetched.url.startsWith(`${originOf(run.app)}/`) || mayBringRows(run, fetched);
  for (const fetched of fetches.filter(isToApp)) {
    const { url, status = 0, isLost, redirectedTo } = fetched;
    // A 404 is how some servers say that a search found nothing.
    if (status === 404) continue;
    const body = (await fetched.responseBody?.()) ?? '';
    const objection = await objectionIn(run, { status, redirectedTo, body });
    if (objection?.kind === 'login') return signInNeeded(run);
    if (!isLost && (!objection || (status < 400 && SAYS_NONE.test(objection.said)))) continue;
    const gave = isLost ? 'no answer' : (objection?.code ?? 'an error');
    const says = objection?.said ? ` The app says: ${clip(objection.said, 300)}` : '';
    return notLoaded(`The data did not load: ${new URL(url).pathname} gave ${gave}.${says}`, objection?.code);
  }
  return undefined;
}

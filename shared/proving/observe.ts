import type { Line } from '../direct/light-tab.ts';
import { type Message, takeApart } from '../direct/message.ts';
import { matchesPath } from '../engine/payload.ts';
import { isUnasked } from '../engine/request-match.ts';
import type { RunReport } from '../engine/run.ts';
import { accountIn } from '../engine/view.ts';
import type { Outgoing } from '../page/direct.inject.ts';
import type { Account } from '../protocol/account.ts';
import type { KeptPart } from '../recipe/direct-route.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import type { Rehearser } from '../rehearse/rehearser.ts';
import { Gate } from '../requests/gate.ts';
import { isRecord } from '../requests/words.ts';
import { LIMITS } from '../result/limits.ts';
import type { Success } from '../result/result.ts';
import type { Tab } from '../tab/tab.ts';
import { nameOfWrite, plainestOf, type Write } from '../tab/traffic.ts';
import { settle } from '../tab/waiting.ts';
import { reachesServer } from '../trace/trace.ts';
import { ManyWrites, Unproven } from './unproven.ts';

/** Runs a tool through its page in rehearsal, and keeps all that was sent and answered. None of it is ever stored. */

export type Pair<Each> = [Each, Each];

export interface Seen extends Outgoing {
  message: Message;
  /** The browser itself sent it, to show its answer. */
  navigation: boolean;
  answer: string;
  isPage: boolean;
}

export interface Observation {
  args: Arguments;
  result: Success;
  /** Those that were answered, up to the write. */
  reads: Seen[];
  write?: Seen;
  kept: Record<Exclude<KeptPart['kept'], 'header'>, [string, string][]>;
  /** The cookies that no script can read. */
  secrets: string[];
  account: Account;
}

interface Heard extends Omit<Seen, 'message' | 'answer'> {
  answer?: Promise<string>;
  status?: number;
  /** How many writes came before it. */
  writes: number;
}

/** A page notes where the person has been, and how they like to see it. That is no part of a tool's work. */
const REMEMBERS_VISIT = /\b(track|seen|viewed|visits?|recents?|preferences?|presets?)\b/i;
const LARGEST_ANSWER = 3_000_000;
/** A page that has been quiet for this long after its write has sent all that goes with it. */
const FOLLOW_UP_MS = 250;
const LEFT_ALONE_MS = 1200;

export function both<From, To>([first, second]: Pair<From>, change: (each: From, side: 0 | 1) => To): Pair<To> {
  return [change(first, 0), change(second, 1)];
}

/** `routine` names the writes that the page is known to send by itself. */
export async function observe(
  rehearser: Rehearser,
  line: Line,
  recipe: Recipe,
  args: Arguments,
  signal: AbortSignal,
  routine: string[] = [],
): Promise<Observation> {
  const { tab, crew } = rehearser;
  await rehearser.rehearsal.reset();
  const ended = new AbortController();
  const writes = tab.traffic.collect(ended.signal);
  const heard = listen(tab, writes, ended.signal);
  const { result, writes: own } = await runToRest(rehearser, recipe, args, signal).finally(() => ended.abort());
  if (!result.success) throw new Unproven(`its steps failed: ${result.error}`);
  const write = recipe.risk === 'safe' ? undefined : theWrite(writes, own[0], recipe, routine);
  const gate = new Gate(crew.book.rules);
  const isRead = (each: Heard): boolean =>
    each.status === 200 &&
    (!write || each.writes <= writes.indexOf(write)) &&
    gate.judge(each).verdict === 'read' &&
    !writes.some(({ method, url }) => method === each.method && url === each.url && method === 'GET');
  const [reads, cookie, localStorage, sessionStorage, { cookies }, account] = await Promise.all([
    Promise.all([...heard.values()].filter(isRead).map(async (each) => seenOf(each, await each.answer))),
    line.kept('cookie'),
    line.kept('localStorage'),
    line.kept('sessionStorage'),
    tab.send('Network.getCookies', {}),
    accountIn(tab),
  ]);
  return {
    args,
    result,
    reads: reads.filter(({ answer }) => answer !== ''),
    write: write && (await seenOf({ ...write, headers: write.headers ?? {}, isPage: false })),
    kept: { cookie, localStorage, sessionStorage },
    secrets: cookies.flatMap(({ value, httpOnly }) => (httpOnly && value) || []),
    account,
  };
}

/** Names what a tool's page writes when it is only opened and left alone, such as how its panels are laid out. */
export async function routineOf(
  rehearser: Rehearser,
  recipe: Recipe,
  args: Arguments,
  signal: AbortSignal,
): Promise<string[]> {
  await rehearser.rehearsal.reset();
  const ended = new AbortController();
  const writes = rehearser.tab.traffic.collect(ended.signal);
  try {
    await rehearser.runRecipe({ ...recipe, steps: [], outcome: [] }, args, { signal });
    await settle(rehearser.tab, LIMITS.stepMs, LEFT_ALONE_MS);
    return writes.map(nameOfWrite);
  } finally {
    ended.abort();
  }
}

/** A rehearsal ends at the write that its tool checks for, and the page may send another beside it or after its answer. */
async function runToRest(
  rehearser: Rehearser,
  recipe: Recipe,
  args: Arguments,
  signal: AbortSignal,
): Promise<RunReport> {
  const report = await rehearser.runRecipe(recipe, args, { signal });
  if (report.result.success && recipe.risk !== 'safe') await settle(rehearser.tab, LIMITS.stepMs, FOLLOW_UP_MS);
  return report;
}

/** `all` holds those that opening the page sent, and then the steps' writes from their `first` on. */
function theWrite(all: Write[], first: Write | undefined, { name, outcome }: Recipe, known: string[]): Write {
  const start = first ? all.indexOf(first) : all.length;
  const [routine, writes] = [[...known, ...all.slice(0, start).map(nameOfWrite)], all.slice(start)];
  const isChecked = ({ url }: Write): boolean =>
    outcome.some((check) => check.check === 'request' && matchesPath(check.path, url));
  const isAside = (each: Write): boolean =>
    isUnasked(each, name) ||
    (!isChecked(each) && (routine.includes(nameOfWrite(each)) || REMEMBERS_VISIT.test(nameOfWrite(each))));
  const [write, ...others] = plainestOf(writes.filter((each) => reachesServer(each) && !isAside(each)));
  if (!write) throw new Unproven('it had nothing to write where it was tried');
  if (others.length > 0 || write.method === 'SOCKET')
    throw new ManyWrites(`it does not write by one request: ${[write, ...others].map(nameOfWrite).join(', ')}`);
  return write;
}

async function seenOf(
  { method, url, headers, body, navigation, isPage }: Omit<Seen, 'message' | 'answer'>,
  answer: string = '',
): Promise<Seen> {
  const request = { method, url: url.replace(/#.*/, ''), headers, body };
  return { ...request, message: await messageOf(request), navigation, answer, isPage };
}

/** A procedure call's number only pairs it with its answer. */
export async function messageOf(request: Outgoing): Promise<Message> {
  const message = await takeApart(request);
  if (isRecord(message.body) && 'jsonrpc' in message.body && 'id' in message.body) message.body.id = 1;
  return message;
}

function listen(tab: Tab, writes: Write[], signal: AbortSignal): Map<string, Heard> {
  const heard = new Map<string, Heard>();
  tab.on(
    'Network.requestWillBeSent',
    ({ requestId, type, frameId, request: { method, url, headers, postData: body = '' } }) => {
      const navigation = type === 'Document';
      if (!url.startsWith('http') || frameId !== tab.mainFrame.id || !/^(Document|XHR|Fetch)$/.test(type ?? '')) return;
      const own = Object.entries(headers)
        .map(([name, value]) => [name.toLowerCase(), String(value)])
        .filter(([name]) => !navigation || name === 'content-type');
      heard.set(requestId, {
        method,
        url,
        headers: Object.fromEntries(own),
        body,
        navigation,
        isPage: false,
        writes: writes.length,
      });
    },
    signal,
  );
  tab.on(
    'Network.responseReceived',
    ({ requestId, response: { status, mimeType } }) =>
      Object.assign(heard.get(requestId) ?? {}, {
        status: status === 304 ? 200 : status,
        isPage: /html/.test(mimeType),
      }),
    signal,
  );
  tab.on(
    'Network.loadingFinished',
    ({ requestId }) => {
      const request = heard.get(requestId);
      if (!request) return;
      request.answer = tab.send('Network.getResponseBody', { requestId }).then(
        ({ body, base64Encoded }) => (base64Encoded || body.length > LARGEST_ANSWER ? '' : body),
        () => '',
      );
    },
    signal,
  );
  return heard;
}

import type { Notice } from '../page/notices.ts';
import { originOf } from '../recipe/app.ts';
import type { Check } from '../recipe/step.ts';
import type { OutgoingRequest } from '../requests/request-kind.ts';
import { unlessGone } from '../tab/frame.ts';
import type { Write } from '../tab/traffic.ts';
import { applies, inPage, type Run, textOf } from './context.ts';
import { lookExactly } from './find.ts';
import { noticesOn } from './messages.ts';
import { carries, matchesPath, plainText } from './payload.ts';
import { placeOf } from './view.ts';

/** The page just before the committing input. Only what differs from it can prove or disprove the write. */
export interface Baseline {
  url: string;
  notices: Notice[];
  documents: number;
  writes: number;
  dialogs: number;
  /** How often each check's text, row or target showed. */
  counts: Map<Check, number>;
}

/** `proves` is a change that the write brought about; `holds` was just as true before it. */
export type Finding = 'fails' | 'holds' | 'proves';

type RequestCheck = Extract<Check, { check: 'request' }>;

export async function takeBaseline(run: Run, checks: Check[]): Promise<Baseline> {
  const { tab } = run;
  const [notices, counts] = await Promise.all([
    noticesOn(run),
    Promise.all(
      checks
        .filter((check) => applies(check, run.args))
        .map(async (check) => [check, await countFor(run, check)] as const),
    ),
    unlessGone(inPage(run.touched?.frame ?? tab.mainFrame).watchValidation()),
  ]);
  const { url, documents } = tab;
  return {
    url,
    notices,
    counts: new Map(counts),
    documents,
    writes: run.log.writes.length,
    dialogs: run.log.dialogs.length,
  };
}

async function countFor(run: Run, check: Check): Promise<number> {
  const { mainFrame } = run.tab;
  switch (check.check) {
    case 'text': {
      const frames = [...new Set([mainFrame, run.touched?.frame ?? mainFrame])];
      const counts = frames.map((frame) => unlessGone(inPage(frame).countText(textOf(run, check.text))));
      return (await Promise.all(counts)).reduce<number>((sum, count = 0) => sum + count, 0);
    }
    case 'row':
      return inPage(mainFrame).countRows(check.list, textOf(run, check.key));
    case 'target':
      return Number((await lookExactly(run, check.target)) !== undefined);
    default:
      return 0;
  }
}

export async function examine(run: Run, check: Check, baseline: Baseline): Promise<Finding> {
  if (check.check === 'request') {
    const sent = carriersOf(run, check, run.log.writes.slice(baseline.writes));
    return sent.length > 0 && sent.every((write) => isOver(run, write)) ? 'proves' : 'fails';
  }
  if (run.tab.loading) return 'fails';
  if (check.check === 'storage') return (await isStored(run, check.carries)) ? 'proves' : 'fails';
  const [before, now] = [baseline.counts.get(check) ?? 0, await countFor(run, check)];
  if (check.check === 'text') {
    return now > before ? 'proves' : now > 0 && run.tab.documents > baseline.documents ? 'holds' : 'fails';
  }
  if (!check.gone) return now > before ? 'proves' : now > 0 ? 'holds' : 'fails';
  if (now >= Math.max(1, before)) return 'fails';
  // Everything is gone from another page, such as one that asks for confirmation.
  return before > 0 && (await isSamePage(run, check, baseline)) ? 'proves' : 'holds';
}

/** One script may serve a list and the page that asks, so another query counts only with the list's other rows. */
async function isSamePage({ tab }: Run, check: Check, baseline: Baseline): Promise<boolean> {
  if (placeOf(tab.url) !== placeOf(baseline.url)) return false;
  if (check.check !== 'row' || tab.documents === baseline.documents || tab.traffic.wasRedirected) return true;
  return tab.url === baseline.url || (await inPage(tab.mainFrame).readRows(check.list, 0)).count > 0;
}

export function isOver({ tab }: Run, { state, status, navigation }: Write): boolean {
  return state !== 'sent' || (status !== undefined && !(navigation && tab.loading));
}

async function isStored(run: Run, names?: string[]): Promise<boolean> {
  const held = run.log.writes.filter(({ method }) => method === 'STORAGE').map(({ body }) => body);
  const written = run.mode.rehearsal
    ? held.length > 0 && held.join('\n')
    : await inPage(run.tab.mainFrame).storageChange(run.runner.storageBefore ?? []);
  return typeof written === 'string' && carriesAll(run, plainText({ url: '', body: written }), names);
}

/** An app may send only what has changed. Where nothing has, the values given are all that tells the write from another. */
function carriesAll({ args, form }: Run, payload: string, names: string[] = []): boolean {
  const given = names.filter((name) => args[name] !== undefined);
  const changed = given.filter((name) => !form.unchanged.has(name));
  return (changed.length > 0 ? changed : given).every((name) => carries(payload, args[name]));
}

function matching<Sent extends OutgoingRequest>({ method, path }: RequestCheck, writes: Sent[]): Sent[] {
  return writes.filter((write) => (method === '*' || write.method === method) && matchesPath(path, write.url));
}

/** Whether a request is the one that a tool writes by. A check that any method meets would take a mere read for it. */
export function isExpected(run: Run, checks: Check[], request: OutgoingRequest): boolean {
  return checks.some(
    (check) =>
      check.check === 'request' &&
      check.method !== '*' &&
      check.path !== '*' &&
      matching(check, [request]).length > 0 &&
      carriesAll(run, plainText(request), check.carries),
  );
}

function carriersOf(run: Run, check: RequestCheck, writes: Write[]): Write[] {
  // The browser does not show a body that holds a file or is very large.
  return matching(check, writes).filter(
    (write) => write.body === '' || carriesAll(run, plainText(write), check.carries),
  );
}

/** The caller's texts that are long enough to be recognised in a request or on a page. */
export function givenTexts({ args }: Run): string[] {
  return Object.values(args).filter(
    (value): value is string => typeof value === 'string' && /[\p{L}\p{N}]/u.test(value) && value.length > 2,
  );
}

/** The requests whose answers decide the call, apart from whatever else the app sends meanwhile. */
export function ownWrites(run: Run, checks: Check[], baseline: Baseline): Write[] {
  const sent = run.log.writes.filter(({ state }) => state !== 'held');
  const since = sent.filter((write) => run.log.writes.indexOf(write) >= baseline.writes);
  const carried = (write: Write): string[] => givenTexts(run).filter((text) => carries(plainText(write), text));
  const carrying = (writes: Write[]): Write[] => writes.filter((write) => carried(write).length > 0);
  const requests = checks.filter((check) => check.check === 'request');
  const own = new Set(
    requests.flatMap((check) => {
      const carriers = carriersOf(run, check, since);
      // Some apps save each field as it is filled.
      return [...carrying(matching(check, sent)), ...(carriers.length > 0 ? carriers : matching(check, since))];
    }),
  );
  if (requests.length === 0) {
    const isLocal = checks.some(({ check }) => check === 'storage');
    const toApp = since.filter(({ url }) => url.startsWith(`${originOf(run.app)}/`));
    for (const write of isLocal || carrying(since).length > 0 ? carrying(since) : toApp) own.add(write);
  }
  // An app sends a write again after renewing its login, and a later save holds all that an earlier one did.
  const isRepeated = (write: Write): boolean =>
    sent
      .slice(sent.indexOf(write) + 1)
      .some(
        (later) =>
          own.has(later) &&
          later.method === write.method &&
          later.url === write.url &&
          (later.body === write.body ||
            (carried(write).length > 0 &&
              !since.includes(write) &&
              carried(write).every((text) => carried(later).includes(text)))),
      );
  return sent.filter((write) => own.has(write) && !isRepeated(write));
}

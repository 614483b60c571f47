import type { Notice } from '../page/notices.ts';
import type { Check } from '../recipe/step.ts';
import { unlessGone } from '../tab/frame.ts';
import type { Write } from '../tab/traffic.ts';
import { applies, inPage, type Run, textOf } from './context.ts';
import { lookExactly } from './find.ts';
import { noticesOn } from './messages.ts';
import { provingWrites } from './own-writes.ts';
import { plainText } from './payload.ts';
import { carriesValues, isBlind } from './request-match.ts';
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
  /** The forms that waited for an answer. */
  forms: string[];
  /** A digest of the page's lists, taken where a check does not know its request (`isBlind`). */
  lists?: string;
}

/** `proves` is a change that the write brought about; `holds` was just as true before it. */
export type Finding = 'fails' | 'holds' | 'proves';

export async function takeBaseline(run: Run, checks: Check[]): Promise<Baseline> {
  const { tab } = run;
  const [notices, forms = [], lists, counts] = await Promise.all([
    noticesOn(run),
    unlessGone(inPage(tab.mainFrame).waitingForms()),
    checks.some(isBlind) ? unlessGone(inPage(tab.mainFrame).listsDigest()) : undefined,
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
    forms,
    lists,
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

export async function examine(run: Run, check: Check, checks: Check[], baseline: Baseline): Promise<Finding> {
  if (check.check === 'request') {
    const sent = provingWrites(run, checks, baseline).get(check) ?? [];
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
  // A row or target is absent from any other page too, such as one that asks for confirmation.
  return before > 0 && (await isSamePage(run, check, baseline)) ? 'proves' : 'holds';
}

/**
 * One path may serve both a list and its confirmation page. With another query, it counts as the same page only if the
 * list's other rows still show.
 */
async function isSamePage({ tab }: Run, check: Check, baseline: Baseline): Promise<boolean> {
  if (placeOf(tab.url) !== placeOf(baseline.url)) return false;
  if (check.check !== 'row' || tab.documents === baseline.documents || tab.traffic.wasRedirected) return true;
  return tab.url === baseline.url || (await inPage(tab.mainFrame).readRows(check.list, 0)).count > 0;
}

export function isOver({ tab }: Run, { state, status, navigation }: Write): boolean {
  return state !== 'sent' || (status !== undefined && !(navigation && tab.loading));
}

async function isStored(run: Run, carries?: string[]): Promise<boolean> {
  const held = run.log.writes.filter(({ method }) => method === 'STORAGE').map(({ body }) => body);
  const written = run.mode.rehearsal
    ? held.length > 0 && held.join('\n')
    : await inPage(run.tab.mainFrame).storageChange(run.runner.storageBefore ?? []);
  return typeof written === 'string' && carriesValues(run, plainText({ url: '', body: written }), { carries });
}

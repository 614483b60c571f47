import type { Notice } from '../page/notices.ts';
import { unlessGone } from '../tab/frame.ts';
import { settle } from '../tab/waiting.ts';
import type { Baseline } from './checks.ts';
import { inPage, type Run } from './context.ts';
import { loadAfresh, placeOf } from './view.ts';

/** An address that carries the message would show it again on every load. */
const ADDRESS_WITH_MESSAGE = /err|fail|invalid|denied|warn|msg|message|flash|alert|notice/i;

export async function noticesOn(run: Run): Promise<Notice[]> {
  const echoes = Object.values(run.args).filter(
    (value): value is string => typeof value === 'string' && value.length > 2 && value.length < 300,
  );
  const frames = new Set([run.tab.mainFrame, run.touched?.frame ?? run.tab.mainFrame]);
  const lists = await Promise.all([...frames].map((frame) => unlessGone(inPage(frame).readNotices(echoes))));
  return lists.flatMap((list) => list ?? []);
}

/** What the page says now that may answer the committing input. */
export async function newNotices(run: Run, baseline: Baseline): Promise<Notice[]> {
  // An old text in a new element is a redrawn banner. In a form, or on a page that was not loaded afresh, it may
  // instead be the same answer given again.
  const isOld = ({ ref, text, inForm }: Notice): boolean =>
    baseline.notices.some((old) => old.text === text && (old.ref === ref || !(inForm || run.mode.inPlace)));
  return (await noticesOn(run)).filter((notice) => !isOld(notice));
}

export function hasMoved({ tab }: Run, baseline: Baseline): boolean {
  return tab.documents > baseline.documents || placeOf(tab.url) !== placeOf(baseline.url);
}

/**
 * Leaves out the notices that still show after a fresh load. They belong to the page, since an answer to a write shows
 * only once.
 */
export async function withoutStanding(run: Run, notices: Notice[], baseline: Baseline): Promise<Notice[]> {
  const { tab } = run;
  const isSamePlace = placeOf(tab.url) === placeOf(baseline.url);
  const { pathname, search } = new URL(tab.url);
  if (!isSamePlace && (ADDRESS_WITH_MESSAGE.test(search) || /error|fail|denied/i.test(pathname))) return notices;
  await loadAfresh(run, isSamePlace ? baseline.url : tab.url);
  await settle(tab, run.stepMs);
  const standing = await noticesOn(run);
  return notices.filter(({ text }) => !standing.some((other) => other.text === text));
}

export function wordingOf(notices: Notice[]): string {
  return notices
    .slice(0, 5)
    .map(({ text }) => text)
    .join(' ');
}

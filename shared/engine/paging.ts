import type { List } from '../recipe/target.ts';
import type { Frame } from '../tab/frame.ts';
import { settle, until } from '../tab/waiting.ts';
import { inPage, type Run } from './context.ts';
import { click } from './pointer.ts';

/** Brings further rows onto the page, by scrolling or by its pager. False when there are no more. */
export async function showMoreRows(run: Run, frame: Frame, list: List, fromStart = false): Promise<boolean> {
  const page = inPage(frame);
  const before = await page.rowsDigest(list);
  const hasChanged = async (): Promise<boolean> => !run.tab.loading && (await page.rowsDigest(list)) !== before;
  for (const toStart of fromStart ? [true, false] : [false]) {
    if ((await page.scrollRows(list, toStart)) && (await settle(run.tab, run.stepMs)) && (await hasChanged()))
      return true;
  }
  const ref = await page.findNextPage(list);
  if (ref === undefined || frame.parentId) return false;
  await click({ ...run, beforeInput: undefined }, { frame, ref, through: [] }, 'the next page');
  const changed = await until(run.tab, hasChanged, run.stepMs / 3);
  await settle(run.tab, run.stepMs);
  return changed ?? hasChanged();
}

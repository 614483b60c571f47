import type { Row } from '../page/rows.ts';
import type { List } from '../recipe/target.ts';
import type { Frame } from '../tab/frame.ts';
import { settle, until } from '../tab/waiting.ts';
import { type Handle, inPage, type Run, withoutCommit } from './context.ts';
import { click } from './pointer.ts';

/** Brings further rows onto the page, by scrolling or by its pager. False when there are no more. */
export async function showMoreRows(
  run: Run,
  frame: Frame,
  list: List,
  fromStart = false,
  through: Handle[] = [],
): Promise<boolean> {
  const page = inPage(frame);
  run.signal.throwIfAborted();
  run.runner.onProgress?.();
  const before = await page.rowsDigest(list);
  const hasChanged = async (): Promise<boolean> => !run.tab.loading && (await page.rowsDigest(list)) !== before;
  for (const toStart of fromStart ? [true, false] : [false]) {
    if ((await page.scrollRows(list, toStart)) && (await settle(run.tab, run.stepMs)) && (await hasChanged()))
      return true;
  }
  const ref = await page.findNextPage(list);
  if (ref === undefined || (frame.parentId && through.length === 0)) return false;
  await run.tab.guard?.assume({ stance: 'viewing', control: 'the next page' });
  await click(withoutCommit(run), { frame, ref, through }, 'the next page');
  const changed = await until(run.tab, hasChanged, run.stepMs / 3);
  await settle(run.tab, run.stepMs);
  return changed ?? hasChanged();
}

/** A scrolled or extended list shows some rows again: the longest run that ends one and starts the other. */
export function joinRows(before: Row[], after: Row[]): Row[] {
  const [old, fresh] = [before, after].map((rows) => rows.map((row) => JSON.stringify(row))) as [string[], string[]];
  const isShared = (count: number): boolean => {
    for (let index = 0; index < count; index += 1) if (fresh[index] !== old[old.length - count + index]) return false;
    return true;
  };
  let shared = Math.min(old.length, fresh.length);
  while (!isShared(shared)) shared -= 1;
  return [...before, ...after.slice(shared)];
}

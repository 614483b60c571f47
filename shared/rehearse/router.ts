import { hasLeft } from '../model/routes.ts';
import type { PageMap } from '../page/scan/page-map.ts';
import { unlessGone } from '../tab/frame.ts';
import { until } from '../tab/waiting.ts';
import { PATIENCE } from './patience.ts';
import type { Rehearser } from './rehearser.ts';

/** An app's first misses may be pages that are empty, or outside its router. */
const SPARE_MISSES = 2;

/** Opens the pages of a single-page app by its own router, which spares it starting again: most of a page's cost. */
export class Router {
  private hits = 0;
  private misses = 0;

  /** Whether the router has opened the page. If in doubt it returns false, and the caller loads the page. */
  async open(rehearser: Rehearser, url: string): Promise<boolean> {
    const { tab, page } = rehearser;
    const isOther = new URL(url).origin === new URL(tab.url).origin && hasLeft(url, tab.url);
    if (!isOther || this.misses > this.hits + SPARE_MISSES || !(await unlessGone(page.hasRouter()))) return false;
    if (!(await tab.guard?.admitRoute())) return false;
    const [before, digest] = [await rehearser.scan(), await page.sceneDigest()];
    await page.routeTo(url);
    const hasChanged = await until(tab, async () => (await page.sceneDigest()) !== digest, PATIENCE.routing);
    if (hasChanged) {
      await rehearser.settle();
      await rehearser.awaitReady(rehearser.crew.controlCounts.get(url));
    }
    const isOpen = hasChanged === true && !hasLeft(url, tab.url) && isNewPage(await rehearser.scan(), before);
    this[isOpen ? 'hits' : 'misses'] += 1;
    return isOpen;
  }
}

/** A router shows nothing of use for an address that is not its own, and may leave the old rows up while it fetches. */
function isNewPage({ lists, forms }: PageMap, { lists: [old] }: PageMap): boolean {
  const isOld = lists.some(({ rows }) => JSON.stringify(rows) === JSON.stringify(old?.rows));
  return !isOld && (lists.length > 0 || forms.some(({ inChrome }) => !inChrome));
}

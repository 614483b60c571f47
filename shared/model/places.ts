import type { Place, Trace } from '../trace/trace.ts';
import type { Listed, Site } from './site.ts';

/** Looks up what the traces hold for one page. */

export function viewAt({ views }: Site, { url, frames, setup }: Place): Trace | undefined {
  const here = views.filter(({ place }) => place.url === url);
  return here.find(({ place }) => place.frames?.length === frames?.length && !place.setup === !setup) ?? here[0];
}

/** The list whose rows match a selector, on the page where a trace starts. */
export function listedAt({ lists }: Site, { place }: Trace, selector: string): Listed | undefined {
  return lists.find((each) => each.trace.place.url === place.url && each.list.rows === selector);
}

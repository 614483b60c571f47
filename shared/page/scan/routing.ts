/** A router keeps state in each entry of the history. A page that a server rendered has none. */
export function hasRouter(): boolean {
  return history.state !== null;
}

/** Moves as Back or Forward would, which every router follows. */
export function routeTo(url: string): void {
  history.pushState(history.state, '', url);
  dispatchEvent(new PopStateEvent('popstate', { state: history.state }));
}

/** Whether scripts have added much to the markup that the server sent. */
export function isDrawnByScript(): boolean {
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return (load?.decodedBodySize ?? 0) < document.documentElement.outerHTML.length * 0.8;
}

/** Whether a router draws the app's pages. A page that only tidies its address leaves an empty history state. */
export function drawsOwnPages(): boolean {
  return Object.keys(history.state ?? {}).length > 0 && isDrawnByScript();
}

/** A router keeps notes in each entry of the history. A page that a server rendered has none. */
export function hasRouter(): boolean {
  return history.state !== null;
}

/** Moves as Back or Forward would, which every router follows. */
export function routeTo(url: string): void {
  history.pushState(history.state, '', url);
  dispatchEvent(new PopStateEvent('popstate', { state: history.state }));
}

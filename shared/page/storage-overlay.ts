export const OVERLAY_MARK = 'rote:';

/** The methods as they were before the guard replaced them. A worker has none. */
const { getItem, setItem, removeItem } = globalThis.Storage?.prototype ?? {};

export { getItem, setItem };

/**
 * A rehearsal's changes to one store. They are kept in the real `sessionStorage`, which is private to the tab, shared
 * by its frames, there again after a reload, and gone when the tab is.
 */
export class Overlay {
  private readonly prefix: string;

  constructor(
    private readonly backing: Storage,
    space: string,
    store: string,
  ) {
    const family = `${OVERLAY_MARK}${store}:`;
    this.prefix = `${family}${space}:`;
    for (const key of Object.keys(backing)) {
      if (key.startsWith(family) && !key.startsWith(this.prefix)) removeItem.call(backing, key);
    }
  }

  /** Null for a removed key, undefined for one that was not changed. */
  get(key: string): string | null | undefined {
    const stored = getItem.call(this.backing, this.prefix + key);
    if (stored === null) return undefined;
    return stored === '' ? null : stored.slice(1);
  }

  set(key: string, value: string | null): void {
    setItem.call(this.backing, this.prefix + key, value === null ? '' : `=${value}`);
  }

  forget(key: string): void {
    removeItem.call(this.backing, this.prefix + key);
  }

  keys(): string[] {
    return Object.keys(this.backing)
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => key.slice(this.prefix.length));
  }
}

/** An entry of a real store under the key and with the value that the page gave it, if it is an overlay's. */
export function asWritten([key, value]: [string, string]): [string, string] {
  return key.startsWith(OVERLAY_MARK) ? [key.replace(/^([^:]*:){3}/, ''), value.slice(1)] : [key, value];
}

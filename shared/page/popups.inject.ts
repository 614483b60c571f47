// The one part of the engine that runs in the page's own world: no other world sees a call of `window.open`.

const RESTORE = Symbol.for('rote:restore-open');
const page = window as Window & { [RESTORE]?: () => void };

export function restore(): void {
  page[RESTORE]?.();
}

/** For a while, a window that the app opens on its own origin loads in this tab. */
export function follow(milliseconds: number): void {
  restore();
  const original = page.open;
  const timer = setTimeout(restore, milliseconds);
  const open: Window['open'] = (url, name, features) => {
    const address = new URL(url || 'about:blank', document.baseURI);
    const isFrame = name !== undefined && document.querySelector(`iframe[name="${CSS.escape(name)}"]`) !== null;
    if (address.origin !== origin || isFrame) return original.call(page, url, name, features);
    location.assign(address);
    return page;
  };
  page.open = open;
  page[RESTORE] = (): void => {
    clearTimeout(timer);
    if (page.open === open) page.open = original;
    delete page[RESTORE];
  };
}

import { READ_PASS, withoutPass, withPass } from '../protocol.ts';
import { patch } from './patch.ts';
import { absolute, judge, report, textOf } from './report.ts';
import { isFileAwaited, ruleOn } from './stance.ts';

interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  formData: FormData | null;
  downloadRequest: string | null;
}

// This module is also loaded in workers, which have no DOM.
const { submit } = globalThis.HTMLFormElement?.prototype ?? {};
// A field named "getAttribute" or "action" hides the form's own member of that name.
const { getAttribute, setAttribute, removeAttribute } = globalThis.Element?.prototype ?? {};

/** Holds form posts and links that act, and keeps the page from opening tabs, downloads and other programs. */
export function guardNavigation(): void {
  if (location.hash.endsWith(READ_PASS)) history.replaceState(history.state, '', withoutPass(location.href));
  // A `beforeunload` prompt would keep the tab from closing.
  addEventListener('beforeunload', (event) => event.stopImmediatePropagation(), true);
  (Reflect.get(window, 'navigation') as EventTarget).addEventListener('navigate', (event) =>
    onNavigate(event as NavigateEvent),
  );

  watchRoot(window);
  // A submit event does not leave its shadow root, and a closed root hides its links.
  patch(Element.prototype, 'attachShadow', (original, _self, init) => watchRoot(original(init)));
  // Writing a new document drops the window's listeners.
  patch(Document.prototype, 'open', (original, _self, ...args) => {
    if (args.length > 2) return window.open(...args);
    const opened = original(...args);
    watchRoot(window);
    return opened;
  });
  patch(HTMLFormElement.prototype, 'submit', (original, form) => keepInFrame(form, null) && original());
  // A link that is not in the document still works, and its click reaches no root.
  for (const [owner, method] of [
    [HTMLElement.prototype, 'click'],
    [EventTarget.prototype, 'dispatchEvent'],
  ] as const) {
    patch(owner as HTMLElement, method, (original, self, ...args) => {
      if (self instanceof HTMLAnchorElement && !self.isConnected) self.addEventListener('click', onClick, true);
      return original(...args);
    });
  }
  patch(window, 'open', (original, _self, url, target, ...rest) => {
    if (!opensTab(target || '_blank')) return original(url, target, ...rest);
    return popupStandIn(url);
  });
}

function watchRoot<Root extends EventTarget>(root: Root): Root {
  root.addEventListener('submit', onSubmit, true);
  root.addEventListener('click', onClick, true);
  root.addEventListener('auxclick', onClick, true);
  return root;
}

function onNavigate(event: NavigateEvent): void {
  const { destination, formData, downloadRequest } = event;
  const { url } = destination;
  if (destination.sameDocument || url.endsWith(READ_PASS)) return;
  if (!/^(https?|about|blob|data|javascript):/.test(url)) report({ kind: 'popup', url });
  else if (judge({ method: formData ? 'POST' : 'GET', url, body: textOf(formData) }, true) !== 'held') {
    if (formData) setTimeout(() => repost(url, formData));
    else if (downloadRequest === null || isFileAwaited()) return;
    else report({ kind: 'download', url });
  }
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** `READ_PASS` cannot be added to a navigation that has started, so a form that only reads is sent anew. */
function repost(url: string, data: FormData): void {
  const form = Object.assign(document.createElement('form'), {
    method: 'post',
    action: withPass(url),
    target: '_self',
    hidden: true,
  });
  document.documentElement.append(form);
  form.addEventListener('formdata', ({ formData }) => {
    for (const [name, value] of data) formData.append(name, value);
  });
  submit.call(form);
}

function onSubmit(event: Event): void {
  const { target, submitter } = event as SubmitEvent;
  if (target instanceof HTMLFormElement)
    afterPage(event, () => keepInFrame(target, submitter) || event.preventDefault());
}

/** Only a frame's own navigations raise its `navigate` event. Gives false for a form that must not be sent at all. */
function keepInFrame(form: HTMLFormElement, submitter: HTMLElement | null): boolean {
  const ownerOf = (name: string): [Element, string] =>
    submitter?.hasAttribute(`form${name}`) ? [submitter, `form${name}`] : [form, name];
  const read = (name: string): string | null => getAttribute.call(...ownerOf(name));
  const setBriefly = (name: string, value: string): void => {
    const [[owner, attribute], before] = [ownerOf(name), read(name)];
    setAttribute.call(owner, attribute, value);
    setTimeout(() =>
      before === null ? removeAttribute.call(owner, attribute) : setAttribute.call(owner, attribute, before),
    );
  };
  const target = read('target') ?? baseTarget();
  const method = read('method')?.toUpperCase() ?? 'GET';
  if (/^(_self)?$/i.test(target) || method === 'DIALOG') return true;
  const url = new URL(absolute(read('action') ?? ''));
  const body = textOf(new FormData(form, submitter));
  if (method !== 'POST') url.search = body;
  const request = method === 'POST' ? { method, url: url.href, body } : { method: 'GET', url: url.href, body: '' };
  if (ruleOn(request).verdict === 'held') setBriefly('target', '_self');
  else if (opensTab(target)) {
    report({ kind: 'popup', url: url.href });
    return false;
  } else if (method === 'POST') setBriefly('action', withPass(url.href));
  return true;
}

function onClick(event: Event): void {
  const link = event.composedPath().find((node) => node instanceof Element && node.matches('a[href], area[href]')) as
    | Element
    | undefined;
  if (!link) return;
  afterPage(event, () => {
    const url = absolute(link.getAttribute('href') ?? '');
    const { ctrlKey, metaKey, shiftKey, button } = event as MouseEvent;
    link.removeAttribute('ping');
    if (button === 2 || url.startsWith('javascript:')) return;
    const isDownload = link.hasAttribute('download');
    if (isDownload && isFileAwaited()) return;
    if (
      !isDownload &&
      !(ctrlKey || metaKey || shiftKey || button === 1 || opensTab(link.getAttribute('target') ?? baseTarget()))
    )
      return;
    event.preventDefault();
    noteOpening(isDownload ? 'download' : 'popup', url);
  });
}

/**
 * Reports a popup or download without opening it. Rote may later visit a reported address, so one that may act is
 * reported as a write instead.
 */
function noteOpening(kind: 'popup' | 'download', url: string): void {
  if (judge({ method: 'GET', url, body: '' }, true) !== 'held') report({ kind, url });
}

/** Runs `decide` once the page's listeners have had the event, unless they cancelled it. Many skip a cancelled one. */
function afterPage(event: Event, decide: () => unknown): void {
  const path = event.composedPath();
  const listening = new AbortController();
  const last = event.bubbles ? path.at(-1) : path[0];
  const finish = (): void => {
    if (!listening.signal.aborted && !event.defaultPrevented) decide();
    listening.abort();
  };
  for (const node of path) {
    for (const capture of [true, false]) {
      const onPass = (seen: Event): unknown =>
        seen === event && (event.cancelBubble || (node === last && !capture)) && finish();
      node.addEventListener(event.type, onPass, { capture, signal: listening.signal });
    }
  }
  const { stopPropagation, stopImmediatePropagation, currentTarget: root } = event;
  // Listeners that are added to the node being visited do not run on this visit.
  event.stopPropagation = (): void => {
    stopPropagation.call(event);
    if (event.currentTarget === root) finish();
  };
  event.stopImmediatePropagation = (): void => {
    stopImmediatePropagation.call(event);
    finish();
  };
  setTimeout(() => listening.abort());
}

function baseTarget(): string {
  return document.querySelector('base[target]')?.getAttribute('target') ?? '';
}

function opensTab(target: string): boolean {
  return !/^(_self|_parent|_top)?$/i.test(target) && !hasFrame(window.top, target);
}

function hasFrame(root: Window | null, name: string): boolean {
  for (let index = 0; root && index < root.length; index += 1) {
    if (hasFrame(root[index] ?? null, name)) return true;
  }
  try {
    return root?.name === name;
  } catch {
    // A frame of another origin keeps its name to itself.
    return false;
  }
}

/** Enough of a window for an app that goes on to focus it, fill it or send it somewhere. */
function popupStandIn(url?: string | URL): object {
  const visit = (address?: string | URL): void => {
    if (address && address !== 'about:blank') noteOpening('popup', absolute(address));
  };
  const nothing = (): void => {};
  const place = Object.defineProperty({ assign: visit, replace: visit }, 'href', {
    get: () => 'about:blank',
    set: visit,
  });
  visit(url);
  const standIn = {
    closed: false,
    focus: nothing,
    blur: nothing,
    close: nothing,
    print: nothing,
    postMessage: nothing,
    addEventListener: nothing,
  };
  return Object.defineProperties(standIn, {
    location: { get: () => place, set: visit },
    document: { value: document.implementation.createHTMLDocument() },
  });
}

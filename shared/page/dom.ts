import { tidy } from '../language/words.ts';
import { shadowOf } from './registry.ts';

export type Scope = Document | ShadowRoot | Element;

/** The parent as rendered, through slots and out of shadow roots. */
export function parentOf(element: Element): Element | undefined {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}

/** Innermost first, without the element itself. */
export function ancestorsOf(element: Element): Element[] {
  const ancestors: Element[] = [];
  for (let parent = parentOf(element); parent; parent = parentOf(parent)) ancestors.push(parent);
  return ancestors;
}

export function closest(element: Element, selector: string): Element | undefined {
  for (let node: Element | undefined = element; node; node = parentOf(node)) if (node.matches(selector)) return node;
  return undefined;
}

/** The link that an element lies in or holds. An SVG link does not count, since its `href` is not a string. */
export function linkAt(element: Element): HTMLAnchorElement | undefined {
  const link = element.closest('a') ?? element.querySelector('a');
  return link instanceof HTMLAnchorElement ? link : undefined;
}

export function contains(outer: Element, inner: Element): boolean {
  return outer.contains(inner) || ancestorsOf(inner).includes(outer);
}

function shadowRootsIn(scope: Scope): ShadowRoot[] {
  const roots: ShadowRoot[] = [];
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_ELEMENT);
  for (let node = scope instanceof Element ? scope : walker.nextNode(); node; node = walker.nextNode()) {
    const root = shadowOf(node as Element);
    if (root) roots.push(root);
  }
  return roots;
}

let documentRoots: ShadowRoot[] | undefined;
const memories: Map<Element, unknown>[] = [];

/** For work that queries the page many times and changes nothing: its shadow roots are sought once. */
export function whileUnchanged<Result>(work: () => Result): Result {
  documentRoots = shadowRootsIn(document);
  try {
    return work();
  } finally {
    documentRoots = undefined;
    for (const memory of memories) memory.clear();
  }
}

/** Caches a function's answer for each element, for as long as `whileUnchanged` runs. */
export function remembered<Answer>(ask: (element: Element) => Answer): (element: Element) => Answer {
  const memory = new Map<Element, Answer>();
  memories.push(memory);
  return (element: Element): Answer => {
    if (!documentRoots) return ask(element);
    if (!memory.has(element)) memory.set(element, ask(element));
    return memory.get(element) as Answer;
  };
}

/** Matches below the scope, in its shadow roots too. */
export function queryAll(scope: Scope, selector: string): HTMLElement[] {
  const found = [...scope.querySelectorAll<HTMLElement>(selector)];
  const known = scope === document || documentRoots?.length === 0 ? documentRoots : undefined;
  for (const root of known ?? shadowRootsIn(scope)) for (const inner of queryAll(root, selector)) found.push(inner);
  return found;
}

export function queryVisible(scope: Scope, selector: string): HTMLElement[] {
  return queryAll(scope, selector).filter(isVisible);
}

/** Opacity does not count: styled checkboxes and hover-only controls are transparent, yet take clicks. */
export function isVisible(element: Element): boolean {
  if (!element.checkVisibility({ visibilityProperty: true })) {
    return (
      element.childElementCount > 0 &&
      getComputedStyle(element).display === 'contents' &&
      [...element.children].some(isVisible)
    );
  }
  const { width, height, right } = element.getBoundingClientRect();
  if (width > 1 && height > 1) return right > -500 || element.closest('[dir=rtl]') !== null;
  // A box that collapsed around floated or positioned children still shows them.
  return (
    element.childElementCount > 0 &&
    getComputedStyle(element).overflow === 'visible' &&
    [...element.children].some(isVisible)
  );
}

/** What a person clicks to reach the element: itself or, for a hidden checkbox or radio, its label. */
export function surfaceOf(element: Element): Element | undefined {
  if (isVisible(element)) return element;
  const isStyled = element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type);
  return isStyled ? [...(element.labels ?? [])].find(isVisible) : undefined;
}

export function isEnabled(element: Element): boolean {
  return !element.matches(':disabled') && !closest(element, '[aria-disabled=true], [inert]');
}

export function activeElement(): HTMLElement | undefined {
  let active = document.activeElement ?? undefined;
  while (active && shadowOf(active)?.activeElement) active = shadowOf(active)?.activeElement ?? undefined;
  return active as HTMLElement | undefined;
}

export function elementAt(x: number, y: number): Element | undefined {
  let hit = document.elementFromPoint(x, y) ?? undefined;
  for (;;) {
    const inner = hit && shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit || inner.getRootNode() !== shadowOf(hit as Element)) return hit;
    hit = inner;
  }
}

const SILENT_TAGS = new Set(['SCRIPT', 'STYLE', 'NOSCRIPT', 'TEMPLATE', 'TEXTAREA', 'SELECT', 'svg']);

/** The text as written: what shows, shadow roots included, without CSS letter case. Blocks are parted by newlines. */
export function linesOf(
  element: Element,
  skip?: (inner: Element) => boolean,
  textFor?: (inner: Element) => string | undefined,
): string {
  const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  let text = '';
  for (const node of slotted.length > 0 ? slotted : (shadowOf(element) ?? element).childNodes) {
    if (node instanceof Text) text += node.data.replace(/\s+/g, ' ');
    if (!(node instanceof Element)) continue;
    const own = textFor?.(node);
    if ((own === undefined && SILENT_TAGS.has(node.tagName)) || skip?.(node)) continue;
    const { display, visibility } = getComputedStyle(node);
    if (display === 'none' || visibility === 'hidden') continue;
    const gap =
      node.tagName === 'BR'
        ? '\n'
        : /^(inline|contents)$/.test(display)
          ? ''
          : /^(inline|table-cell)/.test(display)
            ? ' '
            : '\n';
    text += gap + (own ?? linesOf(node, skip, textFor)) + gap;
  }
  return text;
}

export function textOf(element: Element): string {
  const isLeaf = element.childElementCount === 0 && !element.localName.includes('-') && element.localName !== 'slot';
  return tidy(isLeaf && !SILENT_TAGS.has(element.tagName) ? (element.textContent ?? '') : linesOf(element));
}

export function hasOwnText(element: Element): boolean {
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node instanceof Text && /\S/.test(node.data)) return !SILENT_TAGS.has(element.tagName);
  }
  return false;
}

/** The text that stands in the element itself, between its children. */
export function ownTextOf(element: Element): string {
  return [...element.childNodes].map((node) => (node instanceof Text ? node.data : ' ')).join('');
}

/** The visible elements in the scope that hold text of their own. */
export function textHolders(scope: Element): HTMLElement[] {
  return [scope as HTMLElement, ...queryAll(scope, '*')].filter((element) => hasOwnText(element) && isVisible(element));
}

export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => resolve());
    // An off-screen cross-site frame gets no animation frames.
    setTimeout(resolve, 50);
  });
}

/** A link to a part of this page. */
export function isAnchorJump(link: Element): boolean {
  const [before, name] = (link.getAttribute('href') ?? '').split('#');
  return (
    before === '' &&
    name !== undefined &&
    (name === '' || document.getElementById(name) !== null || document.getElementsByName(name).length > 0)
  );
}

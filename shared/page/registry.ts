interface Registry {
  elements: Map<number, WeakRef<Element>>;
  refs: WeakMap<Element, number>;
  closedRoots: WeakMap<Element, ShadowRoot>;
  next: number;
}

// Every page script of a document shares one registry. Refs start at random, so that one from an earlier document names nothing.
const holder = globalThis as { roteRegistry?: Registry };
holder.roteRegistry ??= {
  elements: new Map(),
  refs: new WeakMap(),
  closedRoots: new WeakMap(),
  next: Math.floor(Math.random() * 2 ** 30) * 2 ** 20 + 1,
};
const registry: Registry = holder.roteRegistry;

/** A number by which code outside the page names an element. */
export function refOf(element: Element): number {
  const known = registry.refs.get(element);
  if (known) return known;
  registry.refs.set(element, registry.next);
  registry.elements.set(registry.next, new WeakRef(element));
  return registry.next++;
}

/** The element, while it is still in the document. */
export function elementOf(ref: number): HTMLElement | undefined {
  const element = registry.elements.get(ref)?.deref();
  return element?.isConnected ? (element as HTMLElement) : undefined;
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? registry.closedRoots.get(element);
}

/** No script can find a closed root; the debugger hands them in. */
export function adoptClosedRoots(...roots: ShadowRoot[]): void {
  for (const root of roots) if (root.ownerDocument === document) registry.closedRoots.set(root.host, root);
}

const expectations = new WeakMap<Element, () => boolean>();

/** A framework reuses an element for another record, so what made it the right one is asked again before each input. */
export function expectOf(element: Element, holds: (() => boolean) | undefined): void {
  if (holds) expectations.set(element, holds);
  else expectations.delete(element);
}

export function isAsFound(element: Element): boolean {
  return expectations.get(element)?.() ?? true;
}

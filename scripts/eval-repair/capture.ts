import { isVisible } from '../../shared/page/dom.ts';
import { CONTROLS } from '../../shared/page/semantics.ts';
import { quiet } from '../../shared/tab/watch.inject.ts';

const QUIET_MS = 2000;
const PATIENCE_MS = 15_000;
const DROPPED = 'script, style, link, noscript, template, svg *';
const DROPPED_ATTRIBUTES = /^(src|srcset|srcdoc|autofocus|style)$|[^\w:-]/;
const SMALLEST_PIXELS = 8;

/** A tree and not HTML text: scripts can nest links or tables in ways that a parser would rearrange. */
export type Copy = string | ElementCopy;

interface ElementCopy {
  tag: string;
  namespace: string | null;
  attributes: [string, string][];
  children: Copy[];
  shadow?: Copy[];
}

/**
 * The page as inert data. What its style sheets show, hide and size is written into each element, so that a redesign
 * can rename classes and move elements without changing that.
 */
export async function capture(): Promise<Copy[]> {
  await quiet(QUIET_MS, PATIENCE_MS);
  return copyChildren(document.body);
}

export function rebuild(copy: Copy): Node {
  if (typeof copy === 'string') return new Text(copy);
  const element = document.createElementNS(copy.namespace, copy.tag);
  for (const [name, value] of copy.attributes) element.setAttribute(name, value);
  element.append(...copy.children.map(rebuild));
  if (copy.shadow) element.attachShadow({ mode: 'open' }).append(...copy.shadow.map(rebuild));
  return element;
}

function copyChildren(parent: ParentNode): Copy[] {
  return [...parent.childNodes].flatMap((node): Copy[] => {
    if (node instanceof Text) return [node.data];
    if (!(node instanceof Element) || node.matches(DROPPED)) return [];
    const attributes = [...node.attributes]
      .filter(({ name }) => !DROPPED_ATTRIBUTES.test(name))
      .map(({ name, value }): [string, string] => [name, value]);
    return [
      {
        tag: node.localName,
        namespace: node.namespaceURI,
        attributes: [...attributes, ['style', styleOf(node)]],
        children: copyChildren(node),
        shadow: node.shadowRoot ? copyChildren(node.shadowRoot) : undefined,
      },
    ];
  });
}

function styleOf(element: Element): string {
  const { display, visibility } = getComputedStyle(element);
  if (!isVisible(element)) {
    return element.matches(CONTROLS) ? 'display:none' : `display:${display};visibility:${visibility}`;
  }
  const isIcon = display === 'inline' && element.textContent.trim() === '';
  const box = element.getBoundingClientRect();
  const [width, height] = [box.width, box.height].map((size) => Math.max(SMALLEST_PIXELS, Math.round(size)));
  return `visibility:visible;display:${isIcon ? 'inline-block' : display};flex:none;width:${width}px;height:${height}px`;
}

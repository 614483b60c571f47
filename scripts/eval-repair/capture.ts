import { isVisible, queryAll } from '../../shared/page/dom.ts';
import { CONTROLS } from '../../shared/page/semantics.ts';
import { quiet } from '../../shared/tab/watch.inject.ts';

const QUIET_MS = 2000;
const PATIENCE_MS = 15_000;
const DROPPED = 'script, style, link, noscript, template, svg *';

/**
 * The page as inert HTML. What its style sheets show and hide is written into each element, so that a redesign can
 * rename classes and move elements without changing that. This spoils the live page.
 */
export async function capture(): Promise<string> {
  await quiet(QUIET_MS, PATIENCE_MS);
  const elements = queryAll(document.body, '*');
  const styles = elements.map((element) => {
    const { display, visibility } = getComputedStyle(element);
    if (!isVisible(element))
      return element.matches(CONTROLS) ? 'display:none' : `display:${display};visibility:${visibility}`;
    const isIcon = element.textContent?.trim() === '';
    return `visibility:visible;display:${isIcon && display === 'inline' ? 'inline-block' : display};min-width:8px;min-height:8px`;
  });
  const copy = (element: Element, style: string): void => {
    element.setAttribute('style', style);
    for (const name of element.getAttributeNames())
      if (/^(src|srcset|srcdoc|autofocus)$/.test(name)) element.removeAttribute(name);
  };
  for (const [index, element] of elements.entries()) copy(element, styles[index] ?? '');
  for (const element of queryAll(document.body, DROPPED)) element.remove();
  return document.body.getHTML({ shadowRoots: elements.flatMap(({ shadowRoot }) => shadowRoot ?? []) });
}

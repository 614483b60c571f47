/**
 * Shows fetched HTML in the light tab's document. Its policy lets nothing run, and nothing load but styles, which are
 * needed to tell what is hidden.
 */

const STYLES = 'link[rel~=stylesheet], style';
const UNWANTED = 'noscript, iframe, frame, object, embed, title, base, meta[http-equiv], link:not([rel~=stylesheet])';
const STYLES_MS = 3000;

let shown = { address: '', styles: '' };

export function shownAddress(): string {
  return shown.address;
}

export async function show(address: string, html: string): Promise<void> {
  const page = new DOMParser().parseFromString(html, 'text/html');
  const base = document.createElement('base');
  base.href = new URL(page.querySelector('base[href]')?.getAttribute('href') ?? '', address).href;
  prepare(page, base.href);
  const styles = [...page.head.querySelectorAll(STYLES)].map(({ outerHTML }) => outerHTML).join();
  // Parsing an app's styles again would take longer than all the rest.
  const isSame = styles === shown.styles;
  shown = { address, styles };
  for (const child of [...document.head.children]) if (!isSame || !child.matches(STYLES)) child.remove();
  const added = [...page.head.children].filter((child) => !isSame || !child.matches(STYLES));
  const links = [...added, ...page.body.querySelectorAll(STYLES)].filter((each) => each.matches('link[href]'));
  const loaded = Promise.all(links.map(afterLoading));
  const root = document.documentElement;
  for (const name of root.getAttributeNames()) root.removeAttribute(name);
  for (const attribute of page.documentElement.attributes) root.setAttributeNode(attribute.cloneNode() as Attr);
  document.head.append(base, ...added);
  document.body.replaceWith(page.body);
  if (links.length > 0) await Promise.race([loaded, new Promise((resolve) => setTimeout(resolve, STYLES_MS))]);
}

function prepare(page: Document, base: string): void {
  for (const element of page.querySelectorAll(UNWANTED)) element.remove();
  for (const image of page.querySelectorAll('img, source'))
    for (const name of ['src', 'srcset']) image.removeAttribute(name);
  for (const link of page.querySelectorAll('link[href]')) {
    const href = link.getAttribute('href') ?? '';
    if (URL.canParse(href, base)) link.setAttribute('href', new URL(href, base).href);
  }
  // A page's first script usually turns `no-js` into `js`, and its styles count on that.
  for (const box of [page.documentElement, page.body]) box.classList.replace('no-js', 'js');
  for (const time of page.querySelectorAll('[datetime]'))
    if (time.localName.includes('-') || !time.textContent.trim()) time.textContent = time.getAttribute('datetime');
}

function afterLoading(link: Element): Promise<unknown> {
  return new Promise((resolve) => {
    for (const type of ['load', 'error']) link.addEventListener(type, resolve);
  });
}

export function clear(): void {
  document.body.replaceWith(document.createElement('body'));
}

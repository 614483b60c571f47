import { ancestorsOf, isAnchorJump, queryAll } from '../dom.ts';
import { markupWords } from './controls.ts';
import type { Link } from './page-map.ts';

/** The links whose text is the end of their own address, which marks that part of it as a name. */
export function namedLinks(): Link[] {
  const links = queryAll(document, 'a[href]')
    .slice(0, 1500)
    .filter(
      (link): link is HTMLAnchorElement =>
        link instanceof HTMLAnchorElement && link.origin === location.origin && !isAnchorJump(link),
    );
  const named = links.filter((link) => {
    const text = link.textContent?.trim().replace(/\s*\/\s*/g, '/') ?? '';
    const address = (link.hash.length > 1 ? link.hash : link.pathname).replace(/\/$/, '');
    return (
      /\p{L}/u.test(text) &&
      [`/${text}`, `#${text}`].some(
        (end) => address.endsWith(encodeURI(end)) || address.endsWith(end[0] + encodeURIComponent(text)),
      )
    );
  });
  // An app that writes its whole menu in lower case names nothing by it.
  const menu = links.filter((link) => link.closest('nav, header') && link.textContent?.trim());
  const isHouseStyle = menu.length > 1 && menu.filter((link) => named.includes(link)).length > menu.length / 2;
  return named
    .filter((link) => !(isHouseStyle && menu.includes(link)))
    .slice(0, 60)
    .map((link) => ({
      href: link.href,
      text: link.textContent?.trim() ?? '',
      hint: [link, ...ancestorsOf(link).slice(0, 8)].map(markupWords).join(' '),
    }));
}

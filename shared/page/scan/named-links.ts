import { ancestorsOf, isAnchorJump, queryAll } from '../dom.ts';
import { markupWords } from './controls.ts';
import type { Link } from './page-map.ts';

/** A sentence may link to the person's own pages by these words, as in "Change it in your account". */
const OWN_PAGE = /^(account|profile|settings|preferences)$/;

/** The links whose text is the end of their own address, which marks that part of it as a name. */
export function namedLinks(): Link[] {
  const links = queryAll(document, 'a[href]')
    .slice(0, 1500)
    .filter(
      (link): link is HTMLAnchorElement =>
        link instanceof HTMLAnchorElement && link.origin === location.origin && !isAnchorJump(link),
    );
  const named = links.filter((link) => endsInText(link, link.textContent ?? ''));
  // Where most menu links match their address, the app just writes its menu in lower case, and they are no names.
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

/** Whether an address ends in a link's text. A hash route, where there is one, counts in place of the path. */
export function endsInText({ pathname, hash }: Pick<URL, 'pathname' | 'hash'>, shown: string): boolean {
  const text = shown.trim().replace(/\s*\/\s*/g, '/');
  const address = (hash.length > 1 ? hash : pathname).replace(/\/$/, '');
  return (
    /\p{L}/u.test(text) &&
    !OWN_PAGE.test(text) &&
    [`/${text}`, `#${text}`].some(
      (end) => address.endsWith(encodeURI(end)) || address.endsWith(end[0] + encodeURIComponent(text)),
    )
  );
}

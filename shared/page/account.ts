import { actionOf } from '../language/actions.ts';
import { tidy } from '../language/words.ts';
import { type Account, GUESSED } from '../protocol/account.ts';
import { ownTextOf } from './dom.ts';

const LONGEST_NAME = 80;
const DECLARING =
  /^(data-)?(ajs-remote-|current-?|logged-?in-?|signed-?in-?)?(user|account)([-_]?(login|name|id|email))?$/i;
const NAMED = ['current-user', 'currentuser', 'current_user', 'user-menu', 'usermenu', 'account-menu', 'whoami']
  .flatMap((word) => ['id', 'class', 'data-testid'].map((attribute) => `[${attribute}*="${word}" i]`))
  .join();
const SAYS_WHO =
  /^(?:(?:you are )?(?:signed|logged)[ -]in(?: as\b|:)|angemeldet als|connectée? en tant que|conectad[oa] como|ingelogd als|(?:howdy|welcome(?: back)?|hello|hi|willkommen|hallo|bonjour),):?\s*(.+)/i;
/** In these parts of a page, a name belongs to a record, as an author's does, and not to the account. */
const CONTENT = 'main, [role=main], article, table, [role=grid], [role=dialog]';

/** Menus are closed and counts change, so this takes a box's first line with a letter in it, shown or not. */
function firstLineOf(box: Element): string {
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { textContent, parentElement } = walker.currentNode;
    if (/\p{L}/u.test(textContent ?? '') && !parentElement?.closest('script, style, svg'))
      return tidy(textContent ?? '');
  }
  return '';
}

function declared(): [string, string][] {
  const metas = [...document.querySelectorAll('meta')].map(({ name, content }) => ({ name, value: content }));
  // On a page about a user, a plain `data-user` may name that user, so the attribute must say that it is the current
  // one.
  const attributes = [document.documentElement, document.body].flatMap((root) =>
    [...(root?.attributes ?? [])].filter(({ name }) => /current|logged|signed/.test(name)),
  );
  return [...metas, ...attributes].flatMap(({ name, value }) => (DECLARING.test(name) ? [[name, value]] : []));
}

function greeted(): string | undefined {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { textContent, parentElement } = walker.currentNode;
    const line = (textContent ?? '').length < LONGEST_NAME * 2 ? tidy(textContent ?? '') : '';
    if (!SAYS_WHO.test(`${line} x`) || !parentElement || parentElement.closest(`${CONTENT}, script, li li`)) continue;
    const next = parentElement.childNodes[[...parentElement.childNodes].indexOf(walker.currentNode as ChildNode) + 1];
    const name = SAYS_WHO.exec(line)?.[1]?.replace(/^[:\s]+/, '') || tidy(next?.textContent ?? '');
    const isFraming =
      /\bin\b|als|que|como/i.test(line.split(',')[0] ?? '') ||
      parentElement.closest('header, nav, [role=banner], [role=navigation], [id*=bar i]');
    if (name && isFraming) return name.replace(/[\s.!|·]+$/, '');
  }
  return undefined;
}

function besideLogout(): string | undefined {
  const logout = [...document.querySelectorAll('a, button')].find(
    (control) => control.textContent.length < LONGEST_NAME && actionOf(control.textContent) === 'logout',
  );
  const item = logout?.closest('form, li') ?? logout;
  const before = item?.previousElementSibling;
  const texts = [
    /\((.+)\)/.exec(logout?.textContent ?? '')?.[1],
    item?.parentElement && ownTextOf(item.parentElement),
    before && firstLineOf(before),
  ];
  return texts.map((text) => tidy(text ?? '').replace(/^[\s|·]+|[\s|·]+$/g, '')).find((text) => /\p{L}/u.test(text));
}

/** The names by which the page shows who is logged in, each under the place where it was found. */
export function shownAccount(): Account {
  if (!document.body) return {};
  const named = [...document.querySelectorAll(NAMED)].find((box) => !box.closest(CONTENT) && box !== document.body);
  const { lang } = document.documentElement;
  const found: [string, string | undefined][] = [
    ...declared(),
    ['greeting', greeted()],
    // These two may be a caption, such as "My account", which changes with the language, so each is kept per language.
    [`menu ${lang}`, named && firstLineOf(named)],
    [`${GUESSED} ${lang}`, besideLogout()],
  ];
  return Object.fromEntries(
    found.flatMap(([place, name]) => (name && name.length <= LONGEST_NAME ? [[place, name]] : [])),
  );
}

import { actionOf } from '../language/actions.ts';
import { queryVisible } from './dom.ts';
import { BUTTONS, CONTROLS, isTextEntry, nameOf } from './semantics.ts';

const LOGIN_PLACE = /(^|[/_-])(log_?in|sign[-_]?in|sso|auth|sessions?\/new)([/?.]|$)/i;
const SEARCH = '[type=search], [role=search] *, [role=searchbox], [name=q], [name*=search i], [id*=search i]';
/** A page with more controls than this is more than a bare password prompt. */
const BARE_CONTROLS = 8;

export function isLoginPage(): boolean {
  const passwords = queryVisible(document, 'input[type=password]') as HTMLInputElement[];
  const [password] = passwords;
  // An app's pages about accounts have such addresses too, but those offer to log out.
  const isLoginPlace = isLoginAddress(location) && !offersLogout();
  if (!password && !isLoginPlace) return false;
  const fields = queryVisible(document, 'input, textarea').filter((field) => isTextEntry(field) && !isSearch(field));
  const form = (password ?? (fields[0] as HTMLInputElement | undefined))?.form ?? document;
  if (!password) return fields.length <= 2 && (saysLogin(document) || (fields.length === 1 && !editsRecord(form)));
  if (passwords.length > 1 || password.autocomplete === 'new-password') return false;
  if (fields.length <= 3 && saysLogin(form)) return true;
  const isBare = queryVisible(document, CONTROLS).length <= BARE_CONTROLS && fields.length <= 2;
  return (isLoginPlace || isBare) && !editsRecord(form);
}

export function isLoginAddress({ pathname, hash }: Pick<URL, 'pathname' | 'hash'>): boolean {
  return LOGIN_PLACE.test(pathname + hash);
}

function saysLogin(scope: Element | Document): boolean {
  return queryVisible(scope, `${BUTTONS}, h1, h2`).some((element) => actionOf(nameOf(element)) === 'login');
}

/** Hidden controls count, since the logout link is often in a closed menu. */
export function offersLogout(): boolean {
  return [...document.querySelectorAll('a, button, [role=menuitem]')].some(
    (control) => actionOf(control.ariaLabel ?? control.textContent.slice(0, 80)) === 'logout',
  );
}

function isSearch(field: Element): boolean {
  const isNamedSo = /^(search|filter)$/.test(actionOf(nameOf(field)) ?? '');
  return !field.matches('[type=password]') && (isNamedSo || field.matches(SEARCH));
}

/** A form that creates or changes something takes a name or a password for another purpose. */
function editsRecord(form: Element | Document): boolean {
  const submit = queryVisible(form, BUTTONS).find((button) => (button as HTMLButtonElement).type === 'submit');
  const name = submit ? nameOf(submit) : '';
  // The other words for saving, such as "Submit" and "OK", also stand on login forms.
  return /^(create|delete|edit)$/.test(actionOf(name) ?? '') || /^(save|update)\b/i.test(name);
}

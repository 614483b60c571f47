import { actionOf, namesFailure, namesSuccess } from '../language/actions.ts';
import { fold } from '../language/words.ts';
import { clip } from '../protocol/limits.ts';
import { closest, isVisible, queryAll, queryVisible, textOf } from './dom.ts';
import { elementOf, refOf } from './registry.ts';
import { BUTTONS, CONTROLS, EDITABLE, FIELDS, isTextEntry, labelOf, nameOf } from './semantics.ts';

export interface Notice {
  ref: number;
  tone: 'error' | 'success' | 'neutral';
  text: string;
}

const ANNOUNCERS =
  '[role=alert], [role=status], [aria-live=assertive], [class*=toast i], [class*=flash], [class*=snackbar i], [class*=alert i], [class*=notification], [class*=notice], .message, .messagelist > *';
const MARKED =
  '[class*=error i], [id*=error i], [class*=invalid], [class*=danger], [class*=negative], [class*=success], [class*=positive]';
const ERROR_CLASS = /error|invalid|danger|negative|fail|destructive/i;
const SUCCESS_CLASS = /success|positive/i;

/** What the app is telling the person. `echoes` are the caller's own values, whose words say nothing of the outcome. */
export function readNotices(echoes: string[]): Notice[] {
  const described = queryAll(document, '[aria-invalid=true]').flatMap((field) =>
    `${field.getAttribute('aria-errormessage') ?? field.getAttribute('aria-describedby')}`
      .split(' ')
      .flatMap((id) => (field.getRootNode() as Document).getElementById(id) ?? []),
  );
  const boxes = [...new Set([...queryAll(document, `${ANNOUNCERS}, ${MARKED}`), ...described])].filter(
    (box) =>
      isVisible(box) &&
      !closest(box, `${CONTROLS}, pre, code, ${EDITABLE}`) &&
      !box.querySelector(FIELDS) &&
      !box.matches('[class*=badge], [class*=label], [class*=zone]'),
  );
  const notices = boxes.slice(0, 60).flatMap((box): Notice[] => {
    const text = textOf(box);
    if (!text || text.length > 600) return [];
    const ownWords = echoes.reduce((rest, echo) => rest.replaceAll(fold(echo), ' '), fold(text));
    return /\p{L}/u.test(ownWords)
      ? [{ ref: refOf(box), text: clip(text, 240), tone: described.includes(box) ? 'error' : toneOf(box, ownWords) }]
      : [];
  });
  const rank = { error: 0, success: 1, neutral: 2 };
  const ranked = notices.sort(
    (first, second) => rank[first.tone] - rank[second.tone] || second.text.length - first.text.length,
  );
  return ranked.filter(({ text }, index) => !ranked.slice(0, index).some((other) => other.text.includes(text)));
}

function toneOf(box: Element, words: string): Notice['tone'] {
  const marks = `${box.getAttribute('class')} ${box.id} ${box.getAttribute('data-type')}`;
  // A coloured cell in a row is the record's state, not a message.
  if (!box.matches(ANNOUNCERS) && !closest(box, 'form') && closest(box, 'tr, article')) return 'neutral';
  if (SUCCESS_CLASS.test(marks)) return 'success';
  if (ERROR_CLASS.test(marks) || namesFailure(words)) return 'error';
  if (namesSuccess(words)) return 'success';
  const [red = 0, green = 0, blue = 0] =
    getComputedStyle(box)
      .color.match(/[\d.]+/g)
      ?.map(Number) ?? [];
  return red > 140 && green < 90 && blue < 90 ? 'error' : 'neutral';
}

/** The browser's own complaints about the form that an element belongs to. */
export function validationMessages(ref: number): string[] {
  const element = elementOf(ref) as HTMLButtonElement | undefined;
  if (!element?.form || element.form.noValidate || element.formNoValidate || element.type === 'button') return [];
  const invalid = [...element.form.querySelectorAll<HTMLInputElement>(':is(input, select, textarea):invalid')];
  return invalid.map((field) => `${labelOf(field) || nameOf(field) || field.name}: ${field.validationMessage}`);
}

export function isLoginPage(): boolean {
  const fields = queryVisible(document, 'input, textarea').filter(isTextEntry) as HTMLInputElement[];
  const passwords = fields.filter(({ type }) => type === 'password');
  const saysLogin = (scope: Element | Document): boolean =>
    queryVisible(scope, `${BUTTONS}, h1, h2`).some((element) => actionOf(nameOf(element)) === 'login');
  const isLoginUrl = /(^|[/_-])(log_?in|sign[-_]?in|sso|auth|sessions?\/new)([/?.]|$)/i.test(
    location.pathname + location.hash,
  );
  const [password] = passwords;
  if (!password) return isLoginUrl && fields.length <= 2 && (saysLogin(document) || fields.length === 1);
  if (passwords.length > 1 || password.autocomplete === 'new-password') return false;
  const isBare = queryVisible(document, CONTROLS).length <= 8 && fields.length <= 2;
  return isLoginUrl || isBare || (fields.length <= 3 && saysLogin(password.form ?? document));
}

import { namesFailure, namesSuccess } from '../language/actions.ts';
import { fold, tidy } from '../language/words.ts';
import { clip } from '../result/limits.ts';
import { activeElement, closest, isVisible, ownTextOf, queryAll, queryVisible, textHolders, textOf } from './dom.ts';
import { refOf } from './registry.ts';
import { BUTTONS, CONTROLS, DIALOGS, EDITABLE, FIELDS, labelOf, nameOf } from './semantics.ts';
import { type Tone, toneOf } from './tone.ts';

export interface Notice {
  ref: number;
  tone: Tone;
  text: string;
  /** It stands in an alert, a toast or a flash. */
  announced: boolean;
  inForm: boolean;
  /** An invalid field names it as its message. */
  ofField: boolean;
}

const ANNOUNCERS =
  '[role=alert], [role=status], [aria-live=assertive], [class*=toast i], [data-sonner-toast], [class*=flash], [class*=snackbar i], [class*=alert i], .messagelist > *';
/** These may as well hold the app's records, so only their class gives them a tone. */
const BOXES = '[class*=notification], [class*=notice], .message, [class*=warning]';
const MARKED =
  '[class*=error i], [id*=error i], [class*=invalid], [class*=danger], [class*=negative], [class*=destructive], [class*=text-red], [style*=red], font[color], [class*=success], [class*=positive]';
const IN_ERROR = /(has|with|is)[-_]?(errors?|danger|invalid)\b/i;
const LONGEST_NOTICE = 600;
/** A dialog that is only a message has at most a close button and an OK. */
const MOST_DISMISSALS = 2;

/** What the app is telling the person. `echoes` are the caller's own values, whose words say nothing of the outcome. */
export function readNotices(echoes: string[]): Notice[] {
  const described = fieldMessages();
  const boxes = [...new Set([...queryAll(document, `${ANNOUNCERS}, ${BOXES}, ${MARKED}`), ...described])].filter(
    (box) =>
      isVisible(box) &&
      !closest(box, `${CONTROLS}, pre, code, ${EDITABLE}`) &&
      !box.querySelector(FIELDS) &&
      !box.matches('[class*=badge], [class*=label], [class*=zone], [id*=route-announcer]'),
  );
  const notices = boxes
    .sort((first, second) => Number(isInRecord(first)) - Number(isInRecord(second)))
    .slice(0, 60)
    .flatMap((box): Notice[] => {
      const text = textOf(box);
      if (!text || text.length > LONGEST_NOTICE) return [];
      const ownWords = without(echoes, text);
      if (!/\p{L}/u.test(ownWords)) return [];
      const ofField = described.includes(box);
      const tone = ofField ? 'error' : toneOfBox(box, ownWords);
      const [announced, inForm] = [box.matches(ANNOUNCERS), closest(box, 'form') !== undefined];
      return [{ ref: refOf(box), text: clip(text, 240), tone, announced, inForm, ofField }];
    });
  notices.push(...queryVisible(document, DIALOGS).flatMap((dialog) => complaintIn(dialog, echoes) ?? []));
  const rank = { error: 0, success: 1, warning: 2, neutral: 3 };
  const ranked = notices.sort(
    (first, second) => rank[first.tone] - rank[second.tone] || second.text.length - first.text.length,
  );
  return ranked.filter(({ text }, index) => !ranked.slice(0, index).some((other) => other.text.includes(text)));
}

function without(echoes: string[], text: string): string {
  return echoes.reduce((rest, echo) => rest.replaceAll(fold(echo), ' '), fold(text));
}

/** A dialog that can only be dismissed is a message. Its text may be a record's, so only its first line makes it an error. */
function complaintIn(dialog: Element, echoes: string[]): Notice | undefined {
  if (dialog.querySelector(`${FIELDS}, table, dl`) || queryVisible(dialog, BUTTONS).length > MOST_DISMISSALS)
    return undefined;
  const lines = textHolders(dialog).flatMap((holder) => (closest(holder, CONTROLS) ? [] : ownTextOf(holder)));
  const text = tidy(lines.join(' '));
  const words = without(echoes, text);
  if (text.length > LONGEST_NOTICE || !namesFailure(words) || namesSuccess(words) || /[?？]/.test(text))
    return undefined;
  const tone = namesFailure(without(echoes, lines[0] ?? '')) ? 'error' : 'warning';
  return { ref: refOf(dialog), text: clip(text, 240), tone, announced: true, inForm: false, ofField: false };
}

/** What stands with an invalid field: named by it, or after it in a wrapper that is marked as in error. */
function fieldMessages(): Element[] {
  const named = queryAll(document, '[aria-invalid=true]').flatMap((field) =>
    `${field.getAttribute('aria-errormessage') ?? field.getAttribute('aria-describedby')}`
      .split(' ')
      .flatMap((id) => (field.getRootNode() as Document).getElementById(id) ?? []),
  );
  const beside = queryAll(document, '[class*=error i], [class*=danger], [class*=invalid]').flatMap((wrapper) => {
    const [field, ...others] = IN_ERROR.test(wrapper.getAttribute('class') ?? '') ? queryAll(wrapper, FIELDS) : [];
    if (!field || others.length > 0) return [];
    return textHolders(wrapper).filter(
      (holder) =>
        !holder.closest('label') && field.compareDocumentPosition(holder) === Node.DOCUMENT_POSITION_FOLLOWING,
    );
  });
  return [...named, ...beside];
}

/** A coloured cell in a row is the record's state, not a message. A form may be laid out as a table too. */
function isInRecord(box: Element): boolean {
  const row = box.matches(ANNOUNCERS) ? undefined : closest(box, 'tr, article, [role=row]');
  return row !== undefined && !row.querySelector('input:not([type=checkbox], [type=hidden]), textarea, select');
}

function toneOfBox(box: Element, words: string): Tone {
  if (isInRecord(box)) return 'neutral';
  const inForm = closest(box, 'form') !== undefined;
  return toneOf(words, {
    marks: `${box.getAttribute('class')} ${box.id} ${box.getAttribute('data-type')}`,
    hasRedText: hasRedText(box),
    isAnnounced: box.matches(ANNOUNCERS),
    isMessage: box.matches(`${ANNOUNCERS}, .message`) || inForm,
    inForm,
  });
}

function hasRedText(box: Element): boolean {
  const [red = 0, green = 0, blue = 0] =
    getComputedStyle(box)
      .color.match(/[\d.]+/g)
      ?.map(Number) ?? [];
  return red > 140 && green < 90 && blue < 90;
}

let complaints: string[] = [];

function noteInvalid({ target }: Event): void {
  const field = target as HTMLInputElement;
  complaints.push(`${labelOf(field) || nameOf(field) || field.name}: ${field.validationMessage}`);
}

/**
 * Starts to collect the browser's refusals to send a form. `:invalid` would not do, since a required field matches it
 * whenever it is empty.
 */
export function watchValidation(): void {
  complaints = [];
  // The event does not leave a shadow root.
  for (const root of [document, activeElement()?.getRootNode()]) root?.addEventListener('invalid', noteInvalid, true);
}

/** The browser's own complaints since `watchValidation`. */
export function validationMessages(): string[] {
  return [...new Set(complaints)];
}

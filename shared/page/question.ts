import { actionOf, actionsIn, namesMany } from '../language/actions.ts';
import { fold, phraseTest, wordsOf } from '../language/words.ts';
import { isNewlyShown } from './choices.ts';
import { ancestorsOf, closest, hasOwnText, isEnabled, isVisible, queryAll, queryVisible, textOf } from './dom.ts';
import { refOf } from './registry.ts';
import { BUTTONS, CONTROLS, DIALOGS, HEADINGS, nameOf } from './semantics.ts';

const QUESTION = {
  /** A longer text is a record's content. */
  characters: 400,
  /** How far above a question the box with its answers is sought. */
  reach: 6,
};
const SUBMITS = '[type=submit], button:not([type])';
const asksFirst = phraseTest(
  'sure,really,do you want,do you wish,confirm,continue,sicher,wirklich,bestätigen,sûr,vraiment,confirmer,seguro,realmente,certeza,sicuro,zeker,na pewno,уверены,确定,确认,よろしい,本当に',
);

/**
 * The buttons that say yes, where the open dialog asks whether to go on with an action. Undefined where nothing asks.
 * With no dialog, `asker` says what else may ask: the whole `page`, or a `panel` that has appeared since `markShown`.
 */
export function confirmingButtons(action: string, asker: 'dialog' | 'panel' | 'page'): number[] | undefined {
  const dialog = queryVisible(document, DIALOGS).at(-1);
  const scope = dialog ?? (asker === 'dialog' ? undefined : document.body);
  const mayAsk = (element: Element): boolean => dialog !== undefined || asker === 'page' || isNewlyShown(element);
  const question = scope && queryAll(scope, '*').findLast((element) => asksAbout(element, action) && mayAsk(element));
  if (!question) return dialog ? repeatingButtons(dialog, action) : asker === 'panel' ? newButtons(action) : undefined;
  for (const box of [question, ...ancestorsOf(question).slice(0, QUESTION.reach)]) {
    const controls = queryVisible(box, dialog || asker === 'page' ? `${BUTTONS}, a[href]` : BUTTONS);
    const answers = controls.filter((control) => saysYes(control, action) && mayAsk(control));
    const buttons = answers.filter((control) => control.matches(BUTTONS));
    if (answers.length > 0 || box === scope) return (buttons.length > 0 ? buttons : answers).map(refOf);
  }
  return [];
}

/**
 * The confirming buttons of a dialog that asks no question, and only offers options with the action's verb once more.
 */
function repeatingButtons(dialog: Element, action: string): number[] | undefined {
  const [heading] = queryVisible(dialog, HEADINGS);
  const buttons = queryVisible(dialog, BUTTONS).filter((each) => repeatsAction(each, action));
  return heading && names(textOf(heading), action) && buttons.length > 0 ? buttons.map(refOf) : undefined;
}

/** The confirming buttons of a new panel. Whatever its words, it repeats the action's button and has one to cancel. */
function newButtons(action: string): number[] | undefined {
  const buttons = queryVisible(document, BUTTONS).filter(isNewlyShown);
  const answers = buttons.filter((each) => repeatsAction(each, action));
  return answers.length > 0 && buttons.some(isWayBack) ? answers.map(refOf) : undefined;
}

function repeatsAction(button: Element, action: string): boolean {
  return names(nameOf(button), action) && saysYes(button, action);
}

function isWayBack(control: Element): boolean {
  return actionsIn(nameOf(control)).includes('cancel');
}

function asksAbout(element: Element, action: string): boolean {
  if (!hasOwnText(element) || !isVisible(element) || closest(element, `${CONTROLS}, nav`)) return false;
  const text = textOf(element);
  return text.length <= QUESTION.characters && (asksFirst(text) || /[?？]$/.test(text)) && names(text, action);
}

function names(text: string, action: string): boolean {
  const [known, [verb = '']] = [actionOf(action), wordsOf(action)];
  return (known !== undefined && actionsIn(text).includes(known)) || fold(text).includes(verb);
}

function saysYes(control: Element, action: string): boolean {
  const label = nameOf(control);
  const assents = /^(save|next)$/.test(actionOf(label) ?? '');
  const refuses = /^no\b|\b(not|don.t|undo)\b/i.test(label) || isWayBack(control);
  // "Publish: immediately" unfolds an option.
  const isAside = control.hasAttribute('aria-expanded') || closest(control, 'nav') !== undefined;
  return (assents || names(label, action)) && !refuses && !namesMany(label) && isEnabled(control) && !isAside;
}

/** The forms that wait for an answer, with a way on and a way back. Each is given by the names of its fields. */
export function waitingForms(): string[] {
  const isWaiting = (form: Element): boolean => {
    const controls = queryVisible(form, `${BUTTONS}, a[href]`);
    return controls.some(isWayBack) && controls.some((each) => each.matches(SUBMITS) && !isWayBack(each));
  };
  return queryAll(document, 'form')
    .filter(isWaiting)
    .map((form) => String(queryAll(form, '[name]').map((field) => field.getAttribute('name'))));
}

import { actionOf } from '../language/actions.ts';
import { phraseTest } from '../language/words.ts';
import { ancestorsOf, queryVisible, textOf } from './dom.ts';
import { BUTTONS, CONTROLS, DIALOGS, nameOf } from './semantics.ts';

const MOST_CONTROLS = 8;

const isAboutConsent = phraseTest(
  'cookie,cookies,consent,privacy,tracking,datenschutz,confidentialité,privacidad,privacidade',
);
const isInterruption = phraseTest(
  "tour,welcome,what's new,newsletter,subscribe,tip,tips,getting started,onboarding,notifications,notified,survey,announcement,willkommen,bienvenue,bienvenido",
);
const refuses = phraseTest(
  'reject,decline,refuse,deny,necessary,essential,no thanks,no thank you,not now,later,skip,ablehnen,notwendige,überspringen,später,refuser,ignorer,plus tard,rechazar,omitir,rejeitar,recusar,rifiuta,salta,weigeren,overslaan,odrzuć,отклонить,пропустить,拒绝,跳过,拒否,スキップ',
);
const acknowledges = phraseTest('dismiss,got it,understood,verstanden,compris,entendido');

export function floats(element: Element): boolean {
  return element.matches(DIALOGS) || /^(fixed|sticky)$/.test(getComputedStyle(element).position);
}

/** The outermost floating box that an element belongs to. */
export function overlayAround(element: Element): Element | undefined {
  return [element, ...ancestorsOf(element)].findLast(floats);
}

/**
 * The button that puts a consent banner, tour or notice away, taking the private choice. It never accepts, and it
 * leaves alone a dialog that may be the person's work.
 */
export function findDismissal(): HTMLElement | undefined {
  const choices = queryVisible(document, `${BUTTONS}, a[href="#"], a:not([href])`).flatMap((button) => {
    const name = nameOf(button);
    const closes =
      acknowledges(name) ||
      /^[×✕✖x]$/i.test(name) ||
      (actionOf(name) === 'close' && name.split(' ').length <= 2) ||
      /^no$/i.test(name);
    const rank = refuses(name) ? 2 : Number(closes);
    const overlay = rank > 0 ? overlayAround(button) : undefined;
    const text = overlay ? textOf(overlay) : '';
    // An app's own sidebar floats too, and may well say "Welcome" beside a button that closes the person's work.
    const mayInterrupt =
      overlay !== undefined &&
      queryVisible(overlay, CONTROLS).length <= MOST_CONTROLS &&
      !overlay.querySelector('[role=tab], [type=search]');
    const isPlainNotice = acknowledges(name) && !overlay?.querySelector('input, textarea');
    return text.length > 0 &&
      text.length < 2500 &&
      (isAboutConsent(text) || (mayInterrupt && isInterruption(text)) || isPlainNotice) &&
      !overlay?.querySelector('main, table')
      ? [{ button, rank }]
      : [];
  });
  return choices.sort((first, second) => second.rank - first.rank)[0]?.button;
}

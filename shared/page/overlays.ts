import { actionOf } from '../language/actions.ts';
import { phraseTest } from '../language/words.ts';
import { ancestorsOf, contains, elementAt, queryVisible, textOf } from './dom.ts';
import { BUTTONS, CONTROLS, DIALOGS, nameOf } from './semantics.ts';

const CHOICES = `${BUTTONS}, a[href="#"], a:not([href])`;
const MOST_CONTROLS = 8;
const MOST_CHARACTERS = 2500;
const CONSENT_MARKUP = /cookie|consent|gdpr|\bcmp\b/i;

const namesCookies = phraseTest('cookies,cookie policy,cookie settings,cookie preferences,cookie einstellungen');
const namesPrivacy = phraseTest('cookie,consent,privacy,tracking,datenschutz,confidentialité,privacidad,privacidade');
/** Words by which a consent banner speaks for the site. An app's own dialog speaks of a record. */
const speaksForSite = phraseTest(
  'we,our,this site,this website,wir,unsere,nous,notre,nuestro,nuestra,utilizamos,usamos',
);
const isInterruption = phraseTest(
  "tour,welcome,what's new,newsletter,subscribe,tip,tips,getting started,onboarding,notifications,notified,survey,announcement,willkommen,bienvenue,bienvenido",
);
/**
 * Words that refuse. They are pressed only in a consent banner: elsewhere they answer a request that the person should
 * decide.
 */
const refuses = phraseTest(
  'reject,decline,refuse,deny,necessary,essential,ablehnen,notwendige,refuser,rechazar,rejeitar,recusar,rifiuta,weigeren,odrzuć,отклонить,拒绝,拒否',
);
const putsOff = phraseTest(
  'no thanks,no thank you,not now,later,skip,überspringen,später,ignorer,plus tard,omitir,salta,overslaan,пропустить,跳过,スキップ',
);
const acknowledges = phraseTest('dismiss,got it,understood,verstanden,compris,entendido');

function floats(element: Element): boolean {
  return element.matches(DIALOGS) || /^(fixed|sticky)$/.test(getComputedStyle(element).position);
}

/** The outermost floating box that an element belongs to. */
export function overlayAround(element: Element): Element | undefined {
  return [element, ...ancestorsOf(element)].findLast(floats);
}

/**
 * The button that puts a consent banner, tour or notice away, taking the private choice. It never accepts, and it
 * leaves alone a dialog that may be the person's work. Given what covers a target, it considers only that.
 */
export function findDismissal(cover?: Element): HTMLElement | undefined {
  const choices = queryVisible(document, CHOICES).flatMap((button) => {
    const name = nameOf(button);
    const rank = refuses(name) || putsOff(name) ? 2 : Number(closes(name));
    const overlay = rank > 0 ? overlayAround(button) : undefined;
    return overlay && (!cover || belongsTo(cover, overlay)) && mayDismiss(overlay, name) ? [{ button, rank }] : [];
  });
  return choices.sort((first, second) => second.rank - first.rank)[0]?.button;
}

export function closes(name: string): boolean {
  return (
    acknowledges(name) || /^([×✕✖x]|no)$/i.test(name) || (actionOf(name) === 'close' && name.split(' ').length <= 2)
  );
}

/**
 * Whether what covers a target is a part of this overlay. A backdrop has no text, and belongs to the box drawn over it.
 */
function belongsTo(cover: Element, overlay: Element): boolean {
  const box = overlayAround(cover) ?? cover;
  if (box === overlay) return true;
  const { left, top, width, height } = overlay.getBoundingClientRect();
  const onTop = elementAt(left + width / 2, top + height / 2);
  return textOf(box) === '' && onTop !== undefined && contains(overlay, onTop);
}

function mayDismiss(overlay: Element, name: string): boolean {
  const text = textOf(overlay);
  if (!text || text.length > MOST_CHARACTERS || overlay.querySelector('main, table, textarea')) return false;
  const markup = [overlay, ...overlay.children].map((box) => `${box.id} ${box.getAttribute('class')} ${box.ariaLabel}`);
  if (namesCookies(text) || (namesPrivacy(text) && (speaksForSite(text) || CONSENT_MARKUP.test(markup.join()))))
    return true;
  if (refuses(name)) return false;
  // An app's own sidebar floats too, and may well say "Welcome" beside a button that closes the person's work.
  const mayInterrupt =
    queryVisible(overlay, CONTROLS).length <= MOST_CONTROLS && !overlay.querySelector('[role=tab], [type=search]');
  const asksNothing =
    !/[?？]/.test(text) && !overlay.querySelector('input') && queryVisible(overlay, CHOICES).map(nameOf).every(closes);
  return (mayInterrupt && isInterruption(text)) || (acknowledges(name) && asksNothing);
}

import { type Action, actionsIn, namesMany } from '../language/actions.ts';
import { commandInEnglish } from '../language/commands.ts';
import { hasWord, phraseTest, wordsOf } from '../language/words.ts';
import type { Control } from '../page/scan/page-map.ts';
import { queryOf, segmentsOf } from '../recipe/address.ts';
import type { Risk } from '../recipe/recipe.ts';
import { isRecordNoun } from '../requests/addresses.ts';
import { classifyRequest } from '../requests/request-kind.ts';
import {
  CONJUNCTION,
  DANGERS,
  GRANTS_ACCESS,
  isAssent,
  isVerb,
  mentionsOrder,
  mentionsPaying,
  namesAdministrator,
  namesGranting,
  namesRights,
} from './words.ts';

export interface Assessment {
  risk: Risk;
  reason: string;
}

/** Past these many words a text is a record's title or a sentence, and a word in it is no command. */
const MOST_WORDS = { viewSwitch: 2, verbInAddress: 3, label: 4 };
const DELETES = 'it deletes';
const WRITING = new Set<Action>(['create', 'save', 'delete', 'clear', 'edit', 'rename']);
/** A GET to such an address may do the thing at once, and no guard can tell it from a page. */
const actsInAddress = phraseTest(
  'toggle,approve,reject,archive,unarchive,restore,enable,disable,activate,deactivate,subscribe,unsubscribe,vote,upvote,downvote,like,unlike,follow,unfollow,star,unstar,mark,complete,done,cancel,close,reopen,accept,decline,duplicate,clone,move,lock,unlock,pin,unpin,assign,claim,del,rm,switch,impersonate,add to cart,set',
);
export const onlyShows: (text: string) => boolean = phraseTest(
  'show,details,view,see,expand,collapse,select,choose,fold,unfold,check,export,anzeigen,afficher,voir,ver,mostrar',
);
const namesAccount = phraseTest('account,workspace,organization,organisation,database,konto,compte,cuenta,conta');

const SHORTCUT = /\s+\(?((Ctrl|Cmd|Alt|Shift|⌘|⌥|⇧)[+ ]?\S+|F\d\d?|Del|\[.\])\)?$/;

/** What a control says, with a command that Rote knows put into English. */
export function wordingOf(control: Pick<Control, 'label' | 'tooltip' | 'hint' | 'standing'>): string {
  const [label, tooltip] = [control.label.replace(SHORTCUT, ''), control.tooltip.replace(SHORTCUT, '')];
  const { hint, standing } = control;
  if (!hasWord(label)) return commandInEnglish(tooltip) || hint;
  const english = standing === 'name' ? label : commandInEnglish(label);
  if (english !== label) return addsGravity(tooltip, english) ? `${english} ${tooltip}` : english;
  if (isBesidePlus(label, hint)) return `Add ${label.replace(/^\+\s*/, '')}`;
  const repeats = label.toLowerCase().includes(tooltip.toLowerCase());
  // A tooltip that holds the label says the same at more length, unless it is an id.
  return repeats || /^[!-~]*$/.test(tooltip)
    ? label
    : tooltip.toLowerCase().includes(label.toLowerCase())
      ? commandInEnglish(tooltip)
      : `${label} ${tooltip}`;
}

/** Whether a tooltip makes a control more dangerous than its label does. Most only repeat the label. */
function addsGravity(tooltip: string, label: string): boolean {
  const isGrave = (action: Action): boolean => action === 'delete' || action in DANGERS;
  return (
    namesMany(tooltip) ||
    actionsIn(tooltip).some((action) => isGrave(action) && !actionsIn(label).includes(action)) ||
    (dangerIn(tooltip) !== undefined && dangerIn(label) === undefined)
  );
}

/** "+ Invoice" says by its sign or its icon what other apps say by a verb. */
function isBesidePlus(label: string, hint: string): boolean {
  const [noun = '', ...rest] = wordsOf(label).reverse();
  const isKind = rest.length <= 1 && !noun.endsWith('s') && isRecordNoun(noun) && actionsIn(label).length === 0;
  return isKind && (label.startsWith('+') || /\bplus\b/.test(hint)) && !isVerb(label);
}

/** Why a label is dangerous by its words. "New pipeline run" opens a form, so in each clause the leading verb counts. */
export function dangerIn(label: string): string | undefined {
  const reasons = label.split(CONJUNCTION).flatMap((clause) => {
    const actions = actionsIn(clause);
    const [first] = actions;
    const pays = isAssent(clause) && (mentionsPaying(clause) || mentionsOrder(clause));
    const grants = namesGranting(clause) && (namesAdministrator(clause) || namesRights(clause));
    return [
      ...(first === 'save' ? actions : actions.slice(0, 1)).map((action) => DANGERS[action]),
      pays ? DANGERS.pay : undefined,
      grants ? GRANTS_ACCESS : undefined,
      first === 'close' && namesAccount(clause) ? DANGERS.wipe : undefined,
    ];
  });
  const [leading] = actionsIn(label);
  return (leading && DANGERS[leading]) ?? reasons.find(Boolean);
}

/** A row's own name is the record's data, so its words must not be judged as a command. */
export function withoutRowName(control: Control): Control {
  return control.standing === 'name' ? { ...control, label: '', tooltip: '', hint: '' } : control;
}

/** `onRecord` says that the control acts on one row or one record's page. */
export function assessControl(control: Control, onRecord: boolean): Assessment {
  const wording = wordingOf(control);
  const dangerous = (reason: string): Assessment => ({ risk: 'dangerous', reason });
  if (control.href) {
    const reason = linkDanger(control.href, control);
    return reason ? dangerous(reason) : { risk: 'safe', reason: 'it is a link' };
  }
  const actions = actionsIn(wording);
  // Where the words name no action, the icon's class may name a dangerous one.
  const [
    action = actionsIn(control.hint.replaceAll('trigger', '')).find((each) => each === 'delete' || DANGERS[each]),
  ] = actions;
  const named = dangerIn(wording) ?? (action && DANGERS[action]);
  if (named) return dangerous(named);
  if (control.warnings.includes('zone')) return dangerous('it is in a danger zone');
  const words = wording.split(' ');
  const isViewSwitch =
    !action &&
    ((words.length <= MOST_WORDS.viewSwitch && !isVerb(words[0] ?? '')) || onlyShows(wording)) &&
    control.kind !== 'toggle';
  // A tooltip explains at length, and so says "all" in passing.
  if (
    namesMany(action ? wording : control.label || wording) &&
    !isViewSwitch &&
    !onlyShows(wording) &&
    action !== 'close' &&
    action !== 'search'
  )
    return dangerous('it acts on many records at once');
  if (action === 'delete' && (!onRecord || namesAccount(wording))) return dangerous('it deletes more than one record');
  if (!action && control.warnings.includes('styled') && !onRecord && control.kind === 'button')
    return dangerous('it is styled as dangerous');
  const mayWrite =
    (action && WRITING.has(action)) || control.submits || control.kind === 'toggle' || control.kind === 'button';
  return mayWrite ? { risk: 'cautious', reason: 'it may write' } : { risk: 'safe', reason: 'it only shows something' };
}

function linkDanger(href: string, control: Control): string | undefined {
  const query = [...queryOf(href)];
  const verbs = [
    ...segmentsOf(href).slice(-2),
    ...query.filter(([key]) => /^(action|act|do|op|cmd|task|mode|_?method)$/i.test(key)).map(([, value]) => value),
    ...query.map(([key]) => key),
  ];
  const shortVerbs = verbs.filter((verb) => verb.split(/[-_ .]/).length <= MOST_WORDS.verbInAddress);
  const label = control.label.split(' ').length <= MOST_WORDS.label ? wordingOf(control) : '';
  if ([label, control.hint, ...shortVerbs].some((text) => actionsIn(text).includes('logout'))) return 'it signs out';
  const namesRecord = segmentsOf(href).some((segment) => /\d/.test(segment)) || query.length > 0;
  const hasBin = namesRecord && !actionsIn(label)[0] && actionsIn(control.hint).includes('delete');
  const [harm = hasBin && DELETES] = [label, ...shortVerbs.map((verb) => verb.replaceAll('-', ' '))].flatMap(
    (text) => dangerIn(text) ?? (actionsIn(text)[0] === 'delete' ? DELETES : []),
  );
  if (harm) return `${harm}, perhaps as soon as its link is opened`;
  const mayAct =
    query.some(([key]) => /csrf|nonce|token|sesskey|^sig/i.test(key)) ||
    (namesRecord && shortVerbs.some(actsInAddress)) ||
    classifyRequest({ method: 'GET', url: href, body: '' }) === 'write' ||
    (control.warnings.includes('styled') && control.warnings.includes('zone'));
  return mayAct ? 'it may change data as soon as its link is opened' : undefined;
}

export function leadsToNew(address: string, wording: string = ''): boolean {
  return [wording, segmentsOf(address).at(-1) ?? ''].some((text) => actionsIn(text)[0] === 'create');
}

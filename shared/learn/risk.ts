import { classifyRequest } from '../guard/request-kind.ts';
import { type Action, actionsIn, namesMany } from '../language/actions.ts';
import { phraseTest } from '../language/words.ts';
import type { Control, InputField } from '../page/scan/page-map.ts';
import { queryOf, segmentsOf } from '../recipe/address.ts';
import type { Risk } from '../recipe/recipe.ts';

export interface Assessment {
  risk: Risk;
  reason: string;
}

/** These reach other people, spend money, run code or end the sign-in, and no inverse takes them back. */
const DANGEROUS: Partial<Record<Action, string>> = {
  logout: 'it signs out',
  pay: 'it spends money',
  send: 'it sends something to other people',
  publish: 'it publishes',
  run: 'it runs or stops something',
  wipe: 'it cannot be undone',
};
const WRITING = new Set<Action>(['create', 'save', 'delete', 'clear', 'edit', 'rename']);
/** A GET to such an address may do the thing at once, and no guard can tell it from a page. */
const actsInAddress = phraseTest(
  'toggle,approve,reject,archive,unarchive,restore,enable,disable,activate,deactivate,subscribe,unsubscribe,vote,upvote,downvote,like,unlike,follow,unfollow,star,unstar,mark,complete,done,cancel,close,reopen,accept,decline,duplicate,clone,move,lock,unlock,pin,unpin,assign,claim,del,rm,switch,impersonate,add to cart,set',
);
export const onlyShows: (text: string) => boolean = phraseTest(
  'show,details,view,see,expand,collapse,select,choose,fold,unfold,check,export,anzeigen,afficher,voir,ver,mostrar',
);
const grantsAccess = phraseTest('superuser,administrator,permissions,privileges,berechtigungen,permisos');
const namesAccount = phraseTest('account,workspace,organization,organisation,database,konto,compte,cuenta,conta');

const SHORTCUT = /\s+\(?((Ctrl|Cmd|Alt|Shift|⌘|⌥|⇧)[+ ]?\S+|F\d\d?|Del|\[.\])\)?$/;

export function wordingOf(control: Pick<Control, 'label' | 'tooltip' | 'hint'>): string {
  const [label, tooltip] = [control.label.replace(SHORTCUT, ''), control.tooltip.replace(SHORTCUT, '')];
  const { hint } = control;
  if (!/\p{L}{2}/u.test(label)) return tooltip || hint;
  const repeats = label.toLowerCase().includes(tooltip.toLowerCase());
  // A tooltip that holds the label says the same at more length, unless it is an id.
  return repeats || !tooltip.includes(' ')
    ? label
    : tooltip.toLowerCase().includes(label.toLowerCase())
      ? tooltip
      : `${label} ${tooltip}`;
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
  // "New pipeline run" opens a form, so only the leading verb counts. An icon speaks where the words are unknown.
  const [
    action = actionsIn(control.hint.replaceAll('trigger', '')).find((each) => each === 'delete' || DANGEROUS[each]),
  ] = actions;
  const named =
    action &&
    (DANGEROUS[action] ?? (action === 'save' ? actions.map((each) => DANGEROUS[each]).find(Boolean) : undefined));
  if (named) return dangerous(named);
  if (control.warnings.includes('zone')) return dangerous('it is in a danger zone');
  const isViewSwitch = !action && (wording.split(' ').length <= 2 || onlyShows(wording)) && control.kind !== 'toggle';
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

/** A form that grants access can also take the person's own away. */
export function assessFields(fields: InputField[]): Assessment {
  return fields.some(({ kind, label }) => kind !== 'text' && grantsAccess(label))
    ? { risk: 'dangerous', reason: 'it changes who may do what' }
    : { risk: 'cautious', reason: 'it may write' };
}

function linkDanger(href: string, control: Control): string | undefined {
  const query = [...queryOf(href)];
  const verbs = [
    ...segmentsOf(href).slice(-2),
    ...query.filter(([key]) => /^(action|act|do|op|cmd|task|mode|_?method)$/i.test(key)).map(([, value]) => value),
    ...query.map(([key]) => key),
  ];
  const shortVerbs = verbs.filter((verb) => verb.split(/[-_ .]/).length <= 3);
  const label = control.label.split(' ').length <= 4 ? wordingOf(control) : '';
  const isDestructive = (text: string): boolean =>
    actionsIn(text)
      .slice(0, 1)
      .some((action) => action === 'delete' || DANGEROUS[action] !== undefined);
  if ([label, control.hint, ...shortVerbs].some((text) => actionsIn(text).includes('logout'))) return 'it signs out';
  if (query.some(([key]) => /csrf|nonce|token|sesskey|^sig/i.test(key)))
    return 'it is a link that carries a token, so it may act';
  const namesRecord = segmentsOf(href).some((segment) => /\d/.test(segment)) || query.length > 0;
  const acts =
    isDestructive(label) ||
    (namesRecord && !actionsIn(label)[0] && actionsIn(control.hint).includes('delete')) ||
    shortVerbs.some((verb) => isDestructive(verb) || (namesRecord && actsInAddress(verb)));
  if (
    acts ||
    classifyRequest({ method: 'GET', url: href, body: '' }) === 'write' ||
    (control.warnings.includes('styled') && control.warnings.includes('zone'))
  )
    return 'it is a link that may act when opened';
  return undefined;
}

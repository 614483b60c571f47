import { actionOf } from '../../language/actions.ts';
import { viewKey } from '../../model/routes.ts';
import type { Control, Form, InputField, PageMap } from '../../page/scan/page-map.ts';
import { routeOf } from '../../recipe/address.ts';
import { wordingOf } from '../../risk/control.ts';
import { searchEvidence } from '../../risk/search.ts';
import { isVerb } from '../../risk/words.ts';
import { type Flow, meet, type Stop } from '../exploration.ts';
import { isAboutRows, isOnRecord, type Probe } from '../probe.ts';
import { planControl } from './controls.ts';
import { listsActions } from './picked.ts';
import { CLOSENESS, isMoreMenu, namesFiling, PRIORITY } from './priorities.ts';

/** A sign-up form has fewer texts than this: a name, an address and perhaps one more. */
const LEAST_DETAILS = 4;

/**
 * Whether a form's button is tried by itself. Delete, Close and Publish work whatever the fields hold, and a menu
 * beside Save may hide them.
 */
export function standsAlone(button: Control): boolean {
  const action = actionOf(wordingOf(button));
  return (
    (action === 'delete' &&
      (button.submits ||
        !/^remove/i.test(button.label) ||
        (button.inDialog && /^\S+$/.test(button.label) && button.standing !== 'row'))) ||
    (action === 'close' && button.label.includes(' ')) ||
    (action === 'publish' && button.kind === 'button') ||
    (!action && button.kind === 'opener' && isMoreMenu(wordingOf(button))) ||
    (!action && button.submits && isVerb(button.label) && !/comment|reply/i.test(button.label))
  );
}

export async function planForm(probe: Probe, place: Stop, flow: Flow, form: Form, map: PageMap): Promise<void> {
  const { exploration } = probe;
  const [first, ...rest] = form.fields;
  if (!first) return;
  // A lone number, or a dropdown of them, beside a list sets its page or page size.
  const isNumeric =
    first.options?.every(({ text }) => /^\d/.test(text)) ??
    (/^\d+$/.test(first.value || first.placeholder || first.label) || /\bper page\b|^page\b/i.test(first.label));
  if (isNumeric && rest.length === 0 && form.list === undefined && map.lists.length > 0) return;
  // The button that goes with a row's one box acts on every ticked row.
  const isSaved =
    form.buttons.some((button) => actionOf(wordingOf(button)) === 'save') && !(flow.row && rest.length === 0);
  if (form.fields.every(({ kind }) => kind === 'toggle') && !isSaved) {
    for (const field of form.fields) await planControl(probe, place, flow, asControl(field, form), map);
    return;
  }
  if (isStaging(form, map)) return;
  const texts = form.fields.filter(({ kind }) => kind === 'text');
  const onRecord = isOnRecord(probe, place, flow);
  // With nothing to type, a posted form around a list acts on whichever rows are ticked.
  if (
    texts.length === 0 &&
    !onRecord &&
    form.native?.method === 'POST' &&
    (form.fields.some(listsActions) ||
      map.forms.some(({ list, native }) => list !== undefined && native?.action === form.native?.action))
  )
    return;
  const evidence = searchEvidence(form);
  // The guard still decides whether a posted search is sent.
  const isSearch =
    form.native?.method === 'POST' ? evidence === 'declared' && rest.length === 0 : evidence !== undefined;
  // Some apps remember a filter form's values for the person, so made-up ones would empty their list.
  if (!isSearch && form.native?.method === 'GET' && rest.length > 1) return;
  const scope = form.inChrome && !isSearch ? '' : viewKey(exploration.routes, place.url);
  if (meet(exploration, `form ${scope} ${form.signature} ${Boolean(place.setup)}`) > 0) return;
  const makesRecord = actionOf(place.via) === 'create' && !onRecord && !form.inChrome;
  if (needsPassword(form, onRecord) && !makesRecord) return;
  const isKnown = meet(exploration, `form ${form.signature}`) > 0;
  // A search that leads to a page of its own is the same from wherever it is sent.
  const leadsAway = form.native !== undefined && routeOf(form.native.action) !== routeOf(place.url);
  const isElsewhereKnown = leadsAway && meet(exploration, `form ${form.signature} ${form.native?.action}`) > 0;
  const searchesRows =
    map.lists.length > 0 && (!onRecord || (!flow.row && !form.inChrome && isAboutRows(probe, place)));
  if (isSearch && ((isKnown && onRecord && !searchesRows) || (isElsewhereKnown && form.inChrome))) return;
  const isRepeated = isKnown && form.inChrome;
  const searchPriority = searchesRows || place.weight === 1 ? PRIORITY.search : PRIORITY.tab;
  exploration.jobs.push({
    kind: isSearch ? 'search' : 'form',
    place,
    flow,
    signature: form.signature,
    label: form.title || first.label || first.placeholder || first.name,
    priority:
      (isSearch ? searchPriority : entryPriority(form, onRecord)) *
      place.weight *
      (isRepeated ? CLOSENESS.repeatedForm : 1),
  });
}

/**
 * Whether a form signs in or sets a password. An optional password among many details, or among a record's stored ones,
 * is just left empty.
 */
export function needsPassword({ fields }: Form, onRecord: boolean): boolean {
  const passwords = fields.filter(({ type }) => type === 'password');
  const details = fields.filter(({ kind, secret }) => kind === 'text' && !secret);
  const isAside = details.length >= LEAST_DETAILS || (onRecord && details.some(({ filled }) => filled));
  return passwords.length > 0 && (passwords.some(({ required }) => required) || !isAside);
}

/** A drop zone beside a form of prose only stores a file for that form to send. */
function isStaging({ fields, buttons }: Form, { forms }: PageMap): boolean {
  const takesProse = (other: Form): boolean =>
    other.buttons.length > 0 && other.fields.some(({ multiline }) => multiline);
  return buttons.length === 0 && fields.every(({ kind }) => kind === 'file') && forms.some(takesProse);
}

/** A lone field beside a record sets one of its many properties, unless it takes prose or files the record. */
function entryPriority({ fields }: Form, onRecord: boolean): number {
  const [{ kind, multiline, label }] = fields as [InputField];
  if (fields.length > 1 || (kind === 'text' && (multiline || !onRecord))) return PRIORITY.form;
  if (!namesFiling(label)) return kind === 'file' && onRecord ? PRIORITY.unknown : PRIORITY.minorField;
  return onRecord ? PRIORITY.edit : PRIORITY.action;
}

function asControl({ ref, label, hint, checked }: InputField, { inChrome, inDangerZone, signature }: Form): Control {
  return {
    ref,
    kind: 'toggle',
    grade: 'semantic',
    label,
    tooltip: '',
    hint,
    signature: `${signature} ${hint}`,
    shown: true,
    checked,
    inChrome,
    inDialog: false,
    warnings: inDangerZone ? ['zone'] : [],
    submits: false,
  };
}

import { carries, plainText } from '../engine/payload.ts';
import { isIdentifier } from '../model/routes.ts';
import { queryOf, routeOf, segmentsOf } from '../recipe/address.ts';
import { isSearchField } from '../risk/search.ts';
import { type Act, givenValue } from './act.ts';
import { pathOf } from './view.ts';

/** Takes the acts so far and the next one. Returns the new list, or undefined where the rule does not apply. */
type Rule = (before: Act[], act: Act) => Act[] | undefined;

const RULES: Rule[] = [
  joinPicker,
  joinTyping,
  joinDoubleClick,
  joinDrag,
  joinChoice,
  joinRowChoice,
  closeRowChoice,
  closeDropdown,
  joinToggles,
  joinUpload,
  stayOnRecord,
];

/** Turns raw gestures into the steps that they amount to: keys into a fill, clicks in a dropdown into a choice. */
export function joinGestures(acts: Act[]): Act[] {
  let joined: Act[] = [];
  for (const act of atLinkedAddresses(acts)) {
    const before = joined;
    joined = RULES.map((rule) => rule(before, act)).find(Boolean) ?? [...before, act];
  }
  const isEmptyChoice = ({ value }: Act): boolean => Array.isArray(value) && value.length === 0;
  // What an app saves in the browser shows on no network, so a last key is given the benefit of the doubt.
  const last = joined.findLast(({ step }) => step.do !== 'read');
  return joined.filter((act) => !isEmptyChoice(act) && !(act.doubtful && act.writes.length === 0 && act !== last));
}

/**
 * Uses a followed link's own address. What the app added to its query, such as a new draft's key, may be good only
 * once.
 */
function atLinkedAddresses(acts: Act[]): Act[] {
  let landing: { url: string; href: string } | undefined;
  return acts.map((act, index) => {
    const { href } = acts[index - 1]?.seen?.control ?? {};
    if (href && act.url !== acts[index - 1]?.url) {
      const isAddedTo =
        routeOf(href) === routeOf(act.url) &&
        [...queryOf(href)].every(([key, value]) => queryOf(act.url).get(key) === value);
      landing = isAddedTo && queryOf(href).size > 0 ? { url: act.url, href } : undefined;
    }
    return act.url === landing?.url ? { ...act, url: landing.href } : act;
  });
}

/** Replaces the last acts that `isPart` with one act, which takes over their writes. */
function absorb(before: Act[], isPart: (act: Act) => boolean, act: Act, most: number = before.length): Act[] {
  const from = Math.max(before.length - most, before.findLastIndex((each) => !isPart(each)) + 1);
  const parts = before.slice(from);
  const writes = [...parts.flatMap((part) => part.writes), ...act.writes];
  const { id, url, at } = parts[0] ?? act;
  return [...before.slice(0, from), { ...act, id, url, at, writes }];
}

function isOn(act: Act | undefined, other: Act, ...kinds: Act['step']['do'][]): boolean {
  return act?.seen !== undefined && act.seen.ref === other.seen?.ref && kinds.includes(act.step.do);
}

/** The clicks in a calendar or the like, and the one that opened it, as the text that they put into its field. */
function joinPicker(before: Act[], act: Act): Act[] | undefined {
  if (!act.pickerClicks) return undefined;
  const joined = absorb(
    before,
    ({ step, writes }) => /^(click|hover)$/.test(step.do) && writes.length === 0,
    act,
    act.pickerClicks + 1,
  );
  return joinTyping(joined.slice(0, -1), joined.at(-1) as Act);
}

/** A click into a field, each key, and the line breaks between them. A later correction replaces the first try. */
function joinTyping(before: Act[], act: Act): Act[] | undefined {
  if (act.step.do !== 'fill') return undefined;
  const joined = absorb(
    before,
    (each) => isOn(each, act, 'click', 'fill') || (isOn(each, act, 'press') && each.doubtful === true),
    act,
  );
  const latest = joined.pop() as Act;
  const isEntry = ({ step, seen }: Act): boolean =>
    step.do !== 'press' && (seen?.field !== undefined || (seen?.plain === true && !seen.row?.isRecord));
  const earlier = joined
    .slice(joined.findLastIndex((each) => !isEntry(each)) + 1)
    .find((each) => isOn(each, act, 'fill'));
  // The first sighting is of the field as the tool will meet it.
  const first = earlier ?? before.slice(joined.length).find((each) => isOn(each, act, 'fill')) ?? latest;
  const fill = { ...latest, seen: first.seen, step: { ...act.step, target: first.seen?.target ?? act.step.target } };
  return [...joined.filter((each) => each !== earlier), fill];
}

function joinDoubleClick(before: Act[], act: Act): Act[] | undefined {
  if (act.step.do !== 'double_click') return undefined;
  const [first, second] = before.slice(-2);
  if (first?.step.do !== 'click' || second?.step.do !== 'click') return undefined;
  return absorb(before, () => true, { ...act, seen: first.seen, step: { ...first.step, do: 'double_click' } }, 2);
}

function joinDrag(before: Act[], act: Act): Act[] | undefined {
  return act.step.do === 'drag' ? absorb(before, (each) => isOn(each, act, 'click'), act, 1) : undefined;
}

/** Opening a dropdown, narrowing it and picking from it. Further picks add to a multiple choice, and replace a single one. */
function joinChoice(before: Act[], act: Act): Act[] | undefined {
  if (act.step.do !== 'select' || !act.seen) return undefined;
  const { ref, field, transfer } = act.seen;
  const leadsUp = ({ step, seen, param }: Act): boolean =>
    /^(click|fill|press|hover)$/.test(step.do) &&
    (seen?.within === ref ||
      seen?.ref === ref ||
      (!param && seen?.field?.name === '' && isSearchField(seen.field) && transfer !== undefined));
  const joined = absorb(before, leadsUp, act);
  const latest = joined.pop() as Act;
  const wasMoved = transfer !== undefined && joined.at(-1)?.seen?.ref === transfer.ref;
  const earlier = joined.at(wasMoved ? -2 : -1);
  const had = earlier && isOn(earlier, act, 'select') ? [givenValue(earlier)].flat() : undefined;
  const given = givenValue(act);
  const unpicked = (given as { unpicked?: string }).unpicked;
  // A native list reports all that is chosen, unless the earlier choice has been moved out of it.
  const kept = Array.isArray(given) && !wasMoved ? [] : (had ?? []);
  const values =
    unpicked === undefined ? [...new Set([...kept, ...[given].flat()])] : kept.filter((each) => each !== unpicked);
  const choice = {
    ...latest,
    param: latest.param ?? (had && earlier?.param),
    value: field?.multiple ? values : undefined,
  };
  return had ? absorb(joined, () => true, { ...choice, seen: earlier?.seen }, wasMoved ? 2 : 1) : [...joined, choice];
}

/** A row that is picked in the drawer which a field has opened is that field's value, and not the record that is worked on. */
function joinRowChoice(before: Act[], act: Act): Act[] | undefined {
  const { row, layer } = act.seen ?? {};
  if (!row?.isRecord || layer === undefined || !/^(click|set_checked)$/.test(act.step.do)) return undefined;
  const start = before.findLastIndex(({ seen }) => seen?.layer !== layer);
  const opener = before[start];
  if (!opener?.seen?.picks || before.slice(start).some(({ writes }) => writes.length > 0)) return undefined;
  const keys = opener.pickedIn === layer ? [givenValue(opener), row.key].flat() : undefined;
  const choice: Act = {
    ...act,
    step: { do: 'select', target: opener.seen.target, value: row.key },
    seen: { ...opener.seen, field: opener.seen.picks },
    value: keys,
    offered: row.others,
    pickedIn: layer,
  };
  return absorb(before, () => true, choice, before.length - start);
}

/** Drops the click that confirms a row picked in a drawer, since the engine makes that click itself. */
function closeRowChoice(before: Act[], { step, seen, writes }: Act): Act[] | undefined {
  const last = before.at(-1);
  const closes = last?.pickedIn !== undefined && step.do === 'click' && seen?.layer === last.pickedIn && !seen.field;
  return closes ? before.with(-1, { ...last, writes: [...last.writes, ...writes] }) : undefined;
}

/** Drops the click or Escape that closes a dropdown, since the engine closes it itself. */
function closeDropdown(before: Act[], act: Act): Act[] | undefined {
  const last = before.at(-1);
  if (last?.step.do !== 'select' || last.seen?.field?.options) return undefined;
  const closes =
    act.step.do === 'press'
      ? act.step.key === 'Escape'
      : act.step.do === 'click' && act.seen?.within === last.seen?.ref;
  return closes ? [...before.slice(0, -1), { ...last, writes: [...last.writes, ...act.writes] }] : undefined;
}

function joinToggles(before: Act[], act: Act): Act[] | undefined {
  return act.step.do === 'set_checked' ? absorb(before, (each) => isOn(each, act, 'set_checked'), act) : undefined;
}

/**
 * Drops the click before an upload to a hidden file input. It opens the system's file dialog, which a tool must not do.
 */
function joinUpload(before: Act[], act: Act): Act[] | undefined {
  if (act.step.do !== 'upload' || act.seen?.control.shown || act.value !== undefined) return undefined;
  return absorb(before, ({ step, writes }) => step.do === 'click' && writes.length === 0, act, 1);
}

/** Drops an `open` of the record that a step has just made and led to, since another call's record has another id. */
function stayOnRecord(before: Act[], { step, url }: Act): Act[] | undefined {
  const hasLedThere = before.some(({ writes }) => writes.length > 0) && before.at(-1)?.url !== url;
  const isThere = step.do === 'open' && step.url === pathOf(url) && segmentsOf(url).some(isIdentifier);
  return hasLedThere && isThere ? before : undefined;
}

export function isSearching({ step, seen }: Pick<Act, 'step' | 'seen'>): boolean {
  return /^(fill|press)$/.test(step.do) && seen?.field !== undefined && isSearchField(seen.field);
}

/** Of several searches in one field, with nothing saved between them, only the last counts. It starts where the first did. */
export function dropEarlierSearches(acts: Act[]): Act[] {
  const kept: Act[] = [];
  for (const act of acts) {
    const isSameField = (other: Act): boolean =>
      other.step.do === 'fill' && other.seen?.target.description === act.seen?.target.description;
    const first = act.step.do === 'fill' && isSearching(act) ? kept.findLastIndex(isSameField) : -1;
    const isRedone = first >= 0 && kept.slice(first).every((each) => each.writes.length === 0 || isSearching(each));
    const [earlier] = isRedone ? kept.splice(first) : [];
    kept.push(earlier ? { ...act, id: earlier.id, url: earlier.url, param: act.param ?? earlier.param } : act);
  }
  return kept;
}

/** Gives a choice back its write. A dropdown may save only as it closes, on the click into the next field. */
export function returnLateWrites(acts: Act[]): Act[] {
  const moved = acts.map((act) => ({ ...act }));
  for (const [index, act] of moved.entries()) {
    const choice = moved[index - 1];
    if (choice?.step.do !== 'select' || choice.writes.length > 0 || act.step.do !== 'fill') continue;
    const typed = String(act.step.value);
    choice.writes = act.writes.filter((write) => !carries(plainText(write), typed));
    act.writes = act.writes.filter((write) => !choice.writes.includes(write));
  }
  return moved;
}

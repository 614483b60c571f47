import { namesFailure } from '../../language/actions.ts';
import { fold } from '../../language/words.ts';
import type { List, Target } from '../../recipe/target.ts';
import { describeElement } from '../describe.ts';
import { ancestorsOf, closest, contains, isVisible, queryAll, queryVisible, textOf } from '../dom.ts';
import { type FoundList, listOfPeers, statesOf } from '../lists.ts';
import { elementOf } from '../registry.ts';
import { keyOf, rowsNamed, rowsOf } from '../rows.ts';
import { BUTTONS, CONTROLS, DIALOGS, FIELDS } from '../semantics.ts';
import { compoundOf, selectorFor } from '../stable.ts';
import { describeControl, isInChrome } from './controls.ts';
import { findDetail } from './detail.ts';
import { describeField } from './fields.ts';
import type { Control, Detail, InputField, ScannedList } from './page-map.ts';
import { describeList, recordLists } from './scan.ts';
import { freshTexts } from './scene.ts';

export { markListening } from './controls.ts';
export { keptValues } from './kept.ts';
export { leadingList, listState, viewport } from './list-state.ts';
export { drawsOwnPages, hasRouter, routeTo } from './routing.ts';
export { scan } from './scan.ts';
export { hasFreshText, markScene, sceneDigest } from './scene.ts';
export { sight } from './sight.ts';

/** How many controls show. There are none behind a splash screen. */
export function controlCount(): number {
  const top = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  const isSplash = (box: Element): boolean =>
    /splash|loading|loader|spinner/i.test(`${box.id} ${box.getAttribute('class')}`) && !box.querySelector(CONTROLS);
  return top && [top, ...ancestorsOf(top)].some(isSplash) ? 0 : queryAll(document, CONTROLS).filter(isVisible).length;
}

/** A custom element with no root in sight may have a closed one. */
export function mayHaveClosedRoots(): boolean {
  return queryAll(document, '*').some(
    (element) =>
      element.localName.includes('-') && !element.shadowRoot && element.childElementCount === 0 && isVisible(element),
  );
}

/** The target for an element, and whether it sits in the named row, which then scopes it. */
export function describe(
  ref: number,
  row?: { list: List; key: string },
): { target: Target; inRow: boolean } | undefined {
  const element = elementOf(ref);
  if (!element) return undefined;
  const holder = row && rowsNamed(row.list, row.key).find((each) => contains(each, element));
  return {
    target: describeElement(element, row && holder && { element: holder, key: row.key }),
    inRow: holder !== undefined,
  };
}

export function rowKeys(list: List): string[] {
  return rowsOf(list)
    .slice(0, 200)
    .map((row) => keyOf(row, list));
}

/** How many of a list's rows are selected or ticked. */
export function pickedCount(list: List): number {
  const picked = '[aria-selected=true], .selected, :has(:checked, [aria-checked=true])';
  return rowsOf(list).filter((row) => row.matches(picked)).length;
}

/** The classes of a row, which often name the state that a toggle sets. */
export function rowClasses(list: List, key: string): string[] {
  return [...(rowsNamed(list, key)[0]?.classList ?? [])];
}

/** Whether the address points at a part of the page. */
export function isAtAnchor(): boolean {
  return document.querySelector(':target') !== null;
}

function mentions(element: Element, text: string): boolean {
  return fold(textOf(element)).includes(fold(text));
}

export function shows(text: string): boolean {
  return mentions(document.body, text);
}

export function detailOfPage(name: string): Detail {
  return findDetail(name);
}

/** The panel that an action opened to show this record. */
export function detailOfPanel(name: string): Detail | undefined {
  const texts = freshTexts();
  const title = texts.find((holder) => textOf(holder).includes(name) && !closest(holder, 'li, tr'));
  const panel =
    title &&
    texts.length > 1 &&
    (closest(title, `${DIALOGS}, aside, article`) ??
      ancestorsOf(title).find((box) => texts.filter((holder) => box.contains(holder)).length > texts.length * 0.7));
  // A dialog that says why the record could not be opened names it too.
  const isError = panel && namesFailure(textOf(panel).slice(0, 40));
  return panel && !isError ? findDetail(name, panel) : undefined;
}

/** The list that has newly come to show a text: a search's results, or the row that a form added. */
export function freshListShowing(text: string): ScannedList | undefined {
  const holders = freshTexts().filter((holder) => mentions(holder.parentElement ?? holder, text));
  // A page of results is new all over, and its header may hold the text too.
  const rows = holders
    .filter(
      (holder) =>
        (!isInChrome(holder) && !closest(holder, 'h1, [class*=breadcrumb]')) ||
        closest(holder, '[role=listbox], [class*=result], [class*=suggest]'),
    )
    .flatMap(
      (holder) =>
        closest(holder, 'tr, li, dt, article, [role=option], [role=row], [role=listitem]') ??
        closest(holder, 'a[href]') ??
        [],
    );
  const peers = rows
    .filter((row) => mentions(row, text) && !closest(row, 'nav, [role=navigation]'))
    .map(listOfPeers)
    .find((each) => each !== undefined);
  // Beside its results, a page may name the text in a hint or among a few quick hits.
  const full = recordLists().find((each) => each.rows.some((row) => holders.some((holder) => row.contains(holder))));
  const isFuller = full && full.list.fields.length > (peers?.list.fields.length ?? 0) + 1;
  const found = isFuller ? full : peers && (peers.list.rows.includes(':nth-') ? acrossGroups(peers) : peers);
  return (
    found &&
    describeList(
      found,
      found.rows.find((row) => mentions(row, text)),
    )
  );
}

/** Selects results by the box around them all. They often come in groups, whose positions change with the query. */
function acrossGroups(found: FoundList): FoundList {
  const [row] = found.rows as [HTMLElement];
  const box = ancestorsOf(row).find((each) => /result|suggest|drop-?down|popup|listbox/i.test(compoundOf(each)));
  if (!box) return found;
  const list = {
    ...found.list,
    rows: `${compoundOf(box)} ${compoundOf(row, found.rows, statesOf(found.rows)).replace(/(\.[\w-]+)\..*/, '$1')}`,
  };
  return { ...found, list, rows: rowsOf(list) };
}

/** A control and the like ones beside it, as a list whose rows are named by their text. */
export function controlGroup(ref: number): { list: List; labels: string[] } | undefined {
  const element = elementOf(ref);
  const isPeer = (other: Element): boolean => other.localName === element?.localName && isVisible(other);
  const box =
    element &&
    ancestorsOf(element)
      .slice(0, 3)
      .find((ancestor) => [...ancestor.querySelectorAll('*')].filter(isPeer).length > 1);
  if (!element || !box) return undefined;
  const holder = selectorFor(box, compoundOf(box), (selector) => queryVisible(document, selector).length === 1);
  const list: List = {
    rows: `${holder} ${CSS.escape(element.localName)}`,
    fields: [{ name: 'text', read: 'text' }],
    key: 'text',
  };
  return { list, labels: rowKeys(list) };
}

/** The hidden dialog that a control says it opens, read without opening it. */
export function declaredDialog(ref: number): { fields: InputField[]; buttons: Control[] } | undefined {
  const values = [...(elementOf(ref)?.attributes ?? [])]
    .filter(({ name }) => name !== 'id')
    .map(({ value }) => value.replace(/^#/, ''));
  const dialog = values.map((id) => document.getElementById(id)).find((box) => box?.matches(`dialog, ${DIALOGS}`));
  if (!dialog) return undefined;
  return {
    fields: queryAll(dialog, FIELDS).map(describeField),
    buttons: queryAll(dialog, BUTTONS).map((button) => describeControl(button)),
  };
}

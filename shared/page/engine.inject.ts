import { fold } from '../language/words.ts';
import type { Field, List } from '../recipe/target.ts';
import { closest, isVisible, linesOf, queryVisible, textOf } from './dom.ts';
import { findLists } from './lists.ts';
import { findDismissal } from './overlays.ts';
import { elementOf, refOf } from './registry.ts';
import { holdersOf, otherTickedRows, paragraphsOf, type Row, readDetail, readRow, rowsNamed } from './rows.ts';
import { shownRows } from './scrolling.ts';
import { DIALOGS, EDITABLE, HEADINGS } from './semantics.ts';

export { shownAccount } from './account.ts';
export { aim, scrollToMiddle, throughFrame } from './aim.ts';
export { attachFile } from './attach.ts';
export { firstBlock, hasNoBlocks, textAtCaret } from './blocks.ts';
export { calendarOpener, compareDay, isReadOnly, openCalendar, setCalendarYear } from './calendar.ts';
export { encodeQuery, isUtf8 } from './charset.ts';
export {
  choiceKindOf,
  fixedOptions,
  focusedFilter,
  markShown,
  revealedOptions,
  showsChoice,
} from './choices.ts';
export { copiedText, pasteText } from './code-editor.ts';
export { nextFrame } from './dom.ts';
export { caughtDownload, stopDownloads, watchDownloads } from './downloads.ts';
export { emptinessOf, isLoading, missingNotice } from './emptiness.ts';
export {
  afterTimers,
  beginEntry,
  compareEntry,
  focus,
  inspectEntry,
  isExpanded,
  isHandedOver,
  leaveEntry,
  leaveField,
  respellEntry,
  spellEntry,
  stateOf,
  textOfEntry,
} from './entry.ts';
export {
  isLoadingBelow,
  isPastStart,
  mayBeEndless,
  mayHaveMoreRows,
  positionOf,
  saysThereIsMore,
  statedTotal,
} from './list-position.ts';
export { locate } from './locate.ts';
export { unlocker } from './locked-fields.ts';
export { isLoginPage, offersLogout } from './login.ts';
export { findListAgain } from './moved-list.ts';
export { isChosen, prepareChoice, takesSeveral } from './native-select.ts';
export { readNotices, validationMessages, watchValidation } from './notices.ts';
export { findNextPage } from './paging.ts';
export { sealEntries, stopWatchingPerson, takeBack, watchPerson } from './person.ts';
export { isPointedAt, pressMissed, watchPress } from './press.ts';
export { confirmingButtons, waitingForms } from './question.ts';
export { pickerButton, pickerSearch } from './record-picker.ts';
export { adoptClosedRoots, elementOf } from './registry.ts';
export { isDrawnByScript } from './scan/routing.ts';
export { scrollRows } from './scrolling.ts';
export { markStorage, storageChange } from './storage.ts';
export { hasNamelessRows, readRows, readWholeRows } from './wide-rows.ts';

const DIGESTED_ROWS = 50;

function scopeOf(ref?: number): HTMLElement {
  return (ref && elementOf(ref)) || document.body;
}

export function isAnyShown(refs: number[]): boolean {
  return refs.map(elementOf).some((element) => element !== undefined && isVisible(element));
}

export function isInForm(ref: number): boolean {
  const element = elementOf(ref);
  return element !== undefined && closest(element, `form, ${DIALOGS}`) !== undefined;
}

export function dismissal(coverRef: number | null): number | undefined {
  const cover = coverRef === null ? undefined : elementOf(coverRef);
  const button = coverRef === null || cover ? findDismissal(cover) : undefined;
  return button && refOf(button);
}

/** How often the page shows a text, apart from where it is being typed. */
export function countText(text: string): number {
  return fold(linesOf(document.documentElement, (inner) => inner.matches(EDITABLE))).split(fold(text)).length - 1;
}

export function countRows(list: List, key: string): number {
  return rowsNamed(list, key).length;
}

export function othersTicked(list: List, ref: number): string[] {
  const box = elementOf(ref);
  return box ? otherTickedRows(list, box) : [];
}

export function pageText(): string {
  return paragraphsOf(document.body ?? document.documentElement);
}

/** Whether any of the fields shows outside the page's frame, which is there with or without a record. */
export function showsInContent(fields: Field[], ref?: number): boolean {
  const scope = scopeOf(ref);
  const holders = fields.flatMap((field) => (readDetail(scope, [field])[field.name] ? holdersOf(scope, field) : []));
  return holders.some((holder) => !closest(holder, 'footer, nav, [role=contentinfo], [role=navigation]'));
}

export function readFields(fields: Field[], ref?: number): Row {
  return readDetail(scopeOf(ref), fields);
}

/** Whether the record's form has yet to be drawn: none of its inputs is there, not even an empty one. */
export function lacksForm(fields: Field[], ref?: number): boolean {
  const inputs = fields.filter(({ read }) => read === 'value');
  const scope = scopeOf(ref);
  return inputs.length > 1 && inputs.every((field) => holdersOf(scope, field).length === 0);
}

export function scrollTo(to: 'top' | 'bottom' | 'target', ref?: number): void {
  const box = (ref && elementOf(ref)) || document.scrollingElement;
  if (to === 'target') box?.scrollIntoView({ block: 'center', behavior: 'instant' });
  else box?.scrollTo({ top: to === 'top' ? 0 : box.scrollHeight, behavior: 'instant' });
}

/** Differs whenever other rows show. */
export function rowsDigest(list: List): string {
  const rows = shownRows(list);
  return JSON.stringify([rows.length, ...[rows[0], rows.at(-1)].map((row) => row && readRow(row, list))]);
}

/** What the page's lists show, without the numbers that a clock would change. */
export function listsDigest(): string {
  const lookOf = (row: Element): string => `${row.getAttribute('class')} ${textOf(row).replace(/\d+/g, '')}`;
  return JSON.stringify(findLists().map(({ rows }) => [rows.length, ...rows.slice(0, DIGESTED_ROWS).map(lookOf)]));
}

/** Whether the page's main part has nothing to fill in or to press, and no list. */
export function isBare(): boolean {
  const main = document.querySelector('main, [role=main]') ?? document.body;
  return queryVisible(main, 'input, select, textarea, button, tr').length === 0;
}

/** Whether the page has a field, a button or a script, and so may be the app and not a server's error page. */
export function hasFields(): boolean {
  return document.querySelector('input, button, script[src]') !== null;
}

export function isAnyTyped(values: string[]): boolean {
  return queryVisible(document, 'input, textarea').some((field) => values.includes((field as HTMLInputElement).value));
}

export function hasHeading(text: string): boolean {
  return queryVisible(document, HEADINGS).some((heading) => textOf(heading) === text);
}

/** A dialog other than a banner or tour, which would be put away. */
export function showsDialog(): boolean {
  return queryVisible(document, DIALOGS).length > 0 && findDismissal() === undefined;
}

/** Milliseconds since this document began to load. */
export function age(): number {
  return performance.now();
}

import { fold } from '../../language/words.ts';
import type { List } from '../../recipe/target.ts';
import { isLayoutRow } from '../cells.ts';
import { ancestorsOf, closest, contains, queryAll, remembered, textOf } from '../dom.ts';
import { isPagerControl } from '../paging.ts';
import { idLinkOf, keyElementOf, keyOf } from '../rows.ts';
import { ASIDE, CONTROLS, DIALOGS, regionAround } from '../semantics.ts';
import type { Standing } from './page-map.ts';

const NAVIGATION = 'nav, [role=navigation], [role=menubar], [role=tablist]';
const EDGES = `${ASIDE}, header, #header, #menu, #nav`;
const COLUMN_HEADER = 'thead th, tr:not(:has(> td)) > th, [role=columnheader], [aria-sort]';
const CURRENT = '[aria-current]:not([aria-current=false]), .active, .current, .selected';
/** Fewer links at the page's edge are as likely to be its actions. */
const LEAST_MENU_LINKS = 3;
/** How far above a control its row or its bar is sought. */
const ROW_REACH = 8;
const BAR_REACH = 3;
/** A box with more links is the page's content. */
const MOST_BAR_LINKS = 30;
/** As shares of the window. */
const RAIL = { width: 0.25, height: 0.8 };
/** How much of a bar's text is in its links. The rest is separators and counts. */
const LINKED_SHARE = 0.7;

/** `row` is the row of a known list that holds the control. */
export function standingOf(control: Element, row?: { element: Element; list: List }): Standing | undefined {
  if (row && isNameOf(control, row.element, row.list)) return 'name';
  if (closest(control, COLUMN_HEADER)) return 'sorter';
  const twin = twinOf(control, row?.element);
  if (twin) return textOf(twin) === textOf(control) ? 'row' : 'state';
  if (isPagerControl(control as HTMLElement)) return 'pager';
  const navigation = regionAround(control, NAVIGATION, '[class*=navbar], [class*=breadcrumb]');
  if (row && !navigation) return 'row';
  if (closest(control, DIALOGS) && !navigation) return undefined;
  if (navigation && !closest(navigation, 'tr, article')) return 'navigation';
  const isLink = control.matches('a[href]');
  if (isLink && ancestorsOf(control).slice(0, BAR_REACH).some(marksThisPage)) return 'tabs';
  if (!isLink && !control.matches('[aria-haspopup], [aria-expanded]')) return undefined;
  const edge = closest(control, EDGES) ?? ancestorsOf(control).find(isRail);
  return edge && edge.querySelectorAll('a[href]').length >= LEAST_MENU_LINKS ? 'menu' : undefined;
}

/** A narrow column down the side of the window, which is a sidebar whatever its markup. */
const isRail = remembered((box: Element): boolean => {
  const { left, right, width, height } = box.getBoundingClientRect();
  const isAtSide = document.dir === 'rtl' ? right > innerWidth - 1 : left < 1;
  return isAtSide && width < innerWidth * RAIL.width && height > innerHeight * RAIL.height;
});

/** The control shows the row's id, or its name and holds no other control, on which a click might land. */
function isNameOf(control: Element, row: Element, list: List): boolean {
  const name = keyElementOf(row, list);
  const showsName =
    contains(control, name) || (contains(name, control) && fold(textOf(control)) === fold(keyOf(row, list)));
  const isLink = closest(control, 'a[href]') !== undefined;
  return (showsName && (isLink || queryAll(control, CONTROLS).length === 0)) || control === idLinkOf(row);
}

/** The same control in the next row. Where no list is known, rows show by a control that repeats in them. */
function twinOf(control: Element, row?: Element): Element | undefined {
  const places: number[] = [];
  for (const box of [control, ...ancestorsOf(control).slice(0, ROW_REACH)]) {
    if (box !== row && isLayoutRow(box)) return undefined;
    const isRow = box === row || box.matches('tr, [role=row]');
    const peer = [box.nextElementSibling, box.previousElementSibling].find((each) => each?.localName === box.localName);
    const twin = places.reduce<Element | undefined>((parent, place) => parent?.children[place], peer ?? undefined);
    const repeats =
      places.length > 0 && twin && textOf(twin) === textOf(control) && twin.className === control.className;
    if (twin?.localName === control.localName && (isRow || (repeats && textOf(box) !== textOf(control)))) return twin;
    if (isRow) return row ? undefined : control;
    let place = 0;
    for (let before = box.previousElementSibling; before; before = before.previousElementSibling) place += 1;
    places.unshift(place);
  }
  return undefined;
}

/** A bar holds nothing but links, and one of them, marked as current, leads to this page. */
const marksThisPage = remembered((bar: Element): boolean => {
  const links = [...bar.querySelectorAll<HTMLAnchorElement>('a[href]')];
  const isHere = (link: HTMLAnchorElement): boolean =>
    link.pathname === location.pathname &&
    [link, link.parentElement].some((each) => each !== bar && each?.matches(CURRENT));
  if (links.length <= 1 || links.length > MOST_BAR_LINKS || !links.some(isHere)) return false;
  const linked = links.reduce((length, link) => length + textOf(link).length, 0);
  return linked > textOf(bar).length * LINKED_SHARE;
});

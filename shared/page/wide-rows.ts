import { unusedName } from '../language/words.ts';
import type { Field, List } from '../recipe/target.ts';
import { cellsOf, headersOf, isSameHeading } from './cells.ts';
import { ancestorsOf, nextFrame, textOf } from './dom.ts';
import { columnsOf } from './list-columns.ts';
import { type Row, readRow } from './rows.ts';
import { afterScroll, placesOf, shownRows } from './scrolling.ts';

/** Reads rows with the columns that a list's fields do not name, or that its grid draws only as it scrolls sideways. */

export interface ShownRows {
  rows: Row[];
  /** How far down its box each of them is. */
  places: number[];
  /** All that the page has drawn, also those past the limit. */
  count: number;
}

/** A list of format 1 has this many fields at most, whatever its table shows. */
const FORMAT_1_FIELDS = 8;
const SAMPLE_ROWS = 20;
const MOST_SCREENS = 30;
const SPARE_PIXELS = 40;

export function readRows(list: List, most: number): ShownRows {
  const rows = shownRows(list);
  const drawn = rows.slice(0, most);
  return onlyRecords(
    list,
    drawn.map((row) => readRow(row, list)),
    placesOf(drawn),
    rows.length,
  );
}

/** Drops captions and sums, which have no name and few values. A record with no name but most of its values stays. */
export function onlyRecords({ key, fields }: List, rows: Row[], places: number[], count: number): ShownRows {
  const hasKeys = rows.some((row) => key in row);
  const isRecord = (row: Row = {}): boolean =>
    key in row || (hasKeys && Object.keys(row).length >= Math.max(2, fields.length - 2));
  return {
    rows: rows.filter((row) => isRecord(row)),
    places: places.filter((_, index) => isRecord(rows[index])),
    count,
  };
}

/** Reads rows with all their columns, scrolling a virtual grid sideways and back where it must. */
export async function readWholeRows(list: List, most: number): Promise<ShownRows> {
  const [first] = shownRows(list);
  const box = first && sidewaysBoxOf(first);
  const fields = [...list.fields];
  if (!box) {
    if (fields.length >= FORMAT_1_FIELDS) fields.push(...furtherColumns(list, fields));
    return readRows({ ...list, fields }, most);
  }
  const start = box.scrollLeft;
  const byPlace = new Map<number, Row>();
  for (let screen = 0; screen < MOST_SCREENS; screen += 1) {
    fields.push(...furtherColumns(list, fields));
    const rows = shownRows(list).slice(0, most);
    // Once the grid has scrolled, a position stands for another column, so fields are read by label alone.
    const readable = screen === 0 ? fields : fields.flatMap(({ selector: _, ...field }) => (field.label ? field : []));
    for (const [index, place] of placesOf(rows).entries())
      byPlace.set(place, { ...byPlace.get(place), ...readRow(rows[index] as Element, { ...list, fields: readable }) });
    if (!(await scrollSideways(box, box.scrollLeft + box.clientWidth * 0.8))) break;
  }
  await scrollSideways(box, start);
  return onlyRecords(list, [...byPlace.values()], [...byPlace.keys()], shownRows(list).length);
}

function furtherColumns(list: List, known: Field[]): Field[] {
  const rows = shownRows(list).slice(0, SAMPLE_ROWS);
  const [first] = rows;
  if (!first || !known.some(({ label }) => label) || headersOf(first).length !== cellsOf(first).length) return [];
  const further: Field[] = [];
  for (const { field } of columnsOf(first, rows)) {
    const { label, selector } = field;
    const all = [...known, ...further];
    const isKnown = (other: Field): boolean =>
      other.label ? isSameHeading(other.label, label ?? '') : other.read === 'text' && other.selector === selector;
    if (!label || all.some(isKnown)) continue;
    const name = unusedName(field.name || 'column', (each) => all.some((other) => other.name === each));
    further.push({ name, label, read: 'text' });
  }
  return further;
}

/** The box of a grid whose drawn cells end well before its width does. */
function sidewaysBoxOf(row: Element): Element | undefined {
  const last = cellsOf(row).at(-1);
  const scrolls = (box: Element): boolean =>
    box.scrollWidth > box.clientWidth + SPARE_PIXELS && /auto|scroll/.test(getComputedStyle(box).overflowX);
  const box = last && ancestorsOf(row).find(scrolls);
  if (!box) return undefined;
  const end = box.getBoundingClientRect().left - box.scrollLeft + box.scrollWidth;
  return last.getBoundingClientRect().right < end - SPARE_PIXELS ? box : undefined;
}

async function scrollSideways(box: Element, left: number): Promise<boolean> {
  const before = box.scrollLeft;
  box.scrollTo({ left, behavior: 'instant' });
  if (Math.abs(box.scrollLeft - before) < 1) return false;
  await afterScroll();
  // A grid may put its drawing off by another frame.
  await nextFrame();
  return true;
}

/** Whether rows show, though none has the list's key. One row, or any on a page that says it has none, must hold values. */
export function hasNamelessRows(list: List, isSaidEmpty: boolean): boolean {
  const rows = shownRows(list).slice(0, SAMPLE_ROWS);
  const holdsValues = (row: Element): boolean => cellsOf(row).filter((cell) => textOf(cell)).length > 1;
  return (rows.length > 1 && !isSaidEmpty) || rows.some(holdsValues);
}

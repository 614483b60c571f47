import { actionOf } from '../language/actions.ts';
import { snakeCase } from '../language/words.ts';
import type { Field } from '../recipe/target.ts';
import { closest, queryAll, surfaceOf, textHolders, textOf } from './dom.ts';
import { KNOWN_NAMES, nameFor, namesRecord } from './field-names.ts';
import { readField } from './rows.ts';
import { BUTTONS, HEADINGS } from './semantics.ts';
import { compoundOf, nthOf, selectorFor, stableClasses } from './stable.ts';

/** Finds the fields of rows that have no cells, such as cards. */

/** A card's parts beyond this many are mostly ornament. */
export const MOST_FIELDS = 8;

/** A field that a list may get, with the element that shows it in a sample row. */
export interface Candidate {
  field: Field;
  element: Element;
  /** The heading of its column, also where the field is only a part of the cell. */
  heading?: string;
}

export function partsOf(rows: Element[]): Candidate[] {
  const parts: Candidate[] = [];
  for (const row of rows) {
    const holders = textHolders(row).filter(
      (holder) => /[\p{L}\p{N}]/u.test(textOf(holder)) && !isControlText(holder, row) && !isCommandLink(holder, rows),
    );
    for (const holder of holders) {
      const isCovered = parts.some(({ field }) =>
        (field.selector ? queryAll(row, field.selector) : [row]).some(
          (known) => known === holder || (known !== row && known.contains(holder)),
        ),
      );
      if (!isCovered && parts.length < MOST_FIELDS * 2)
        parts.push({ element: holder, field: fieldFor(holder, row, rows) });
    }
  }
  const isSame = ({ field }: Candidate): boolean =>
    rows.length > 1 && new Set(rows.map((row) => String(readField(row, field)))).size === 1;
  const isConstant = (part: Candidate): boolean =>
    isSame(part) && (rows.length > 2 || part.element.closest('a') !== null);
  const captions = parts.filter((part, index) => isSame(part) && isCaptionOf(part.element, parts[index + 1]?.element));
  for (const caption of captions)
    (parts[parts.indexOf(caption) + 1] as Candidate).field.name = snakeCase(textOf(caption.element));
  const telling = parts.filter(
    (part) =>
      !captions.includes(part) &&
      (!isConstant(part) ||
        captions.includes(parts[parts.indexOf(part) - 1] as Candidate) ||
        (KNOWN_NAMES.includes(part.field.name) && !part.element.closest(HEADINGS))),
  );
  return telling.length > 0 ? telling : parts;
}

/** Whether an element is the caption that a card puts before one of its values. */
function isCaptionOf(caption: Element, value: Element | undefined): boolean {
  const isMarked = caption.matches(`${HEADINGS}, dt, label`) || textOf(caption).endsWith(':');
  return isMarked && value !== undefined && caption.nextElementSibling?.contains(value) === true;
}

/** The caption of a button is no data, unless the button is the row's whole content. */
function isControlText(holder: Element, row: Element): boolean {
  const button = closest(holder, `${BUTTONS}, [role=menu]`);
  return (
    button !== undefined &&
    button !== row &&
    row.contains(button) &&
    textOf(button).length < 0.5 * textOf(row).length &&
    !namesRecord(button.className)
  );
}

/**
 * An Edit, Delete or Close link in a list of one row. With several rows, it is dropped for reading the same in each.
 */
function isCommandLink(holder: Element, rows: Element[]): boolean {
  const text = textOf(holder);
  const isCommand = !text.includes(' ') && /^(edit|delete|close)$/.test(actionOf(text) ?? '');
  return rows.length === 1 && isCommand && holder.closest('a') !== null && textOf(rows[0] as Element) !== text;
}

function fieldFor(holder: Element, row: Element, rows: Element[]): Field {
  const name = nameFor(holder, row);
  if (holder === row) return { name: rows.some((each) => each.childElementCount > 0) ? 'text' : name, read: 'text' };
  const shown = (scope: Element, selector: string): Element[] => queryAll(scope, selector).filter(surfaceOf);
  // A class that only some rows have ("badge-red") would leave the field empty in the others.
  const place = pathOf(holder, row);
  const own = compoundOf(
    holder,
    rows
      .flatMap((each) => shown(each, place).slice(0, 1))
      .filter((peer) => stableClasses(peer)[0] === stableClasses(holder)[0]),
  );
  const siblings = [...(holder.parentElement?.children ?? [])].filter((peer) => peer.matches(own));
  if (
    /tag|label|badge|chip/i.test(holder.className) &&
    !/status|state/i.test(holder.className) &&
    own !== holder.localName
  ) {
    const selector = selectorFor(holder, own, (each) => shown(row, each).includes(holder), row);
    return { name: /label/i.test(holder.className) ? 'labels' : 'tags', selector, read: 'texts' };
  }
  const fits = (selector: string): boolean =>
    shown(row, selector)[0] === holder && rows.every((each) => shown(each, selector).length <= 1);
  return {
    name,
    selector: selectorFor(holder, siblings.length > 1 ? own + nthOf(holder) : own, fits, row),
    read: 'text',
  };
}

export function pathOf(element: Element, row: Element): string {
  const parent = element.parentElement;
  const own = CSS.escape(element.localName) + nthOf(element);
  return !parent ? own : `${parent === row ? ':scope' : pathOf(parent, row)} > ${own}`;
}

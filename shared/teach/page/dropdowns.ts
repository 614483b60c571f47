import { actionOf } from '../../language/actions.ts';
import { fold } from '../../language/words.ts';
import { namesDestination } from '../../model/fields.ts';
import { markShown, type Option, revealedOptions } from '../../page/choices.ts';
import { ancestorsOf, closest, contains, queryVisible } from '../../page/dom.ts';
import { elementOf, refOf } from '../../page/registry.ts';
import { valueOfField } from '../../page/rows.ts';
import { describeField, isFieldElement } from '../../page/scan/fields.ts';
import { FIELDS, isTextEntry } from '../../page/semantics.ts';
import { MOST_OFFERED, type Sighting } from '../act.ts';
import { floatingBoxOf, sight } from './witness.ts';

/** A script-built dropdown wraps its parts this deep. */
const WIDGET_DEPTH = 5;
const CHOICE_ROLES = '[role=option], [role=menuitemradio], [role=menuitemcheckbox]';
const HIGHLIGHTED = '[aria-selected=true], [data-highlighted], [class*=highlight], [class*=focus], .selected, .active';

/** The element that was last clicked or typed into. Whatever has appeared since may be its options. */
let opener: { element: Element; seen: Sighting; fieldsBefore: Set<Element> } | undefined;

/** Sights an element that is about to be acted on, as an option or a part of the open dropdown where it is one. */
export function sightInTurn(element: Element): Sighting {
  const option = offered().find(({ ref }) => contains(elementOf(ref) ?? element.ownerDocument.head, element));
  if (option) return choose(option) as Sighting;
  if (opener && isPartOfOpener(element)) {
    const seen = element === opener.element ? opener.seen : sight(element);
    return { ...seen, within: opener.seen.ref };
  }
  const widget = ancestorsOf(element).slice(0, WIDGET_DEPTH).findLast(isFieldElement) ?? element;
  const seen = sight(widget);
  markShown();
  opener = { element: widget, seen, fieldsBefore: new Set(queryVisible(document, FIELDS)) };
  return widget === element ? { ...seen, within: seen.ref } : { ...sight(element), within: seen.ref };
}

/** What a dropdown offers, if it was the last thing clicked and is still open. */
export function openOptions(ref: number): Option[] {
  return opener?.seen.ref === ref ? offered() : [];
}

/** The option that Enter would take. */
export function sightHighlighted(field: Element): Sighting | undefined {
  const options = opener?.seen.field?.kind === 'choice' ? offered() : [];
  const active = field.getAttribute('aria-activedescendant');
  const marked = options.filter(({ ref }) =>
    active ? elementOf(ref)?.id === active : elementOf(ref)?.matches(HIGHLIGHTED),
  );
  return marked[0] && marked.length === 1 ? choose(marked[0]) : undefined;
}

function choose({ ref, text, selected }: Option): Sighting | undefined {
  const element = elementOf(ref);
  if (!opener || !element) return undefined;
  const { label } = opener.seen.control;
  const asked = namesDestination(label) && {
    field: { ...describeField(opener.element), kind: 'choice', label } as const,
  };
  const seen = { ...opener.seen, ...asked };
  const others = offered().flatMap((other) => (other.ref === ref || other.selected ? [] : other.text));
  return { ...sight(element), option: { of: seen, text, picked: selected, others: others.slice(0, MOST_OFFERED) } };
}

/** The dropdown's own parts, and the field that came up with it to narrow its options. */
function isPartOfOpener(element: Element): boolean {
  if (!opener?.seen.field || !opener.element.isConnected) return false;
  if (element === opener.element) return isTextEntry(element) || offered().length > 0;
  const isFilter = opener.seen.field.kind === 'choice' && isTextEntry(element) && !opener.fieldsBefore.has(element);
  return (isFilter && isFloating(element)) || (contains(opener.element, element) && offered().length > 0);
}

/**
 * The options that the opener shows. A menu's commands are none, so under a plain button an entry needs an option's
 * role, unless the button asks for a destination, as "Move to" does.
 */
function offered(): Option[] {
  if (!opener) return [];
  const { element: trigger, seen } = opener;
  const typed = isTextEntry(trigger) ? fold(valueOfField(trigger)) : '';
  return revealedOptions(refOf(trigger)).filter(({ ref, text }) => {
    const option = elementOf(ref);
    if (!option || contains(option, trigger)) return false;
    if (option.matches(CHOICE_ROLES) || (namesDestination(seen.control.label) && isFloating(option))) return true;
    if (!seen.field || closest(option, 'table') !== closest(trigger, 'table') || !isFloating(option)) return false;
    return (
      seen.field.kind === 'choice' || (!seen.field.multiline && (typed ? fold(text).includes(typed) : !actionOf(text)))
    );
  });
}

function isFloating(element: Element): boolean {
  const box = floatingBoxOf(element);
  return box !== undefined && opener !== undefined && !contains(box, opener.element);
}

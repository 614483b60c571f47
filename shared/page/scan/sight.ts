import { activeElement, closest, contains, queryVisible, whileUnchanged } from '../dom.ts';
import { elementOf } from '../registry.ts';
import { BUTTONS, CONTROLS, DIALOGS, FIELDS } from '../semantics.ts';
import { describeControl } from './controls.ts';
import { describeField, takesValue } from './fields.ts';
import { nativeOf } from './forms.ts';
import { mainListOf } from './main-list.ts';
import type { Control, Form, InputField, ScannedList } from './page-map.ts';
import { drawsOwnPages } from './routing.ts';
import { describeList, recordLists } from './scan.ts';
import { standingOf } from './standing.ts';

/** An element that is about to get an input, with as much around it as tells what that input will do. */
export interface Sight {
  page: string;
  control: Control;
  isRouted?: boolean;
  field?: InputField;
  /** The form or dialog around it. A field with neither is a form by itself. */
  form?: Pick<Form, 'fields' | 'buttons' | 'native'>;
  list?: ScannedList & { leads: boolean };
}

/** Enough to tell a search from a form, and a lone field from one of several. */
const MOST_PARTS = 8;

/** Without a ref, it is the element that has the focus. */
export function sight(ref: number | null): Sight | undefined {
  const aimed = ref === null ? activeElement() : elementOf(ref);
  if (!aimed) return undefined;
  // A row's name is often a part of the link that takes the click.
  const element = takesValue(aimed) ? aimed : (closest(aimed, CONTROLS) ?? aimed);
  const field = takesValue(element) ? describeField(element) : undefined;
  const control = describeControl(element);
  const form = field || control.submits ? formAround(element, field) : undefined;
  const lists = field ? [] : whileUnchanged(() => recordLists());
  const found = lists.find(({ rows }) => rows.some((row) => contains(row, element)));
  const row = found?.rows.find((each) => contains(each, element));
  const named = element.matches('a[href]') ? element : aimed;
  return {
    page: location.href,
    isRouted: !field && drawsOwnPages(),
    control: { ...control, standing: standingOf(named, row && found && { element: row, list: found.list }) },
    field,
    form,
    list: found && { ...describeList(found), leads: found === mainListOf(lists) },
  };
}

function formAround(element: Element, field?: InputField): Sight['form'] {
  const { form } = element as HTMLInputElement;
  const box = form ?? closest(element, `form, ${DIALOGS}`);
  if (!box) return field && { fields: [field], buttons: [] };
  const fields = queryVisible(box, FIELDS).slice(0, MOST_PARTS).map(describeField);
  return {
    fields: field && !fields.some(({ ref }) => ref === field.ref) ? [field, ...fields] : fields,
    buttons: queryVisible(box, BUTTONS)
      .slice(0, MOST_PARTS)
      .map((button) => describeControl(button)),
    native: form ? nativeOf(form) : undefined,
  };
}

type Control = HTMLInputElement & Partial<Pick<HTMLSelectElement, 'options'>>;
type Choice = HTMLInputElement & HTMLOptionElement;
type Schema = Record<string, unknown>;

/** The controls that share one name. */
export type Field = [Control, ...Control[]];

const NOT_A_PARAMETER = /^(file|submit|reset|button|image)$/;
const CHECKABLE = /^(checkbox|radio)$/;
/** How each kind of input wants its text, for a model that cannot see the picker. */
const EXAMPLES: Record<string, string> = {
  date: '2030-12-31',
  time: '23:59',
  'datetime-local': '2030-12-31T23:59',
  month: '2030-12',
  week: '2030-W52',
  color: '#ff8800',
};

/** Reads `toolNAME` or the older `tool-NAME`. */
export function toolAttribute(element: Element, ...words: string[]): string | null {
  return element.getAttribute(`tool${words.join('')}`) ?? element.getAttribute(`tool-${words.join('-')}`);
}

export function controlsOf(form: HTMLFormElement): Control[] {
  // A control named "elements" hides the form's own property.
  return [...Reflect.get(HTMLFormElement.prototype, 'elements', form)] as Control[];
}

export function fieldsOf(form: HTMLFormElement): Map<string, Field> {
  const fields = new Map<string, Field>();
  for (const control of controlsOf(form)) {
    const { name, type } = control;
    if (!name || !control.matches(':is(input,select,textarea):enabled:not([readonly])')) continue;
    if (NOT_A_PARAMETER.test(type) || (type === 'hidden' && !declaredDescription(control))) continue;
    fields.set(name, [...(fields.get(name) ?? []), control] as Field);
  }
  for (const [name, field] of fields) if (field[1] && !CHECKABLE.test(field[0].type)) fields.delete(name);
  return fields;
}

export function schemaOf(form: HTMLFormElement): Schema {
  const fields = [...fieldsOf(form)];
  return {
    type: 'object',
    properties: Object.fromEntries(
      fields.map(([name, field]) => [name, { ...valueSchema(field), description: describe(field) || undefined }]),
    ),
    required: fields.filter(([, field]) => field.some(({ required }) => required)).map(([name]) => name),
    additionalProperties: false,
  };
}

/** A field's text, or the values of its chosen options. */
export function readField(field: Field): string[] {
  const chosen = choicesOf(field)?.filter((choice) => choice.checked || choice.selected) ?? field;
  return chosen.map(({ value }) => value);
}

export function toValues([control]: Field, value: unknown): string[] {
  if (control.type === 'checkbox' && typeof value === 'boolean') return value ? [control.value] : [];
  return [value].flat().map(String);
}

/** False when the field cannot hold the values. */
export function writeField(field: Field, values: string[]): boolean {
  const [control] = field;
  const choices = choicesOf(field);
  if (choices && !values.every((wanted) => choices.some(({ value }) => value === wanted))) return false;
  if (CHECKABLE.test(control.type)) {
    for (const box of field) {
      const wanted = values.includes(box.value);
      // Frameworks learn of a tick from the click. A click cannot clear a radio button.
      if (box.type === 'radio' && !wanted) box.checked = false;
      else if (box.checked !== wanted) box.click();
    }
    return true;
  }
  if (choices) for (const option of choices) option.selected = values.includes(option.value);
  // React hides a change that is made through the element's own setter.
  else Reflect.set(Object.getPrototypeOf(control), 'value', values[0], control);
  // The browser empties a date or number that it cannot read.
  const isKept = !values[0] || !!control.value;
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  return isKept;
}

function choicesOf(field: Field): Choice[] | undefined {
  const [{ options, type }] = field;
  return (options ? [...options] : CHECKABLE.test(type) ? field : undefined) as Choice[] | undefined;
}

function valueSchema(field: Field): Schema {
  const [{ type, min, max, step, pattern, multiple }] = field;
  const choices = choicesOf(field);
  if (type === 'checkbox' && !field[1]) return { type: 'boolean' };
  if (choices) {
    const one = {
      type: 'string',
      enum: choices.map(({ value }) => value),
      anyOf: choices.map((choice) => ({ const: choice.value, title: choice.label ?? labelOf(choice) })),
    };
    return multiple || type === 'checkbox' ? { type: 'array', items: one, uniqueItems: true } : one;
  }
  if (type === 'number' || type === 'range') {
    const isRange = type === 'range';
    const stride = +(step || 1);
    return {
      type: 'number',
      minimum: min ? +min : isRange ? 0 : undefined,
      maximum: max ? +max : isRange ? 100 : undefined,
      // HTML's `step` counts from the minimum and `multipleOf` from zero, so they agree only here.
      multipleOf: +min % stride === 0 ? stride : undefined,
    };
  }
  const example = EXAMPLES[type];
  return {
    type: 'string',
    pattern: pattern ? `^(?:${pattern})$` : undefined,
    format: type === 'date' ? type : undefined,
    examples: example && [example],
  };
}

function declaredDescription(element: Element): string | null {
  return toolAttribute(element, 'param', 'description');
}

function describe([control, another]: Field): string | null | undefined {
  const group = another && control.closest('fieldset');
  if (group) return declaredDescription(group) ?? declaredDescription(control);
  return declaredDescription(control) || (!another && labelOf(control)) || control.ariaDescription;
}

/** A label's text without that of the control inside it. */
function labelOf({ labels }: HTMLInputElement): string {
  return [...(labels?.[0]?.childNodes ?? [])]
    .map((node) => ('form' in node ? '' : node.textContent))
    .join('')
    .trim();
}

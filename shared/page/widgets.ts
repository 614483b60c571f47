import { ancestorsOf, isVisible } from './dom.ts';

export const POPUP = '[role=combobox], [aria-haspopup=listbox], [aria-autocomplete=list], [aria-autocomplete=both]';
export const ICON_BUTTON = 'button:not([aria-label], [title]):has([data-icon])';

/** A script-built dropdown with no ARIA gives itself away by the hidden field that holds its value. */
export function hiddenPartner(element: Element): HTMLInputElement | HTMLSelectElement | undefined {
  for (const box of [element, ...ancestorsOf(element).slice(0, 3)]) {
    if (box.matches('form, body') || box.querySelectorAll(`${POPUP}, [class~=dropdown]`).length > 2) return undefined;
    const partner = [...box.querySelectorAll<HTMLInputElement>(':scope > :is(select, input[type=hidden])')].find(
      (field) => field.name && !isVisible(field) && !/csrf|token/i.test(field.name),
    );
    if (partner) return partner;
  }
  return undefined;
}

/** An attribute's value. A script-built dropdown goes by the name under which its value is sent, and a bare button by its icon. */
export function attributeOf(element: Element, name: string): string | null {
  if (name === 'data-icon' && element.matches(ICON_BUTTON) && !element.textContent?.trim())
    return element.querySelector('[data-icon]')?.getAttribute(name) ?? null;
  const own = element.getAttribute(name);
  return own === null && name === 'name' && element.matches(POPUP) ? (hiddenPartner(element)?.name ?? null) : own;
}

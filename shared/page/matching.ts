import { tidy } from '../language/words.ts';
import type { Locator } from '../recipe/target.ts';
import { queryAll, type Scope, textHolders, textOf } from './dom.ts';
import { fieldsIn } from './field-buttons.ts';
import type { Mask } from './fingerprint.ts';
import { CONTROLS, FIELDS, labelOf, nameOf, roleOf } from './semantics.ts';
import { attributeOf, ICON_BUTTON, POPUP } from './widgets.ts';

const ROLE_CANDIDATES: Record<string, string> = {
  link: 'a[href], area[href], [role=link]',
  button: 'button, summary, input, [role=button]',
  textbox: FIELDS,
  searchbox: FIELDS,
  combobox: FIELDS,
  checkbox: FIELDS,
};

/** Everything in the scope that a locator matches, shown or not. */
export function matchLocator(locator: Locator, scope: Scope, mask: Mask): HTMLElement[] {
  const equals = (text: string, sought: string): boolean => text === sought || mask(text) === sought;
  switch (locator.by) {
    case 'role':
      return withRole(scope, locator.role).filter((element) => equals(nameOf(element), locator.name));
    case 'role_text':
      return withRole(scope, locator.role).filter((element) => equals(textOf(element), locator.text));
    case 'attribute':
      return queryAll(scope, `[${CSS.escape(locator.name)}], ${POPUP}, ${ICON_BUTTON}`).filter((element) =>
        equals(tidy(attributeOf(element, locator.name) ?? ''), locator.value),
      );
    case 'label':
      return fieldsIn(scope).filter((element) => equals(labelOf(element), locator.text));
    case 'text': {
      const holders = textHolders(scope instanceof Element ? scope : document.documentElement);
      const matches = holders.filter((element) => equals(textOf(element), locator.text));
      return [...new Set(matches.map((element) => element.closest<HTMLElement>(CONTROLS) ?? element))];
    }
    case 'css':
    case 'position':
      return queryAll(scope, locator.selector);
  }
}

function withRole(scope: Scope, role: string): HTMLElement[] {
  const selector = Object.hasOwn(ROLE_CANDIDATES, role) ? ROLE_CANDIDATES[role] : undefined;
  return queryAll(scope, selector ?? '*').filter((element) => roleOf(element) === role);
}

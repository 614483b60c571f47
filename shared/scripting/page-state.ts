import { activeElement, queryVisible, textOf } from '../page/dom.ts';
import { DIALOGS, nameOf, roleOf } from '../page/semantics.ts';
import { clip } from '../result/limits.ts';

const TEXT_LENGTH = 200;
const MOST_LISTED = 30;
export const MENU_ROLES = ['menuitem', 'menuitemcheckbox', 'menuitemradio', 'option'];

export interface ElementSummary {
  tag: string;
  role: string;
  name: string;
  id?: string;
}

export interface PageState {
  url: string;
  title: string;
  activeElement: ElementSummary | null;
  dialogs: (ElementSummary & { text: string })[];
  menus: (ElementSummary & { items: string[] })[];
}

/** It holds no field's value, which may be a secret. */
export function summarise(element: Element): ElementSummary {
  return { tag: element.localName, role: roleOf(element), name: nameOf(element), id: element.id || undefined };
}

export function pageState(): PageState {
  const active = activeElement();
  const itemsOf = (menu: Element): Element[] => queryVisible(menu, MENU_ROLES.map((role) => `[role=${role}]`).join());
  return {
    url: location.href,
    title: clip(document.title, TEXT_LENGTH),
    activeElement: active && active !== document.body ? summarise(active) : null,
    dialogs: outermost(DIALOGS).map((dialog) => ({ ...summarise(dialog), text: clip(textOf(dialog), TEXT_LENGTH) })),
    menus: queryVisible(document, '[role=menu], [role=listbox]')
      .slice(0, MOST_LISTED)
      .map((menu) => ({ ...summarise(menu), items: itemsOf(menu).slice(0, MOST_LISTED).map(nameOf) })),
  };
}

function outermost(selector: string): Element[] {
  const found = queryVisible(document, selector).slice(0, MOST_LISTED);
  return found.filter((element) => !found.some((other) => other !== element && other.contains(element)));
}

import { fold } from '../language/words.ts';
import { aim } from '../page/aim.ts';
import { isVisible, queryAll, queryVisible, type Scope, textOf } from '../page/dom.ts';
import { pressMissed, watchPress } from '../page/press.ts';
import { refOf } from '../page/registry.ts';
import { CONTROLS, nameOf, roleOf } from '../page/semantics.ts';
import type { Arguments } from '../recipe/recipe.ts';
import { clip } from '../result/limits.ts';
import { RoteError, type ToolResult } from '../result/result.ts';
import type { Point } from '../tab/input.ts';
import { MENU_ROLES, type PageState, pageState } from './page-state.ts';

/** What a script needs done outside the page. */
export type Errand = { kind: 'click' | 'hover'; point: Point } | { kind: 'tool'; name: string; args: Arguments };

type Selectors = string | string[];
interface TextOptions {
  exact?: boolean;
  root?: Element | Selectors;
}

/** Shadow roots and transitions raise no mutation on the document. */
const RECHECK_MS = 100;
const RADIOS = 'input[type=radio], [role=radio]';
const LOOK_HINT = 'Look at the page with get_page_state, or wait for the element first.';

/** The `rote` object, on which the script helpers in `commands.mjs` are built. */
export class Toolkit {
  readonly queryAll: typeof queryAll = queryAll;
  readonly isVisible: typeof isVisible = isVisible;
  readonly textOf: typeof textOf = textOf;
  readonly pageState: () => PageState = pageState;

  constructor(
    private readonly send: (errand: Errand) => Promise<ToolResult>,
    private readonly stepMs: number,
  ) {}

  /** A failure rejects, so that a script does not go on as if the tool had worked. */
  async tool(name: string, args: Arguments = {}): Promise<ToolResult> {
    return this.ask({ kind: 'tool', name, args });
  }

  /** An element as it is, or the one visible match of the first selector that has any. */
  element(given: Scope | Selectors | null): Scope {
    if (given instanceof Node) return given;
    if (!given) throw this.notFound('element: the helper was given none');
    const matches = [given].flat().map((selector) => queryVisible(document, selector));
    return this.only(matches.find(({ length }) => length > 0) ?? [], `match of ${given}`);
  }

  only(matches: Element[], what: string): Element {
    const [first, second] = matches;
    if (!first) throw this.notFound(`visible ${what}`);
    if (!second) return first;
    throw new RoteError('ambiguous_target', `Wanted one ${what}, and found ${matches.length}.`, 'Narrow it down.');
  }

  notFound(what: string): RoteError {
    return new RoteError('selector_not_found', `Found no ${what}.`, LOOK_HINT);
  }

  checkValue(found: string, wanted: unknown): true {
    const spaced = (text: unknown): string => String(text).replace(/\s+/g, ' ').trim();
    if (spaced(found) === spaced(wanted)) return true;
    throw new RoteError('readback_mismatch', 'The field did not keep the value.', 'Check which values it takes.');
  }

  findByText(roles: string[], text: string, { exact, root }: TextOptions = {}): Element[] {
    const wanted = fold(text);
    const candidates = queryAll(root ? this.element(root) : document, '*')
      .filter((element) => (roles.includes(roleOf(element)) || roles.includes(element.localName)) && isVisible(element))
      .map((element) => ({ element, texts: [nameOf(element), textOf(element)].map(fold) }));
    const whole = candidates.filter(({ texts }) => texts.includes(wanted));
    const partial = candidates.filter(({ texts }) => !exact && texts.some((each) => each.includes(wanted)));
    const found = (whole.length > 0 ? whole : partial).map(({ element }) => element);
    return found.filter((element) => !found.some((inner) => inner !== element && element.contains(inner)));
  }

  isMenuItemShown(text: string): boolean {
    return this.findByText(MENU_ROLES, text, { exact: true }).length > 0;
  }

  /** A menu's trigger, and the items of a menu that has no roles, are ordinary controls. */
  async menuItem(text: string): Promise<Element> {
    const find = (): Element[] | undefined =>
      [
        this.findByText(MENU_ROLES, text, { exact: true }),
        queryVisible(document, CONTROLS).filter((control) => fold(nameOf(control)) === fold(text)),
      ].find(({ length }) => length > 0);
    return this.only(await this.waitFor(find, `the menu item "${text}"`), `menu item "${text}"`);
  }

  radiosOf(group: Element | Selectors): Element[] {
    const named = queryAll(document, 'input[type=radio]').filter((radio) => radio.getAttribute('name') === group);
    if (named.length > 0) return named;
    const roots = group instanceof Element ? [group] : [group].flat().flatMap((each) => queryAll(document, each));
    return roots.flatMap((root) => (root.matches(RADIOS) ? [root] : queryAll(root, RADIOS)));
  }

  async click(element: Element): Promise<true> {
    const point = await this.pointOn(element);
    watchPress(refOf(element));
    await this.ask({ kind: 'click', point });
    if (!pressMissed()) return true;
    throw new RoteError('state_error', 'The page moved under the click, so it was held back.', 'Try again.');
  }

  async hover(element: Element): Promise<void> {
    await this.ask({ kind: 'hover', point: await this.pointOn(element) });
  }

  async waitFor<Value>(
    probe: () => Value | Promise<Value>,
    what: string | (() => string),
    timeoutMs: number = this.stepMs,
  ): Promise<NonNullable<Value>> {
    const deadline = Date.now() + timeoutMs;
    for (;;) {
      const value = await probe();
      if (value) return value;
      if (!(Date.now() < deadline)) {
        const awaited = clip(typeof what === 'string' ? what : what(), 300);
        throw new RoteError('timeout', `Waited ${timeoutMs} ms for ${awaited}.`, LOOK_HINT);
      }
      await nextMutation(Math.min(RECHECK_MS, deadline - Date.now()));
    }
  }

  private pointOn(element: Element): Promise<Point> {
    let obstacle = '';
    const probe = async (): Promise<Point | undefined> => {
      const found = await aim(refOf(element), true);
      if (found.status === 'ready') return found.point;
      obstacle = found.status === 'covered' ? `covered by "${found.by}"` : found.status;
      return undefined;
    };
    return this.waitFor(probe, () => `"${nameOf(element)}" to take a click, but it is ${obstacle}`);
  }

  private async ask(errand: Errand): Promise<ToolResult> {
    const result = await this.send(errand);
    if (result.success) return result;
    throw RoteError.from(result);
  }
}

function nextMutation(mostMs: number): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      observer.disconnect();
      clearTimeout(timer);
      resolve();
    };
    const observer = new MutationObserver(done);
    const timer = setTimeout(done, mostMs);
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  });
}

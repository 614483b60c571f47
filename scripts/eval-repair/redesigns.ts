import { queryAll } from '../../shared/page/dom.ts';
import { CONTROLS, FIELDS } from '../../shared/page/semantics.ts';

export type Random = () => number;

export interface Scene {
  random: Random;
  /** Elements that a redesign of one kind must not pass over. */
  forced: Set<Element>;
  /** Elements that show the app's data, which no redesign rewords. */
  data: Element[];
  /** Tells the judge that one element has taken another's place. */
  replaced(old: Element, fresh: Element): void;
}

/** Mulberry32. */
export function seeded(seed: number): Random {
  let state = seed;
  return (): number => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function shuffled<Item>(items: Item[], random: Random): Item[] {
  return items
    .map((item) => ({ item, place: random() }))
    .sort((first, second) => first.place - second.place)
    .map(({ item }) => item);
}

const SYNONYMS = new Map(
  Object.entries({
    delete: 'Remove',
    remove: 'Delete',
    new: 'Create',
    add: 'New',
    create: 'Add',
    save: 'Apply',
    update: 'Save',
    edit: 'Modify',
    change: 'Edit',
    search: 'Find',
    cancel: 'Discard',
    close: 'Dismiss',
    settings: 'Preferences',
    issues: 'Tickets',
    title: 'Subject',
    home: 'Start',
    help: 'Support',
    labels: 'Tags',
    description: 'Summary',
    history: 'Activity',
    go: 'Apply',
    sort: 'Order',
    view: 'Show',
    download: 'Get',
    repository: 'Project',
  }),
);
const WORDED_ATTRIBUTES = ['aria-label', 'title', 'placeholder'];
const ID_REFERENCES = ['id', 'for', 'form', 'list', 'aria-labelledby', 'aria-describedby', 'aria-controls'];
/** The share of the other elements that a redesign touches. */
const SHARE = 0.3;

function everything(selector = '*'): HTMLElement[] {
  return queryAll(document.body, selector);
}

function chosen({ random, forced }: Scene, selector: string): HTMLElement[] {
  return everything(selector).filter((element) => random() < SHARE || forced.has(element));
}

function renamer(make: () => string): (name: string) => string {
  const names = new Map<string, string>();
  return (name) => names.get(name) ?? (names.set(name, make()).get(name) as string);
}

function reworded(text: string, control: Element, choice: number): string {
  const swapped = text.replace(/\p{L}+/gu, (word) => SYNONYMS.get(word.toLowerCase()) ?? word);
  if (swapped !== text && choice < 0.7) return swapped;
  const label = text.trim();
  const forms = control.matches(FIELDS)
    ? [`Your ${label}`, `${label} (optional)`]
    : control.matches('a')
      ? [`Go to ${label}`, `${label} overview`]
      : [`${label} now`, `${label}…`];
  return [...forms, label.toUpperCase()][Math.floor(choice * 1000) % 3] as string;
}

const REDESIGNS = {
  classes({ random }: Scene): void {
    const hashed = renamer(() => `css-${Math.floor(random() * 36 ** 6).toString(36)}1`);
    for (const element of everything('[class]'))
      element.setAttribute('class', [...element.classList].map(hashed).join(' '));
  },

  ids({ random }: Scene): void {
    // Half of the new ids look generated, and half look as if they were chosen.
    const syllable = (): string => `${'bdklmnrst'[Math.floor(random() * 9)]}${'aeiou'[Math.floor(random() * 5)]}`;
    const fresh = renamer(() =>
      random() < 0.5 ? `el-${Math.floor(random() * 1e9)}` : `${syllable()}${syllable()}-${syllable()}${syllable()}`,
    );
    for (const name of ID_REFERENCES) {
      for (const element of everything(`[${name}]`))
        element.setAttribute(name, (element.getAttribute(name) ?? '').split(' ').map(fresh).join(' '));
    }
  },

  wrappers(scene: Scene): void {
    for (const element of chosen(scene, `${CONTROLS}, form, ul, table`)) {
      if (element.matches('li, tr, td, th, summary, [slot]')) continue;
      const wrapper = document.createElement(element.style.display.startsWith('inline') ? 'span' : 'div');
      if (element.style.display === 'none') wrapper.style.display = 'none';
      element.replaceWith(wrapper);
      wrapper.append(element);
    }
  },

  order(scene: Scene): void {
    const hasSiblings = (box: Element): boolean =>
      [...(box.parentElement?.children ?? [])].some(
        (peer) => peer !== box && (peer.matches(CONTROLS) || peer.querySelector(CONTROLS)),
      );
    const groups = new Set(
      chosen(scene, CONTROLS).flatMap((control) => {
        let box: Element = control;
        while (box.parentElement && box.parentElement !== document.body && !hasSiblings(box)) box = box.parentElement;
        // A column moves in all rows or in none, and a record's own parts stay as they are.
        const parent = box.parentElement;
        return parent &&
          !parent.matches('tr, details') &&
          !scene.data.some((held) => parent.contains(held) && !box.contains(held) && !box.matches('li, tr'))
          ? [parent]
          : [];
      }),
    );
    for (const group of groups) group.append(...shuffled([...group.children], scene.random));
  },

  labels(scene: Scene): void {
    for (const control of chosen(scene, CONTROLS)) {
      if (scene.data.some((held) => held.contains(control) || control.contains(held))) continue;
      const choice = scene.random();
      const isButtonInput = control.matches('input:is([type=submit], [type=button])');
      for (const name of [...WORDED_ATTRIBUTES, ...(isButtonInput ? ['value'] : [])]) {
        const value = control.getAttribute(name);
        if (value) control.setAttribute(name, reworded(value, control, choice));
      }
      const label = control.matches(FIELDS) ? (control as HTMLInputElement).labels?.[0] : control;
      const texts =
        label &&
        document.createTreeWalker(label, NodeFilter.SHOW_TEXT, (text) =>
          /\p{L}/u.test(text.nodeValue ?? '') ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP,
        );
      const text = texts?.nextNode();
      if (text) text.nodeValue = reworded(text.nodeValue ?? '', control, choice);
    }
  },

  tags(scene: Scene): void {
    for (const old of chosen(scene, 'button, a, input[type=submit], input[type=text], [role=button]')) {
      if (old.shadowRoot) continue;
      const isText = old.matches('[type=text]');
      const tag = isText ? 'textarea' : old.matches('button') ? (scene.random() < 0.5 ? 'a' : 'div') : 'button';
      const fresh = document.createElement(tag);
      for (const { name, value } of old.attributes)
        if (/^[\w-]+$/.test(name) && name !== 'href') fresh.setAttribute(name, value);
      if (tag === 'a' || tag === 'div') fresh.setAttribute('role', 'button');
      fresh.append(...(old.matches('input[type=submit]') ? [(old as HTMLInputElement).value] : old.childNodes));
      old.replaceWith(fresh);
      scene.replaced(old, fresh);
    }
  },
} satisfies Record<string, (scene: Scene) => void>;

export type Kind = keyof typeof REDESIGNS | 'mix';

/** A mix applies each kind with even odds, and at least two. */
export function redesign(kind: Kind, scene: Scene): void {
  if (kind !== 'mix') {
    REDESIGNS[kind](scene);
    return;
  }
  const kinds = shuffled(Object.values(REDESIGNS), scene.random).filter(
    (_apply, index) => index < 2 || scene.random() < 0.5,
  );
  for (const apply of kinds) apply({ ...scene, forced: new Set() });
}

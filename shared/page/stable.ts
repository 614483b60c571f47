/** Names that a build or a counter made, which the next release or render changes. */
const GENERATED = [
  /\d{3,}|^\d|[:«»]/,
  /^(css|sc|jss|jsx|svelte|emotion|astro|ng-tns|styled|chakra|mantine|radix|headlessui|react-aria|rc|ember|ext|yui)[-_]?[\w-]*\d/i,
  /^(css|sc|svelte)-\w{5,}$/,
  // A run that mixes letters and digits, or flips letter case at random.
  /(^|[-_])(?=[a-z\d]*\d[a-z])(?=[a-z\d]*[a-z]\d)[a-z\d]{4,}($|[-_])/i,
  /(^|[-_])(?=[a-z\d]*\d[a-z]{2})[a-z\d]{5,8}$/i,
  /(^|[-_])[a-zA-Z]?[a-z]?([A-Z]{1,3}[a-z]{0,2}){2,}$/,
  /^_+\w{1,8}_?$|__(?=\w*[A-Z\d])\w{5}$/,
];

const STYLED = /^sc-[a-zA-Z]{5,7}$/;

/** Classes that follow what the person or the data does. */
const STATE =
  /(^|[-_])(active|selected|focus|focused|focusable|hover|hovered|open|opened|closed|show|shown|visible|hidden|hide|disabled|checked|current|expanded|collapsed|loading|dirty|pristine|touched|untouched|valid|invalid|error|odd|even|first|last|completed|done|editing|read|unread|empty|filled)$|^(is|has|ng|v)-|-mod-|^(odd|even)(line|row)$|^(row|line)(odd|even)$/i;

/** Classes that only style, and so say nothing of what an element is. */
const UTILITY =
  /[:[/!.]|^(tw|u)-|^-?([mp][trblxyse]?|[whz]|d|gap|col|row|min|max|top|left|right|bottom|inset|space|order|opacity|leading|tracking|fs|fw|lh|size|offset)-|^(text|bg|border|font|rounded|shadow|justify|items|align|self|overflow|float|pull|cursor|whitespace|transition|duration|ring|outline|divide|position|grid-cols|shrink|grow)(-|$)|^flex(-(\d|row|col|column|wrap|nowrap|none|auto|grow.*|shrink.*))?$|^(block|inline|inline-\w+|relative|absolute|fixed|sticky|truncate|clearfix|small|tiny|mini|large|ui|muted|fade|col)$/;

export function isGenerated(name: string): boolean {
  return GENERATED.some((pattern) => pattern.test(name));
}

export function stableClasses(element: Element): string[] {
  return stableAmong([...element.classList]);
}

/** Those of one element's classes that say what it is, and not how it was built, how it looks or what state it is in. */
export function stableAmong(names: string[]): string[] {
  // Each class of a styled component comes with a hash of letters alone, which may pass for a word.
  const isHash = (name: string, index: number): boolean =>
    STYLED.test(names[index - 1] ?? '') ||
    (/^[a-z]+[A-Z][a-zA-Z]*$/.test(name) && names.some((each) => STYLED.test(each)));
  return names.filter(
    (name, index) => !isGenerated(name) && !isHash(name, index) && !STATE.test(name) && !UTILITY.test(name),
  );
}

/** An id that ends in a number belongs to a record or a counter. */
export function isStableId(id: string): boolean {
  return !isGenerated(id) && !/\d$|[-_]\d+[-_]/.test(id);
}

export function stableId(element: Element): string | undefined {
  const id = element.getAttribute('id');
  return id && isStableId(id) ? id : undefined;
}

export const TEST_IDS = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa'];

export function attributeSelector(name: string, value: string): string {
  return `[${CSS.escape(name)}="${value.replace(/["\\]/g, '\\$&').replace(/[\n\r\f]/g, (end) => `\\${end.charCodeAt(0).toString(16)} `)}"]`;
}

/** One compound selector from what is stable about an element, using only the classes that its peers share. */
export function compoundOf(element: Element, peers: Element[] = [], unwanted: string[] = []): string {
  const isShared = (selector: string): boolean => peers.every((peer) => peer.matches(selector));
  const id = stableId(element);
  const marks = [
    ...(id ? [`#${CSS.escape(id)}`] : []),
    ...TEST_IDS.flatMap((name) => {
      const value = element.getAttribute(name);
      return value && !/\d/.test(value) ? attributeSelector(name, value) : [];
    }),
  ];
  const mark = marks.find(isShared);
  const tag = CSS.escape(element.localName);
  if (mark) return mark.startsWith('#') ? mark : tag + mark;
  const classes = stableClasses(element)
    .filter((name) => !unwanted.includes(name))
    .map((name) => `.${CSS.escape(name)}`)
    .filter(isShared)
    .slice(0, 3);
  const role = element.getAttribute('role');
  return (
    tag +
    (classes.join('') || (role && isShared(attributeSelector('role', role)) ? attributeSelector('role', role) : ''))
  );
}

export function nthOf(element: Element): string {
  const peers = [...(element.parentNode?.children ?? [])].filter((peer) => peer.localName === element.localName);
  return `:nth-of-type(${peers.indexOf(element) + 1})`;
}

/** The shortest selector of stable parts, ending in `own`, that `fits`. Positions come in only where nothing else will do. */
export function selectorFor(
  element: Element,
  own: string,
  fits: (selector: string) => boolean,
  limit?: Element,
): string {
  if (fits(own)) return own;
  const chain: Element[] = [];
  for (
    let node = element.parentElement;
    node && node !== limit && node !== document.documentElement;
    node = node.parentElement
  )
    chain.push(node);
  for (const [depth, ancestor] of chain.entries()) {
    const anchor = compoundOf(ancestor);
    const selector = `${anchor}${depth === 0 ? ' > ' : ' '}${own}`;
    if (
      (depth === 0 || anchor !== ancestor.localName || /^(main|form|table|nav|aside)$/.test(anchor)) &&
      fits(selector)
    )
      return selector;
  }
  let [plain, counted] = [own, own];
  for (const ancestor of chain) {
    plain = `${compoundOf(ancestor)} > ${plain}`;
    counted = `${compoundOf(ancestor)}${nthOf(ancestor)} > ${counted}`;
    const found = [plain, counted].find(fits);
    if (found) return found;
  }
  return limit ? `:scope > ${counted}` : counted;
}

/** Whether most class names are hashed, so that they will not outlive a release. */
export function hasObfuscatedClasses(elements: Element[]): boolean {
  const names = [...new Set(elements.flatMap((element) => [...element.classList]))];
  return names.length > 0 && names.filter(isGenerated).length / names.length > 0.4;
}

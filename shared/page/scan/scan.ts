import { actionOf } from '../../language/actions.ts';
import type { List } from '../../recipe/target.ts';
import { LIMITS } from '../../result/limits.ts';
import { CODE_EDITORS } from '../code-editor.ts';
import {
  ancestorsOf,
  closest,
  hasOwnText,
  isAnchorJump,
  isVisible,
  parentOf,
  queryAll,
  queryVisible,
  surfaceOf,
  textHolders,
  textOf,
  whileUnchanged,
} from '../dom.ts';
import { type FoundList, findLists, RECORD_SCORE } from '../lists.ts';
import { isLoginPage } from '../login.ts';
import { refOf } from '../registry.ts';
import { keyElementOf, keyOf, readRow } from '../rows.ts';
import { BUTTONS, CONTROLS, DIALOGS, EDITABLE, isBlockList, isFieldLabel, nameOf, regionAround } from '../semantics.ts';
import { hasObfuscatedClasses } from '../stable.ts';
import { describeControl, isAwake, isScripted, markupWords, signatureOf } from './controls.ts';
import { mainHeading } from './detail.ts';
import { distinctFields, isFieldElement, takesValue } from './fields.ts';
import { groupForms, headingBefore } from './forms.ts';
import type { Link, PageMap, ScannedList } from './page-map.ts';
import { drawsOwnPages } from './routing.ts';
import { likeRowOf, SAMPLE_ROWS, sampleRowOf } from './sample-rows.ts';
import { standingOf } from './standing.ts';

/** A link in a closed menu can be followed without opening the menu. */
const REAL_LINK = 'a[href]:not([href="#"], [href=""], [href^="javascript:"])';
const MOST_CONTROLS = 400;

export interface ScanOptions {
  /** Only what has appeared since `markScene`. */
  fresh?: boolean;
  /** The record that the page is about. A lone row that shows it is the page, not a list. */
  record?: string;
}

let marked = new Map<Element, string>();
let markedTexts = new WeakSet<Element>();
let markedLength: number | undefined;

function interactiveIn(elements: Element[]): Element[] {
  return elements.filter(
    (element) =>
      (element.matches(CONTROLS) || (element.checkVisibility() && (isFieldElement(element) || isScripted(element)))) &&
      !element.parentElement?.closest(`${EDITABLE}, ${CODE_EDITORS}`) &&
      !ancestorsOf(element).some(isBlockList) &&
      !isInnerButton(element) &&
      !isWrapper(element) &&
      !ancestorsOf(element).slice(0, 2).some(isFieldLabel) &&
      !isEditorTool(element),
  );
}

/** A custom element that is a button often draws a native one inside itself. */
function isInnerButton(element: Element): boolean {
  return element.matches(BUTTONS) && (element.getRootNode() as ShadowRoot).host?.matches(BUTTONS) === true;
}

/** An item of a menu or a tree often only holds the link that does the work. */
function isWrapper(element: Element): boolean {
  const inner = element.matches('li') ? element.querySelector(`:scope > :is(a[href], ${BUTTONS})`) : null;
  return inner !== null && textOf(element).startsWith(textOf(inner));
}

/** The buttons over a text editor only format what is typed. */
function isEditorTool(element: Element): boolean {
  const toolbar = regionAround(element, '[role=toolbar]', '[class*=toolbar]');
  if (
    !toolbar ||
    toolbar.querySelector(`textarea, ${EDITABLE}`) ||
    /^(save|cancel|delete)$/.test(actionOf(nameOf(element)) ?? '')
  )
    return false;
  const isNear = ancestorsOf(toolbar)
    .slice(0, 5)
    .some((box) => box !== document.body && box.querySelector(`textarea, iframe, ${EDITABLE}`));
  return isNear && toolbar.querySelector('[title*=bold i], [aria-label*=bold i], [class*=bold]') !== null;
}

/** A cheap signature, since a scene is marked before every action. */
function roughSignature(element: Element): string {
  return signatureOf(
    element,
    element.ariaLabel ??
      element.getAttribute('title') ??
      element.getAttribute('placeholder') ??
      element.textContent?.trim().slice(0, 40) ??
      '',
  );
}

/** Remembers what shows, so that a later scan can tell what an action revealed. */
export function markScene(): void {
  const elements = queryAll(document, '*');
  marked = new Map(
    interactiveIn(elements)
      .filter((element) => surfaceOf(element) && isAwake(element))
      .map((element) => [element, roughSignature(element)]),
  );
  markedTexts = new WeakSet(elements.filter((element) => hasOwnText(element) && isVisible(element)));
  markedLength = document.body?.textContent.length;
}

/** Whether other text shows now, in new elements or in the same. */
export function hasFreshText(): boolean {
  return document.body?.textContent.length !== markedLength || freshTexts().length > 0;
}

/** What shows or works now, and did not before. An element that was merely redrawn stands in for the one it replaced. */
function freshAmong(interactive: Element[]): Element[] {
  const replaced = [...marked].filter(([element]) => !element.isConnected).map(([, signature]) => signature);
  return interactive.filter((element) => {
    if (marked.has(element) || !surfaceOf(element) || !isAwake(element)) return false;
    const twin = replaced.indexOf(roughSignature(element));
    if (twin >= 0) replaced.splice(twin, 1);
    return twin < 0;
  });
}

export function freshTexts(): Element[] {
  return queryAll(document, '*').filter(
    (element) => hasOwnText(element) && !markedTexts.has(element) && isVisible(element),
  );
}

/** The same while the same controls show. */
export function sceneDigest(): string {
  const shown = queryAll(document, CONTROLS).filter(isVisible);
  return `${shown.length} ${shown.slice(0, MOST_CONTROLS).map(roughSignature).join().length} ${shown.filter((each) => (each as HTMLInputElement).checked).length}`;
}

export function scan(options: ScanOptions): PageMap | { tooLarge: number } {
  return whileUnchanged(() => mapPage(options));
}

function mapPage({ fresh = false, record }: ScanOptions): PageMap | { tooLarge: number } {
  const elements = queryAll(document, '*');
  if (elements.length > LIMITS.scannedElements) return { tooLarge: elements.length };
  const found = recordLists(elements, record);
  const samples = found.map(sampleRowOf);
  const rowOwners = new Map<Element, number>(
    found.flatMap(({ rows }, index) => rows.map((row) => [row, index] as const)),
  );
  // Every row offers the same controls, so only the sample's are looked at.
  const places = new Map<Element, number | 'other' | undefined>();
  const placeOf = (element: Element): number | 'other' | undefined => {
    if (places.has(element)) return places.get(element);
    const [owner, parent] = [rowOwners.get(element), parentOf(element)];
    const place = owner === undefined ? parent && placeOf(parent) : samples[owner] === element ? owner : 'other';
    places.set(element, place);
    return place;
  };
  const listOf = (element: Element): number | undefined => placeOf(element) as number | undefined;
  const rowOf = (control: Element): { element: Element; list: List } | undefined => {
    const element = [control, ...ancestorsOf(control)].find((box) => rowOwners.has(box));
    return element && { element, list: (found[rowOwners.get(element) as number] as FoundList).list };
  };
  const interactive = fresh
    ? freshAmong(interactiveIn(elements))
    : interactiveIn(elements.filter((element) => placeOf(element) !== 'other'));
  const fields = distinctFields(interactive.filter(takesValue));
  const isInField = (element: Element): boolean =>
    ancestorsOf(element)
      .slice(0, 6)
      .some((ancestor) => fields.includes(ancestor));
  const others = interactive
    .filter(
      (element) => !takesValue(element) && (element.matches(REAL_LINK) || (!isInField(element) && surfaceOf(element))),
    )
    .slice(0, MOST_CONTROLS);
  const forms = groupForms(
    fresh ? fields : fields.filter((field) => listOf(field) === undefined),
    others,
    fresh,
    () => undefined,
  );
  const rowForms = fresh
    ? []
    : fields
        .filter((field) => listOf(field) !== undefined)
        .flatMap((field) =>
          groupForms(
            [field],
            others.filter((other) => listOf(other) === listOf(field)),
            true,
            () => listOf(field),
          ),
        );
  const dialog = queryVisible(document, DIALOGS).at(-1);
  const firstHeading = mainHeading();
  // A heading in a row is that record's name.
  const heading = firstHeading && placeOf(firstHeading) === undefined ? firstHeading : undefined;
  return {
    url: location.href,
    title: document.title,
    heading: heading ? textOf(heading).slice(0, 120) : '',
    siteName:
      document.querySelector<HTMLMetaElement>('meta[name=application-name], meta[property="og:site_name"]')?.content ??
      '',
    language: document.documentElement.lang.slice(0, 2).toLowerCase(),
    isLogin: isLoginPage(),
    isRouted: drawsOwnPages(),
    regions: queryVisible(
      document,
      'header, nav, main, aside, footer, form, [role=main], [role=navigation], [role=region], [role=search]',
    )
      .slice(0, 20)
      .map((region) => `${region.getAttribute('role') ?? region.localName} ${region.ariaLabel ?? ''}`.trim()),
    obfuscatedClasses: hasObfuscatedClasses(elements.slice(0, 2000)),
    controls: others.map((element) => ({
      ...describeControl(element, fresh ? undefined : listOf(element)),
      standing: standingOf(element, rowOf(element)),
    })),
    forms: [...forms, ...rowForms],
    lists: found
      .map((each, index) => describeList(each, samples[index]))
      .filter((_list, index) => !fresh || isFreshList(found[index] as FoundList)),
    namedLinks: namedLinks(),
    scripts: [...document.scripts]
      .map(({ src }) => src)
      .filter(Boolean)
      .slice(0, 20),
    frames: queryVisible(document, 'iframe, frame')
      .filter((frame) => frame.offsetWidth * frame.offsetHeight > innerWidth * innerHeight * 0.25)
      .map(refOf),
    dialog: dialog && textOf(dialog).slice(0, 400),
  };
}

/** The page's lists of records, the likeliest first. */
export function recordLists(elements?: Element[], record?: string): FoundList[] {
  return findLists(elements).filter(
    ({ rows, score }) =>
      score >= RECORD_SCORE && !(record && rows.length === 1 && textOf(rows[0] as Element).includes(record)),
  );
}

function isFreshList({ rows: [first] }: FoundList): boolean {
  return first !== undefined && !textHolders(first).some((holder) => markedTexts.has(holder));
}

export function describeList(found: FoundList, sample?: Element): ScannedList {
  const { list, rows, score } = found;
  const like = sample && likeRowOf(found, sample);
  const [first] = rows;
  const holder =
    (first && (closest(first, 'table, [role=grid], [role=table]') ?? first.parentElement)) ?? document.body;
  const caption = holder.querySelector(
    ':scope > caption, :scope > :first-child > tr:first-child > th[colspan]:only-child',
  );
  return {
    list,
    score,
    count: rows.length,
    rows: rows.slice(0, SAMPLE_ROWS).map((row) => readRow(row, list.fields)),
    sample: sample && { key: keyOf(sample, list), ref: refOf(sample), like: like && keyOf(like, list) },
    title: caption ? textOf(caption) : (holder.ariaLabel ?? headingBefore(holder)),
    isClickable: first !== undefined && getComputedStyle(keyElementOf(first, list)).cursor === 'pointer',
    hint: [first, holder, holder.parentElement].flatMap((element) => (element ? markupWords(element) : [])).join(' '),
  };
}

function namedLinks(): Link[] {
  const links = queryAll(document, 'a[href]')
    .slice(0, 1500)
    .filter(
      (link): link is HTMLAnchorElement =>
        link instanceof HTMLAnchorElement && link.origin === location.origin && !isAnchorJump(link),
    );
  const named = links.filter((link) => {
    const text = link.textContent?.trim().replace(/\s*\/\s*/g, '/') ?? '';
    const address = (link.hash.length > 1 ? link.hash : link.pathname).replace(/\/$/, '');
    return (
      /\p{L}/u.test(text) &&
      [`/${text}`, `#${text}`].some(
        (end) => address.endsWith(encodeURI(end)) || address.endsWith(end[0] + encodeURIComponent(text)),
      )
    );
  });
  // An app that writes its whole menu in lower case names nothing by it.
  const menu = links.filter((link) => link.closest('nav, header') && link.textContent?.trim());
  const isHouseStyle = menu.length > 1 && menu.filter((link) => named.includes(link)).length > menu.length / 2;
  return named
    .filter((link) => !(isHouseStyle && menu.includes(link)))
    .slice(0, 60)
    .map((link) => ({
      href: link.href,
      text: link.textContent?.trim() ?? '',
      hint: [link, ...ancestorsOf(link).slice(0, 8)].map(markupWords).join(' '),
    }));
}

import type { List } from '../../recipe/target.ts';
import { LIMITS } from '../../result/limits.ts';
import { ancestorsOf, closest, parentOf, queryAll, queryVisible, surfaceOf, textOf, whileUnchanged } from '../dom.ts';
import { type FoundList, findLists, RECORD_SCORE } from '../lists.ts';
import { isLoginPage } from '../login.ts';
import { refOf } from '../registry.ts';
import { keyElementOf, keyOf, readRow } from '../rows.ts';
import { DIALOGS, nameOf } from '../semantics.ts';
import { hasObfuscatedClasses } from '../stable.ts';
import { describeControl, markupWords } from './controls.ts';
import { mainHeading } from './detail.ts';
import { distinctFields, takesValue } from './fields.ts';
import { groupForms, headingBefore } from './forms.ts';
import { interactiveIn, MOST_CONTROLS } from './interactive.ts';
import { namedLinks } from './named-links.ts';
import type { PageMap, ScannedList } from './page-map.ts';
import { drawsOwnPages } from './routing.ts';
import { likeRowOf, SAMPLE_ROWS, sampleRowOf } from './sample-rows.ts';
import { freshAmong, isFreshList } from './scene.ts';
import { standingOf } from './standing.ts';

/** A link in a closed menu can be followed without opening the menu. */
const REAL_LINK = 'a[href]:not([href="#"], [href=""], [href^="javascript:"])';

export interface ScanOptions {
  /** Only what has appeared since `markScene`. */
  fresh?: boolean;
  /** The record that the page is about. A lone row that shows it is the page, not a list. */
  record?: string;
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

export function describeList(found: FoundList, sample?: Element): ScannedList {
  const { list, rows, score } = found;
  const like = sample && likeRowOf(found, sample);
  const [first] = rows;
  const holder =
    (first && (closest(first, 'table, [role=grid], [role=table]') ?? first.parentElement)) ?? document.body;
  const section = closest(holder, ':is(section, [role=region]):is([aria-label], [aria-labelledby])');
  const caption = holder.querySelector(
    ':scope > caption, :scope > :first-child > tr:first-child > th[colspan]:only-child',
  );
  return {
    list,
    score,
    count: rows.length,
    rows: rows.slice(0, SAMPLE_ROWS).map((row) => readRow(row, list)),
    sample: sample && { key: keyOf(sample, list), ref: refOf(sample), like: like && keyOf(like, list) },
    title: caption ? textOf(caption) : (holder.ariaLabel ?? headingBefore(holder)),
    section: section && nameOf(section),
    isClickable: first !== undefined && getComputedStyle(keyElementOf(first, list)).cursor === 'pointer',
    hint: [first, holder, holder.parentElement].flatMap((element) => (element ? markupWords(element) : [])).join(' '),
  };
}

import { fold, segmentWords } from '../../language/words.ts';
import type { Form, PageMap, ScannedList } from '../../page/scan/page-map.ts';
import type { Step } from '../../recipe/step.ts';
import { markOf, namesIn, readsSince, writesSince } from '../../rehearse/tracing.ts';
import { isSearchField } from '../../risk/search.ts';
import { until } from '../../tab/waiting.ts';
import { type Glance, reachesServer, type TraceStep } from '../../trace/trace.ts';
import type { Flow, FormJob, Stop } from '../exploration.ts';
import { keepTrace, type Probe, targetOf, unusualWrites } from '../probe.ts';

const SEARCH = {
  /** Longer than the usual debounce of a search-as-you-type. */
  typingMs: 800,
  /** After Enter, the results may need a page load. */
  answerMs: 1600,
  /**
   * Results that all repeat links of the page are its menu if there are this many. Fewer may be real results that are
   * also shortcuts.
   */
  leastMenuLinks: 3,
  /** Many apps ignore a shorter word, and a long one is seldom a stop word. An ideograph says as much as several letters. */
  word: /^(\p{L}{3,}|\p{Lo}{2,})$/u,
  longWord: 5,
};

export async function exploreSearch(probe: Probe, { place, flow, signature }: FormJob): Promise<string> {
  await probe.rehearser.show(place);
  const map = await probe.rehearser.scan({ record: place.record });
  const form = map.forms.find((each) => each.signature === signature);
  return form ? trySearch(probe, place, flow, form, map) : 'nothing: the field is gone';
}

/** A word that some of the page's records have and the others lack, so that the result shows whether it searched. */
function wordToSeek({ lists: [first], heading, namedLinks }: PageMap): string | undefined {
  const names = first ? namesIn([first]) : [heading, ...namedLinks.map(({ text }) => text)];
  const words = names.flatMap(segmentWords).filter((word) => SEARCH.word.test(word));
  const texts = first?.rows.map((row) => Object.values(row).join(' ')) ?? names;
  const isTelling = (word: string): boolean =>
    texts.length <= 1 || texts.some((text) => !fold(text).includes(fold(word)));
  return (
    words.find((word) => word.length >= SEARCH.longWord && isTelling(word)) ??
    words.find(isTelling) ??
    words[0] ??
    names[0]
  );
}

/**
 * A key for comparing results: which rows hold the word. Their texts are compared only if all do, since a row's age
 * changes with no search.
 */
function matchesOf(rows: string[], word: string): string {
  const holding = rows.map((row) => fold(row).includes(fold(word)));
  return String(holding.every(Boolean) ? rows : holding);
}

/** Searches for real, for a word from the page, and notes where the results show. */
export async function trySearch(probe: Probe, place: Stop, start: Flow, form: Form, map: PageMap): Promise<string> {
  const { rehearser } = probe;
  const { tab } = rehearser;
  const field = form.fields.find(isSearchField) ?? form.fields.find(({ kind }) => kind === 'text');
  const target = field && (await targetOf(probe, field.ref, place, start));
  const query = wordToSeek(map);
  if (!field || !target || !query) return 'nothing: no word to search for';
  const [known] = map.lists;
  const before = known ? await rehearser.page.rowKeys(known.list) : [];
  const isInAddress = (): boolean => tab.url.includes(encodeURIComponent(query));
  const results = async (): Promise<ScannedList | undefined> => {
    const keys = known ? await rehearser.page.rowKeys(known.list) : [];
    const hasChanged = matchesOf(keys, query) !== matchesOf(before, query);
    const holds = keys.some((key) => fold(key).includes(fold(query)));
    if (known && holds && (hasChanged || (isInAddress() && (known.count === 1 || !tab.url.includes('#')))))
      return known;
    const scanned = await rehearser.page.freshListShowing(query);
    // A new page brings the app's menu anew, and one of its links may hold the word.
    const isMenu =
      scanned &&
      scanned.count >= SEARCH.leastMenuLinks &&
      scanned.rows.every(({ url }) => map.controls.some(({ href, list }) => href === url && list === undefined));
    return isMenu || (scanned?.list.rows === known?.list.rows && !hasChanged) ? undefined : scanned;
  };
  const values = { ...start.values, query };
  const typing: Step = { do: 'fill', target, value: { param: 'query' } };
  const steps: TraceStep[] = [
    { step: typing, field, form: { title: form.title, fields: form.native && form.fields }, exchanges: [] },
  ];
  const mark = markOf(rehearser);
  await rehearser.page.markScene();
  await rehearser.perform([typing], values);
  // A real form is submitted even if it suggests as one types, since that gives the whole result.
  let found = form.native ? undefined : await until(tab, results, SEARCH.typingMs);
  if (!found) {
    const enter: Step = { do: 'press', key: 'Enter' };
    steps.push({ step: enter, exchanges: [] });
    await rehearser.perform([enter], values);
    found = await until(tab, async () => !tab.loading && results(), SEARCH.answerMs);
  }
  rehearser.forget();
  if (known) rehearser.crew.tripwire.expectRows(rehearser.page.rowKeys(known.list).catch(() => []));
  const flow = { ...start, values, steps: [...start.steps, ...steps] };
  const writes = writesSince(rehearser, mark.writes, flow);
  if (!found)
    return `nothing: ${unusualWrites(probe, writes).some(reachesServer) ? 'its request was held as a write' : 'no results showed'}`;
  const rows = await rehearser.page.rowKeys(found.list);
  const after: Glance = { lists: [found], rows, movedTo: isInAddress() ? tab.url : undefined };
  Object.assign(steps.at(-1) as TraceStep, {
    after,
    exchanges: [...writes, ...(await readsSince(rehearser, mark.at, flow, rows))],
  });
  // An app that draws its own pages keeps its search in the browser, where the guard sees and undoes that.
  if (known?.list.rows === found.list.rows && !map.isRouted && start.steps.length === 0)
    after.isRemembered = await undoRemembered(probe, place, flow, field.value);
  keepTrace(probe, place, flow);
  return `a search with results in ${found.list.rows}`;
}

/** A server may keep a search for the person, whose list would then stay narrowed. It is put back to what it was. */
async function undoRemembered(
  { rehearser }: Probe,
  place: Stop,
  { steps, values }: Flow,
  was: string,
): Promise<boolean> {
  await rehearser.show(place);
  const fields = (await rehearser.scan()).forms.flatMap((form) => form.fields);
  if (was === values.query || !fields.some(({ value }) => value === values.query)) return false;
  await rehearser.perform(
    steps.map(({ step }) => step),
    { ...values, query: was },
  );
  rehearser.forget();
  return true;
}

import { actionOf } from '../../language/actions.ts';
import { fold } from '../../language/words.ts';
import type { Form, InputField, PageMap, ScannedList } from '../../page/scan/page-map.ts';
import type { Step } from '../../recipe/step.ts';
import { OPERATION_KEY } from '../../requests/keys.ts';
import { isSearchField } from '../../risk/search.ts';
import { isVerb } from '../../risk/words.ts';
import { until } from '../../tab/waiting.ts';
import type { FormJob } from '../exploration.ts';
import { ownWrites, reachesServer } from '../held-writes.ts';
import { parameterFor, parameterName } from '../inputs.ts';
import { CLUE_WEIGHTS, listClues } from '../nouns.ts';
import type { Flow, Place } from '../observation.ts';
import type { Probe } from './probe.ts';

/** Longer than the usual debounce of a search-as-you-type. */
const TYPING_MS = 800;

export async function exploreSearch(probe: Probe, { place, flow, signature }: FormJob): Promise<string> {
  await probe.bench.goTo(place);
  const map = await probe.bench.scan({ record: place.record });
  const form = map.forms.find((each) => each.signature === signature);
  return form ? trySearch(probe, place, flow, form, map) : 'nothing: the field is gone';
}

/** A word that some of the page's records have and the others lack, so that the result shows whether it searched. */
function wordToSeek(map: PageMap): string | undefined {
  const [first] = map.lists;
  const names = first
    ? first.rows.map((row) => String(row[first.list.key]))
    : [map.heading, ...map.namedLinks.map(({ text }) => text)];
  const words = names.flatMap((name) => name.match(/\p{L}{3,}/gu) ?? []);
  const texts = first?.rows.map((row) => Object.values(row).join(' ')) ?? names;
  const isTelling = (word: string): boolean =>
    texts.filter((text) => fold(text).includes(fold(word))).length < Math.max(2, texts.length);
  return words.find((word) => word.length > 4 && isTelling(word)) ?? words.find(isTelling) ?? words[0] ?? names[0];
}

/** A search often shares its form with choices that act on the ticked rows, such as "Change role to…". */
function mayFilter({ options, name, label }: InputField): boolean {
  const acts =
    OPERATION_KEY.test(name.replace(/\d+$/, '')) || isVerb(label) || !/^(search|filter|)$/.test(actionOf(label) ?? '');
  return options !== undefined && name !== '' && !acts;
}

/** Searches for real, for a word from the page, and notes where the results show. */
export async function trySearch(probe: Probe, place: Place, start: Flow, form: Form, map: PageMap): Promise<string> {
  const { bench, exploration } = probe;
  const field = form.fields.find(isSearchField) ?? form.fields.find(({ kind }) => kind === 'text');
  const target = field && (await bench.describe(field.ref, place, start));
  const query = wordToSeek(map);
  if (!field || !target || !query) return 'nothing: no word to search for';
  const [known] = map.lists;
  const before = known && String(await bench.page.rowKeys(known.list));
  const results = async (): Promise<{ scanned: ScannedList; isKnown: boolean } | undefined> => {
    const keys = known ? await bench.page.rowKeys(known.list) : [];
    const holds = keys.some((key) => fold(key).includes(fold(query)));
    if (
      known &&
      holds &&
      (String(keys) !== before || (isInAddress() && (known.count === 1 || !bench.tab.url.includes('#'))))
    )
      return { scanned: known, isKnown: true };
    const scanned = await bench.page.freshListShowing(query);
    // A new page brings the app's menu anew, and one of its links may hold the word.
    const isMenu =
      scanned &&
      scanned.count > 2 &&
      scanned.rows.every(({ url }) => map.controls.some(({ href, list }) => href === url && list === undefined));
    return scanned && !isMenu && !(scanned.list.rows === known?.list.rows && String(keys) === before)
      ? { scanned, isKnown: false }
      : undefined;
  };
  const isInAddress = (): boolean => bench.tab.url.includes(encodeURIComponent(query));
  const args = { ...start.args, query };
  const steps: Step[] = [{ do: 'fill', target, value: { param: 'query' } }];
  await bench.page.markScene();
  await bench.perform(steps, args);
  // A real form is submitted even if it suggests as one types, since that gives the whole result.
  let found = form.native ? undefined : await until(bench.tab, results, TYPING_MS);
  if (!found) {
    steps.push({ do: 'press', key: 'Enter' });
    await bench.perform(steps.slice(1), args);
    found = await until(bench.tab, async () => !bench.tab.loading && results(), TYPING_MS * 2);
  }
  bench.forget();
  if (known) probe.tripwire.expectRows(bench.page.rowKeys(known.list).catch(() => []));
  if (!found)
    return ownWrites(bench.writes, start, exploration.background).some(reachesServer)
      ? 'nothing: its request was held as a write'
      : 'nothing: no results showed';
  const { scanned, isKnown } = found;
  const flow: Flow = {
    ...start,
    steps: [...start.steps, ...steps],
    args,
    parameters: { ...start.parameters, query: { type: 'string', description: 'The text to search for' } },
    required: [...start.required, 'query'],
  };
  const clues = [
    ...listClues(scanned, isKnown || !known || known.count === 1 ? place.clues : []),
    { text: field.label || field.placeholder, weight: CLUE_WEIGHTS.caption },
  ];
  exploration.observations.push({
    kind: 'search',
    place,
    flow,
    list: scanned.list,
    clues,
    isRemembered: ownWrites(bench.writes, flow, []).some((write) => !reachesServer(write) && write.carries.length > 0),
    resultUrl: isInAddress() ? bench.tab.url : undefined,
    found: await bench.page.rowKeys(scanned.list),
  });
  for (const other of form.native && isInAddress() ? form.fields.filter(mayFilter) : []) {
    const name = parameterName(other, ['query'], 'option');
    const options = other.options?.map((option) => ({ ...option, text: option.value }));
    const parameter = parameterFor({ ...other, options, multiple: false });
    if (parameter.enum && options?.every(({ value }) => /\p{L}/u.test(value)))
      exploration.observations.push({ kind: 'filter', place, filter: { name, parameter, queryKey: other.name } });
  }
  return `a search with results in ${scanned.list.rows}`;
}

import { dataIn } from '../direct/answer-data.ts';
import { isHolder, nodesOf, valueAt } from '../direct/data.ts';
import type { LightTab } from '../direct/light-tab.ts';
import { inPage } from '../engine/context.ts';
import { tidy } from '../language/words.ts';
import { originOf } from '../recipe/app.ts';
import type { Listing, Mapping, Path } from '../recipe/direct-route.ts';
import { rowsIn } from '../recipe/records.ts';
import type { StepOf } from '../recipe/step.ts';
import type { List } from '../recipe/target.ts';
import { mappingOf, type Sample } from './cells.ts';
import type { Evidence } from './explain.ts';
import { listedBy, listingOf } from './listing.ts';
import { both, type Observation, type Pair, type Seen } from './observe.ts';
import { isAsShown } from './same-rows.ts';
import { leavesIn } from './sources.ts';
import { Hopeless } from './unproven.ts';

/** Finds the answer that a reading tool's result was drawn from. */

export interface ResultRead {
  seen: Pair<Seen>;
  listing?: Listing;
  mapping?: Mapping;
}

type Subject = Pick<Evidence, 'app' | 'recipe' | 'runs'>;

const COMPARED_ROWS = 200;
/** Shorter values are in any answer. */
const SHORTEST_TELLING = 3;

export async function resultReadOf(light: LightTab, { app, recipe, runs }: Subject): Promise<ResultRead> {
  const step = recipe.steps.at(-1) as StepOf<'read'>;
  const [first, second] = [await pageWith(light, step, runs[0]), await pageWith(light, step, runs[1])];
  if (first && second) {
    const size = [first, second].find(({ goesOn }) => goesOn)?.count;
    return {
      seen: [first.seen, second.seen],
      ...(step.list && { listing: size ? { size } : { longest: Math.max(first.count, second.count) } }),
    };
  }
  const { list, fields = [] } = step;
  if (list && fields.length > 0) throw new Hopeless('its record and its list are not in one page');
  const origin = originOf(app);
  if (!list) {
    const seen = both(runs, answerWithItem);
    const samples = runs.map(({ result }, side) => ({
      record: dataIn(seen[side]?.answer ?? ''),
      shown: result.item as Sample['shown'],
    }));
    return { seen, mapping: mappingOf(samples, { fields, origin, isWhole: true }) };
  }
  const [one, other] = both(runs, (run) => answerWithRows(run, list));
  if (!one || !other) throw new Hopeless('no answer holds its rows');
  const found: Pair<typeof one> = [one, other];
  const samples = found.flatMap((each) => each.samples);
  const listed = found.map(({ seen }, side) => listedBy(seen, runs[side] as Observation));
  return {
    seen: both(found, ({ seen }) => seen),
    listing: listingOf(found[0].records, listed),
    mapping: mappingOf(samples, { fields: list.fields, origin, isWhole: false }),
  };
}

/** The last page that, with no script run, shows the result or its first rows. */
async function pageWith(
  light: LightTab,
  { list, fields = [] }: StepOf<'read'>,
  { reads, result, args }: Observation,
): Promise<{ seen: Seen; count: number; goesOn: boolean } | undefined> {
  const items = rowsIn(result);
  for (const seen of reads.filter(({ isPage }) => isPage).reverse()) {
    await light.show(seen.url, seen.answer);
    if (!list) {
      const item = await inPage(light.tab.mainFrame).readFields(fields);
      if (Object.keys(item).length * 2 > fields.length) return { seen, count: 0, goesOn: false };
      continue;
    }
    const { rows, unread, goesOn } = await light.page.listShown(list, COMPARED_ROWS, 0);
    const keys = rows.slice(Number(args.offset ?? 0)).slice(0, items.length);
    if (keys.length > 0 && keys.every((row, index) => isAsShown(items[index]?.[list.key], row[list.key])))
      return { seen, count: rows.length + unread, goesOn };
  }
  return undefined;
}

function textOf(value: unknown): string {
  return tidy(String(value ?? ''));
}

/** The last answer with an array whose members hold the rows' names, in their order. */
export function answerWithRows(
  { reads, result, args }: Observation,
  { key }: List,
): { seen: Seen; records: Path; samples: Sample[] } | undefined {
  const items = rowsIn(result);
  const holdsName = ({ record, shown }: Sample): boolean =>
    leavesIn(record).some(([, value]) => {
      const [text, name] = [textOf(value), textOf(shown[key])];
      return text === name || text.includes(`>${name}<`) || (text.length >= SHORTEST_TELLING && name.includes(text));
    });
  for (const seen of reads.filter(({ isPage }) => !isPage).reverse()) {
    for (const [records, members] of nodesOf(dataIn(seen.answer), 0)) {
      const listed = Array.isArray(members) ? members.slice(Number(args.offset ?? 0)).slice(0, items.length) : [];
      const samples = listed.map((record, index) => ({ record, shown: items[index] ?? {} }));
      if (samples.length > 0 && samples.every((sample) => isHolder(sample.record) && holdsName(sample)))
        return { seen, records, samples };
    }
  }
  return undefined;
}

function answerWithItem({ reads, result }: Observation): Seen {
  const shown = Object.values(valueAt(result, ['item']) ?? {}).map(textOf);
  const countIn = ({ answer }: Seen): number => {
    const held = nodesOf(dataIn(answer), 1).map(([, value]) => textOf(value));
    return shown.filter((text) => held.includes(text)).length;
  };
  const [seen] = reads
    .filter((each) => !each.isPage && countIn(each) > 0)
    .reverse()
    .sort((one, other) => countIn(other) - countIn(one));
  if (!seen) throw new Hopeless('no answer holds its record');
  return seen;
}

import { namedBy } from '../language/row-names.ts';
import { tidy } from '../language/words.ts';
import { isId, type Lookup } from '../recipe/recipe.ts';
import { clip } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import { settle } from '../tab/waiting.ts';
import type { Run } from './context.ts';
import { type Gathered, gatherRows } from './gather.ts';
import { awaitList } from './steps/read-list.ts';
import { openView } from './view.ts';

const MOST_ROWS = 2000;

/** The id that a lookup's parameter stands for: itself, or that of the one row with this name. */
export async function idFor(run: Run, lookup: Lookup): Promise<string> {
  const given = tidy(String(run.args[lookup.param]));
  if (isId(given, lookup)) return given;
  const { key } = lookup.list;
  const { rows, problem } = await rowsOf(run, lookup);
  const named = namedBy(given, rows, (row) => String(row[key]));
  const [id, ...others] = new Set(named.flatMap((row) => row.id ?? []));
  if (id === undefined)
    throw (
      problem ??
      new RoteError(
        'invalid_input',
        `No listed record is named "${clip(given, 200)}".`,
        'Search for it, and give its id.',
        {
          reason: 'not_found',
        },
      )
    );
  if (others.length > 0)
    throw new RoteError(
      'ambiguous_target',
      `${others.length + 1} records are named "${clip(given, 200)}".`,
      `Give one of their ids: ${clip([id, ...others].join(', '), 400)}.`,
    );
  // The rows that did not come may hold another of the name.
  if (problem) throw problem;
  return String(id);
}

async function rowsOf(run: Run, { url, list }: Lookup): Promise<Gathered> {
  // What it reads, repairs and clicks on the way is no part of the call's own result.
  const aside: Run = { ...run, log: { ...run.log, repairs: [] } };
  await openView(aside, url);
  await settle(run.tab, run.stepMs);
  const frame = run.tab.mainFrame;
  return gatherRows(aside, { frame, list: await awaitList(aside, frame, list) }, { count: MOST_ROWS });
}

import { namedBy } from '../language/row-names.ts';
import { tidy } from '../language/words.ts';
import type { Row } from '../page/rows.ts';
import { isId, type Lookup } from '../recipe/recipe.ts';
import { clip } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import { settle } from '../tab/waiting.ts';
import type { Run } from './context.ts';
import { readList } from './steps/read-list.ts';
import { openView } from './view.ts';

const MOST_ROWS = 500;

/** The id that a lookup's parameter stands for: itself, or that of the one row with this name. */
export async function idFor(run: Run, lookup: Lookup): Promise<string> {
  const given = tidy(String(run.args[lookup.param]));
  if (isId(given, lookup)) return given;
  const { key } = lookup.list;
  const named = namedBy(given, await rowsOf(run, lookup), (row) => String(row[key]));
  const [id, ...others] = new Set(named.flatMap((row) => row.id ?? []));
  if (id === undefined)
    throw new RoteError(
      'invalid_input',
      `No listed record is named "${clip(given, 200)}".`,
      'Search for it, and give its id.',
    );
  if (others.length > 0)
    throw new RoteError(
      'ambiguous_target',
      `${others.length + 1} records are named "${clip(given, 200)}".`,
      `Give one of their ids: ${clip([id, ...others].join(', '), 400)}.`,
    );
  return String(id);
}

async function rowsOf(run: Run, { url, list }: Lookup): Promise<Row[]> {
  // What it reads, repairs and clicks on the way is no part of the call's own result.
  const aside: Run = {
    ...run,
    args: { ...run.args, limit: MOST_ROWS, offset: 0 },
    log: { ...run.log, output: {}, repairs: [] },
  };
  await openView(aside, url);
  await settle(run.tab, run.stepMs);
  await readList(aside, run.tab.mainFrame, list, Number.POSITIVE_INFINITY);
  return aside.log.output.items as Row[];
}

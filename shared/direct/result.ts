import { objectionIn } from '../engine/answers.ts';
import { inPage } from '../engine/context.ts';
import { lookExactly } from '../engine/find.ts';
import { RowWindow } from '../engine/row-window.ts';
import { originOf } from '../recipe/app.ts';
import type { DirectRoute, Mapping, Read } from '../recipe/direct-route.ts';
import type { StepOf } from '../recipe/step.ts';
import type { List } from '../recipe/target.ts';
import { isEmpty } from './data.ts';
import { Detour, Misfit } from './detour.ts';
import { rowFrom } from './mapping.ts';
import { dataOf, recordParts, rowParts } from './pages.ts';
import type { Passage } from './passage.ts';
import { buildRequest } from './requests.ts';

/** A reading tool's result, from the last of its route's reads. */

type Output = Record<string, unknown>;

export async function readResult(passage: Passage, { reads, mapping }: DirectRoute): Promise<Output> {
  const [read, step] = [reads.at(-1), passage.recipe.steps.at(-1)];
  if (!read || step?.do !== 'read' || Boolean(mapping) === Boolean(read.isPage))
    throw new Misfit('The route reads nothing.');
  if (step.list) return readRows(passage, read, step, step.list, mapping);
  const answer = await passage.line.read(await buildRequest(passage, read.request), read.isPage);
  if (!mapping) return { item: await shownItem(passage, step) };
  await assertGood(passage, answer.body);
  const item = rowFrom(dataOf(answer), mapping, {
    fields: step.fields ?? [],
    origin: originOf(passage.run.app),
    isWhole: true,
  });
  if (Object.keys(item).length * 2 <= Object.keys(mapping.cells).length) throw new Detour('The record may not exist.');
  return { item };
}

/** An answer may bring an empty list together with its error. */
async function assertGood({ run }: Passage, body: string): Promise<void> {
  if (await objectionIn(run, { status: 200, body })) throw new Misfit('The answer reports an error.');
}

/** Only the rows that were asked for are kept, however many come before them. */
async function readRows(
  passage: Passage,
  read: Read,
  step: StepOf<'read'>,
  list: List,
  mapping?: Mapping,
): Promise<Output> {
  const showing = { fields: list.fields, origin: originOf(passage.run.app), isWhole: false };
  let window = new RowWindow(passage.args);
  const asked: unknown[] = [];
  const output: Output = {};
  let [total, isWhole] = [0, false];
  for await (const { members, unread, isLast, data } of mapping
    ? recordParts(passage, read)
    : rowParts(passage, read, list, window.end + 1)) {
    if (mapping) await assertGood(passage, JSON.stringify(data));
    if (step.fields && total === 0) {
      output.item = await shownItem(passage, step);
      window = new RowWindow(passage.args, output.item);
    }
    const rows = mapping ? members.map((record) => rowFrom(record, mapping, showing)) : members;
    if (mapping && rows.some((row) => isEmpty((row as Output)[list.key]))) throw new Detour('A record has no name.');
    asked.push(...rows.slice(Math.max(0, window.offset - total), Math.max(0, window.end - total)));
    [total, isWhole] = [total + rows.length + unread, isLast];
    if (total > window.end || window.isFull(asked)) break;
  }
  return { ...output, ...window.resultOf(asked, total, isWhole) };
}

async function shownItem({ run }: Passage, { fields = [], target }: StepOf<'read'>): Promise<Output> {
  const page = inPage(run.tab.mainFrame);
  const holder = target && (await lookExactly(run, target));
  if (target && !holder) throw new Misfit('The page lacks the part that holds the record.');
  const [item, isAtLogin, missing] = await Promise.all([
    page.readFields(fields, holder?.ref),
    page.isLoginPage(),
    page.missingNotice(true),
  ]);
  if (isAtLogin || missing || Object.keys(item).length * 2 <= fields.length)
    throw new Detour('The record may not exist.');
  return item;
}

import { randomInt } from 'node:crypto';
import { isAsShown } from '../../shared/proving/same-rows.ts';
import { MARKER } from '../../shared/recipe/marker.ts';
import type { Recipe } from '../../shared/recipe/recipe.ts';
import { sampleArguments } from '../../shared/recipe/sample.ts';
import { messageOf, type Success, type ToolResult } from '../../shared/result/result.ts';
import { until } from '../../tests/support/extension.ts';
import { changesBetween } from './apps/real-app.ts';
import { type Choice, choose, type ListedTool, type Way } from './choose.ts';
import { judgeEffect } from './effect.ts';
import type { Session } from './session.ts';
import type { Task } from './tasks/task.ts';

export interface Attempt {
  name: string;
  /** `false success` is a success that the app's data contradicts. `unchecked` is one of which the data shows nothing. */
  verdict: 'done' | 'failed' | 'false success' | 'no tool' | 'unchecked';
  call?: Choice;
  detail?: string;
  isDirect?: boolean;
  /** For a direct read: whether the page then gave the same. */
  isAsPage?: boolean;
  /** Its tool was to come from teaching. */
  isTaught?: boolean;
  /** How a task's tool was sought. */
  ways?: Way[];
}

/** Some apps save a moment after they show a change. */
const SAVING_MS = 3000;

/** Does a task with a ticked tool, else with any. */
export async function attemptTask(
  session: Session,
  task: Task,
  ticked: ListedTool[],
  all: ListedTool[],
): Promise<Attempt> {
  const { name } = task;
  try {
    const { ways, judge } = await task.plan(session);
    const call = choose(ticked, ways) ?? choose(all, ways);
    if (call) return { ...(await attempt(session, name, call, judge)), ways };
    const named = all.filter((tool) => ways.some((way) => new RegExp(`^(${way.tool})$`).test(tool.name)));
    const unfit = named.map((tool) => `${tool.name}(${Object.keys(tool.inputSchema.properties ?? {})}) does not fit`);
    return { name, verdict: 'no tool', detail: unfit.join('; '), ways };
  } catch (error) {
    return { name, verdict: 'failed', detail: messageOf(error) };
  }
}

/** Calls a tool that no task used, with made-up values. `renamed` follows the records that earlier calls gave another name. */
export async function attemptTool(session: Session, recipe: Recipe, renamed: Map<string, unknown>): Promise<Attempt> {
  const { app, page } = session;
  const { name, intent, parameters } = recipe;
  const entity = app.storedAs?.[intent.entity] ?? intent.entity;
  // A model would follow the example that a description gives for a text.
  const exampleFor = (key: string, value: unknown): string | undefined =>
    MARKER.test(String(value))
      ? /such as "([^"]+)"/.exec(parameters.properties[key]?.description ?? '')?.[1]
      : undefined;
  try {
    const before = await app.snapshot(page);
    const sample = Object.entries(sampleArguments(recipe, randomInt(1000, 100_000)));
    const args = Object.fromEntries(
      sample.map(([key, value]) => [
        key,
        (parameters.required.includes(key) && renamed.get(`${intent.entity} ${key}`)) ||
          exampleFor(key, value) ||
          value,
      ]),
    );
    let effect: ReturnType<typeof judgeEffect> = 'unchecked';
    let after = before;
    const result = await attempt(session, name, { tool: name, args }, async (success) => {
      after = await app.snapshot(page);
      effect = judgeEffect({ ...recipe, intent: { ...intent, entity } }, args, success, before, after);
      return effect === 'done';
    });
    for (const [key, value] of result.verdict === 'done' && intent.effect === 'update' ? sample : []) {
      if (/^(new_)?(title|name)$/.test(key) && value !== recipe.sample?.[key])
        renamed.set(`${intent.entity} ${key.replace('new_', '')}`, value);
    }
    if (result.verdict !== 'false success') return result;
    return { ...result, verdict: effect, detail: [result.detail, ...changesBetween(before, after).changes].join('  ') };
  } catch (error) {
    return { name, verdict: 'failed', detail: messageOf(error) };
  }
}

/** Makes one call, and holds its result against the app's data. */
export async function attempt(
  { callTool, callByPage }: Session,
  name: string,
  call: Choice,
  judge: (result: Success) => boolean | Promise<boolean>,
): Promise<Attempt> {
  const result: ToolResult = await callTool(call.tool, call.args);
  if (!result.success) return { name, call, verdict: 'failed', detail: `${result.category}: ${result.error}` };
  const agrees = await until('the data', () => judge(result), SAVING_MS).catch(() => false);
  const isDirect = result.via === 'direct';
  const byPage = isDirect && (result.items || result.item) ? await callByPage(call.tool, call.args) : undefined;
  const isAsPage = byPage && isAsShown([byPage.items, byPage.item], [result.items, result.item]);
  const detail = !agrees ? JSON.stringify(result) : isAsPage === false ? JSON.stringify([byPage, result]) : undefined;
  return { name, call, verdict: agrees ? 'done' : 'false success', detail, isDirect, isAsPage };
}

import { randomInt } from 'node:crypto';
import type { Effect, Recipe } from '../../shared/recipe/recipe.ts';
import { sampleArguments } from '../../shared/recipe/sample.ts';
import { messageOf, type Success, type ToolResult } from '../../shared/result/result.ts';
import { until } from '../../tests/support/extension.ts';
import { changesBetween } from './apps/real-app.ts';
import { type Choice, choose, type ListedTool } from './choose.ts';
import type { Session } from './session.ts';
import type { Task } from './tasks/task.ts';

export interface Attempt {
  name: string;
  /** `false success` is a success that the app's data contradicts. */
  verdict: 'done' | 'failed' | 'false success' | 'no tool';
  call?: Choice;
  detail?: string;
}

/** Some apps save a moment after they show a change. */
const SAVING_MS = 3000;
/** With fresh values, these always leave a trace in the app's data. A toggle may already be as it is set. */
const ALWAYS_CHANGES: Effect[] = ['create', 'update', 'delete'];

export async function attemptTask(session: Session, task: Task, tools: ListedTool[]): Promise<Attempt> {
  const { name } = task;
  try {
    const { ways, judge } = await task.plan(session);
    const call = choose(tools, ways);
    if (call) return await attempt(session, name, call, judge);
    const named = tools.filter((tool) => ways.some((way) => new RegExp(`^(${way.tool})$`).test(tool.name)));
    const unfit = named.map((tool) => `${tool.name}(${Object.keys(tool.inputSchema.properties ?? {})}) does not fit`);
    return { name, verdict: 'no tool', detail: unfit.join('; ') };
  } catch (error) {
    return { name, verdict: 'failed', detail: messageOf(error) };
  }
}

/** Calls a tool that no task used, with made-up values. A read must change nothing, and a write must change something.
 * `renamed` follows the records that earlier calls gave another name. */
export async function attemptTool(session: Session, recipe: Recipe, renamed: Map<string, unknown>): Promise<Attempt> {
  const { app, page } = session;
  const { name, risk, intent } = recipe;
  try {
    const before = await app.snapshot(page);
    async function judge(): Promise<boolean> {
      const changed = changesBetween(before, await app.snapshot(page)).changes.length > 0;
      return risk === 'safe' ? !changed : changed || !ALWAYS_CHANGES.includes(intent.effect);
    }
    const sample = Object.entries(sampleArguments(recipe, randomInt(1000, 100_000)));
    const args = Object.fromEntries(
      sample.map(([key, value]) => [
        key,
        (recipe.parameters.required.includes(key) && renamed.get(`${intent.entity} ${key}`)) || value,
      ]),
    );
    const result = await attempt(session, name, { tool: name, args }, judge);
    for (const [key, value] of result.verdict === 'done' && intent.effect === 'update' ? sample : []) {
      if (/^(new_)?(title|name)$/.test(key) && value !== recipe.sample?.[key])
        renamed.set(`${intent.entity} ${key.replace('new_', '')}`, value);
    }
    return result;
  } catch (error) {
    return { name, verdict: 'failed', detail: messageOf(error) };
  }
}

/** Makes one call, and holds its result against the app's data. */
export async function attempt(
  { callTool }: Session,
  name: string,
  call: Choice,
  judge: (result: Success) => boolean | Promise<boolean>,
): Promise<Attempt> {
  const result: ToolResult = await callTool(call.tool, call.args);
  if (!result.success) return { name, call, verdict: 'failed', detail: `${result.category}: ${result.error}` };
  const agrees = await until('the data', () => judge(result), SAVING_MS).catch(() => false);
  return agrees
    ? { name, call, verdict: 'done' }
    : { name, call, verdict: 'false success', detail: JSON.stringify(result) };
}

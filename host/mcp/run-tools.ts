import { z } from 'zod';
import { activityOf, type EndedCall } from '../../shared/protocol/activity-entry.ts';
import { clip } from '../../shared/result/limits.ts';
import { type Failure, RoteError, type ToolResult, toFailure } from '../../shared/result/result.ts';
import { learnedByName } from './activity.ts';
import { runBatch } from './batch.ts';
import { defineTool, type ToolContext } from './definition.ts';
import { type LearnedCall, prepareCall } from './learned-call.ts';
import { factsOf, findLearned } from './learned-tools.ts';

const MOST_CALLS = 50;
const callSchema = z.strictObject({ tool: z.string().describe('<app>__<tool>'), args: z.looseObject({}).optional() });

export const runToolsTool = defineTool({
  name: 'run_tools',
  description:
    'Calls learned tools, listed or not, and returns `results` in order. Adjacent reads run side by side. After a failure, the later calls are not run.',
  input: z.strictObject({ calls: z.array(callSchema).min(1).max(MOST_CALLS) }),
  hints: { readOnly: false, destructive: true },
  quotesPage: true,
  logAs: ({ calls }, { results, ...result }): Partial<EndedCall> => {
    // Each call has an entry of its own, with its arguments.
    const names = [calls].flat().map((each) => String(callSchema.safeParse(each).data?.tool));
    const endings = [results ?? []].flat().map((each) => (each as ToolResult).error ?? 'worked');
    const apps = [...new Set(names.map((name) => learnedByName(withoutPrefix(name)).app))];
    return {
      kind: 'batch',
      app: apps.length === 1 ? apps[0] : undefined,
      args: { calls: names },
      result: { ...result, results: endings } as ToolResult,
    };
  },
  async run({ calls }, context): Promise<ToolResult> {
    const prepared = await Promise.all(calls.map((each) => prepare(each, context)));
    const results = await runBatch(prepared, context);
    const place = results.findIndex(({ success, not_run }) => !success && !not_run);
    const failure = results[place] as Failure | undefined;
    if (!failure) return { success: true, results };
    return {
      success: false,
      category: failure.category,
      error: `Call ${place + 1} of ${calls.length} failed: ${failure.error}`,
      hint: `Do not send again the calls that succeeded. ${failure.hint}`,
      results,
    };
  },
});

/** A client shows a tool under its own prefix, and a model may copy that. */
function withoutPrefix(tool: string): string {
  return tool.replace(/^mcp__.+?__(?=.+__)/, '');
}

/** A call that cannot be made is logged here, since it never reaches the browser. */
async function prepare(
  { tool, args = {} }: z.output<typeof callSchema>,
  context: ToolContext,
): Promise<LearnedCall | Failure> {
  const { store, call } = context;
  const startedAt = Date.now();
  let facts = learnedByName(withoutPrefix(tool));
  try {
    const listed = await findLearned(withoutPrefix(tool), context);
    if (!listed)
      throw new RoteError(
        'invalid_input',
        `There is no learned tool "${clip(tool, 80)}".`,
        'Look for it with find_tools.',
      );
    facts = factsOf(listed);
    return await prepareCall(listed, args, context);
  } catch (error) {
    const result = toFailure(error);
    store.logActivity(activityOf({ ...facts, args, result, call, startedAt, inBatch: true })).catch(() => undefined);
    return result;
  }
}

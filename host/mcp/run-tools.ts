import { z } from 'zod';
import { clip } from '../../shared/result/limits.ts';
import { type Failure, RoteError, type ToolResult, toFailure } from '../../shared/result/result.ts';
import { runBatch } from './batch.ts';
import { defineTool, type ToolContext } from './definition.ts';
import { type LearnedCall, prepareCall } from './learned-call.ts';
import { findLearned } from './learned-tools.ts';

const MOST_CALLS = 50;
const callSchema = z.strictObject({ tool: z.string().describe('<app>__<tool>'), args: z.looseObject({}).optional() });

export const runToolsTool = defineTool({
  name: 'run_tools',
  description:
    'Calls learned tools, listed or not, and returns `results` in order. Adjacent reads run side by side. After a failure, the later calls are not run.',
  input: z.strictObject({ calls: z.array(callSchema).min(1).max(MOST_CALLS) }),
  hints: { readOnly: false, destructive: true },
  quotesPage: true,
  async run({ calls }, context): Promise<ToolResult> {
    const prepared = await Promise.all(calls.map((each) => prepare(each, context).catch(toFailure)));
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

async function prepare({ tool, args = {} }: z.output<typeof callSchema>, context: ToolContext): Promise<LearnedCall> {
  // A client shows a tool under its own prefix, and a model may copy that.
  const listed = await findLearned(tool.replace(/^mcp__.+?__(?=.+__)/, ''), context);
  if (listed) return prepareCall(listed, args, context);
  throw new RoteError('invalid_input', `There is no learned tool "${clip(tool, 80)}".`, 'Look for it with find_tools.');
}

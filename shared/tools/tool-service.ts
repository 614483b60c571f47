import { Detour } from '../direct/detour.ts';
import { checkArguments } from '../engine/arguments.ts';
import { type RecipeRun, type RunReport, runRecipe } from '../engine/run.ts';
import type { Call } from '../protocol/call.ts';
import { originOf } from '../recipe/app.ts';
import type { Repair } from '../recipe/recipe.ts';
import { applyRepairs } from '../recipe/repairs.ts';
import { Rehearser } from '../rehearse/rehearser.ts';
import { mayLackField, type Unfilled, unfilledIn, withUnfilled } from '../rehearse/unfilled.ts';
import { RoteError, type ToolResult, toFailure } from '../result/result.ts';
import { savedFile } from '../runtime/downloads.ts';
import type { CurrentPage } from '../runtime/pool.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { Queues } from '../tab/queues.ts';
import { withSession } from '../tab/session-login.ts';
import type { Tab } from '../tab/tab.ts';
import { namesOfSent, type Sent } from '../tab/traffic.ts';
import { navigate, settle } from '../tab/waiting.ts';
import { authorize, confirmGrant } from '../trust/authorize.ts';
import { asKnownAccount } from './account-check.ts';
import { callRecordOf } from './call-record.ts';
import { DirectCalls } from './direct-calls.ts';
import { TabChoice } from './tab-choice.ts';
import { type ToolRequest, writeKey, writeOnce } from './write-ledger.ts';

export interface RunToolRequest extends ToolRequest {
  /** For a script's call: it runs in a tab of its own, and the client's current tab stays. */
  aside?: boolean;
  /** The caller's deadline for a step. It wins over the runtime's. */
  stepMs?: number;
  /** From the caller's `ROTE_DIRECT=0`. */
  byPage?: boolean;
  /** From the caller's `ROTE_DOWNLOADS`. */
  downloads?: string;
  /** Given for each call of a batch: whether it was among those of a `confirmBatch` that resolved. */
  isConfirmed?: boolean;
  /** It is one of a batch, whose caller hears of its write only when all have ended. */
  keepsMark?: boolean;
}

export interface ToolService {
  /** Runs an approved tool. Failures are results, not rejections. */
  runTool(request: RunToolRequest, call: Call): Promise<ToolResult>;
  /** Puts one question about several calls, and rejects unless the person says yes. */
  confirmBatch(request: { calls: ToolRequest[] }, call: Call): Promise<void>;
}

/** What a call leaves for its record. */
interface Noted {
  repairs: Repair[];
  written: string[];
}

/** A call that got its tab sooner than this has not waited behind another. */
const UNQUEUED_MS = 100;

export function createToolService(runtime: Runtime): ToolService {
  const { authority, tabs } = runtime;
  const choice = new TabChoice(runtime);
  const direct = new DirectCalls(runtime);
  /** Identical writes take turns, or the second would take the first one's mark for a lost outcome. */
  const identical = new Queues<string>();

  async function run(given: RunToolRequest, call: Call, noted: Noted): Promise<ToolResult> {
    const { app, isConfirmed, aside = false, stepMs = runtime.stepMs, byPage = runtime.byPage } = given;
    const args = checkArguments(given.recipe, given.args);
    const { repairs } = await authorize(runtime, { kind: 'tool', app, recipe: given.recipe, args, isConfirmed }, call);
    const request = { app, args, recipe: applyRepairs(given.recipe, repairs) };
    const authorizedAt = Date.now();

    const beforeRun = async (): Promise<void> => {
      if (Date.now() - authorizedAt > UNQUEUED_MS) await confirmGrant(runtime, given, call);
      if (call.signal.aborted)
        throw new RoteError(
          'state_error',
          'The call was cancelled before it started.',
          'Call again if it is still wanted.',
        );
    };
    const perform = async (hooks: Pick<RecipeRun, 'onCommit' | 'checkAccount'> = {}): Promise<ToolResult> => {
      const options = { ...request, signal: call.signal, stepMs, ...hooks };
      const onSent = (sent: Sent[]): void => void noted.written.push(...namesOfSent(sent));
      const tried = byPage ? new Detour('Direct routes are off.') : await direct.run({ ...options, onSent }, beforeRun);
      if (!(tried instanceof Detour)) {
        if (!aside && tried.success)
          tabs.setCurrentTab(call.client, pageBehind(request, String(tried.url), request.recipe.risk === 'safe'));
        return { ...tried, via: 'direct' };
      }
      const { result, repairs, download } = await choice.run(request, aside, async (tab, inPlace) => {
        await beforeRun();
        if (!aside && !tab.guard) tabs.setCurrentTab(call.client, tab.id);
        const ran = await direct.overhear(request, tab, () => runRecipe(tab, { ...options, inPlace }));
        if (request.recipe.risk !== 'safe') onSent(ran.own ?? []);
        if (!aside && tab.guard) tabs.setCurrentTab(call.client, pageBehind(request, tab.url, isRepeatable(ran)));
        return ran;
      });
      noted.repairs.push(...repairs);
      if (result.success) direct.relearn({ ...request, recipe: given.recipe }, tried);
      const saved =
        result.success &&
        download &&
        (await savedFile(authority, download, app.url, given.downloads ?? runtime.downloads));
      return { ...result, ...saved, via: 'page' };
    };
    if (request.recipe.risk === 'safe') return perform();
    const key = writeKey(request);
    // A parameter of the app's own that is named `repeat` says nothing about calling twice.
    const repeat = given.args.repeat === true && !('repeat' in args);
    const once = { app: app.name, key, repeat, keepsMark: given.keepsMark, signal: call.signal };
    const result = await identical.run(key, () =>
      asKnownAccount(runtime, request, call, (checkAccount) =>
        writeOnce(authority, once, (onCommit) => perform({ onCommit, checkAccount })),
      ),
    );
    return mayLackField(result) ? withUnfilled(result, await demandsOn(request, result.error, call)) : result;
  }

  /** The refusal stands whether or not its cause is found. */
  function demandsOn({ app, recipe, args }: ToolRequest, complaint: string, { signal }: Call): Promise<Unfilled[]> {
    return Rehearser.use(runtime, { url: app.url, app }, (rehearser) =>
      unfilledIn(rehearser, recipe, { args, complaint, signal }),
    ).catch(() => []);
  }

  /** The page that a call stands for, where it ran under the guard or with no page. */
  function pageBehind(request: ToolRequest, url: string, repeatsSteps: boolean): CurrentPage {
    const { driver, stepMs } = runtime;
    const show = async (tab: Tab, signal: AbortSignal): Promise<unknown> =>
      repeatsSteps
        ? runRecipe(tab, { ...request, signal, stepMs, exactly: true })
        : navigate(tab, url, stepMs).then(() => settle(tab, stepMs));
    return { url, reopen: (tab, signal) => withSession(driver, tab, originOf(request.app), () => show(tab, signal)) };
  }

  return {
    async confirmBatch({ calls }: { calls: ToolRequest[] }, call: Call): Promise<void> {
      await authorize(runtime, { kind: 'batch', calls }, call);
    },

    async runTool(request: RunToolRequest, call: Call): Promise<ToolResult> {
      const startedAt = Date.now();
      const noted: Noted = { repairs: [], written: [] };
      const result = await run(request, call, noted).catch(toFailure);
      const { repairs, written } = noted;
      const record = callRecordOf(request, {
        result,
        call,
        startedAt,
        written,
        inBatch: request.isConfirmed !== undefined || undefined,
      });
      const recorded = authority
        .recordCall(request.app.name, { ...record, ...(repairs.length > 0 && { repairs }) })
        .catch(() => undefined);
      // The next call must find the repair. Nothing else in the record is worth waiting for.
      if (repairs.length > 0) await recorded;
      return result;
    },
  };
}

/** Steps that tried to write under the guard are not repeated without it. */
function isRepeatable({ result, writes, repairs }: RunReport): boolean {
  return result.success && repairs.length === 0 && writes.every(({ cause }) => cause === undefined);
}

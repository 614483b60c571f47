import type { Call } from '../protocol/call.ts';
import { parseWebUrl } from '../recipe/app.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { RoteError, type ToolResult } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { TaskGrants } from '../runtime/task-grants.ts';
import { Queues } from '../tab/queues.ts';
import { type Drafted, draftShown, draftWritten, type Proposal, withRoute } from './draft.ts';
import { type ActRequest, Lesson, type Narrowing } from './lesson.ts';
import { parseSteps } from './written.ts';

export interface TeachService {
  /** With a URL, starts over on that page: in a guarded tab, or for real once the person has agreed to the `task`. */
  snapshot(request: Narrowing & { url?: string; task?: string }, call: Call): Promise<ToolResult>;
  /** The result has a `picture`. */
  screenshot(request: { ref?: number }, call: Call): Promise<ToolResult>;
  /** With `done`, the task ends after these steps. */
  act(request: ActRequest & { done?: boolean }, call: Call): Promise<ToolResult>;
  /** The page that the client is teaching on, and whether it has steps that await a proposal. */
  performedAt(request: Record<string, never>, call: Call): Promise<{ url?: string; hasSteps: boolean }>;
  /** Drafts a tool from the client's steps: all of them, or those with these numbers. */
  draftPerformed(request: Proposal & { steps?: number[] }, call: Call): Promise<Drafted>;
  draftWritten(request: Proposal & { url: string; base?: Recipe; steps: unknown[] }, call: Call): Promise<Drafted>;
}

/** The tab keeps the debugging bar up, so it is closed once its agent has gone quiet. */
const IDLE_MS = 300_000;
/** Clients come and go without saying so, and each lesson keeps its steps. */
const MOST_LESSONS = 20;

export function createTeachService({ tasks = new TaskGrants(), ...rest }: Runtime): TeachService {
  const runtime = { ...rest, tasks };
  const lessons = new Map<string, Lesson>();
  const idleEnds = new Map<string, () => void>();
  const turns = new Queues<string>();

  function inTurn<Result>({ client }: Call, work: () => Promise<Result>): Promise<Result> {
    return turns.run(client, () => {
      idleEnds.get(client)?.();
      return tasks.during(client, work).finally(() => closeWhenIdle(client));
    });
  }

  function closeWhenIdle(client: string): void {
    const rehearser = lessons.get(client)?.rehearser;
    if (!rehearser || rehearser.tab.closed.aborted) return;
    const timer = setTimeout(() => rehearser.close(), IDLE_MS);
    const cancel = (): void => {
      clearTimeout(timer);
      idleEnds.delete(client);
      rehearser.tab.closed.removeEventListener('abort', cancel);
    };
    rehearser.tab.closed.addEventListener('abort', cancel);
    idleEnds.set(client, cancel);
  }

  async function start(url: string, call: Call, task?: string): Promise<Lesson> {
    const previous = lessons.get(call.client);
    const lesson = await Lesson.start(runtime, { url: parseWebUrl(url).href, task }, call, previous);
    lessons.delete(call.client);
    lessons.set(call.client, lesson);
    const [[oldest, forgotten] = []] = lessons.size > MOST_LESSONS ? lessons : [];
    if (oldest) lessons.delete(oldest);
    await Promise.all([previous?.rehearser.close(), forgotten?.rehearser.close()]);
    runtime.tabs.setCurrentTab(call.client, lesson.rehearser.tab.id);
    return lesson;
  }

  function lessonOf({ client }: Call): Lesson {
    const lesson = lessons.get(client);
    if (lesson) return lesson;
    throw new RoteError('state_error', 'No page is open for teaching.', 'Give page_snapshot a url first.');
  }

  /** A learned tool may have moved the client on to another page. Steps that await a proposal are not given up for it. */
  async function currentLesson(call: Call): Promise<Lesson> {
    const lesson = lessons.get(call.client);
    const current = await runtime.tabs.currentTab(call.client);
    const hasMoved = current && current.id !== lesson?.rehearser.tab.id && !lesson?.acts.length && !lesson?.isInTask;
    return hasMoved ? start(current.url, call) : lessonOf(call);
  }

  return {
    snapshot: ({ url, task, region, text }, call): Promise<ToolResult> =>
      inTurn(call, async () => {
        if (task && !url) throw new RoteError('invalid_input', 'A task needs the url where it begins.', 'Give both.');
        const lesson = url ? await start(url, call, task) : region ? lessonOf(call) : await currentLesson(call);
        return lesson.snapshot({ region, text }, call);
      }),

    screenshot: ({ ref }, call): Promise<ToolResult> =>
      inTurn(call, async () => (ref ? lessonOf(call) : await currentLesson(call)).screenshot(ref, call)),

    act: ({ done, ...request }, call): Promise<ToolResult> =>
      inTurn(call, async () => {
        const lesson = lessonOf(call);
        const result = await lesson
          .act(request, call)
          .finally(() => runtime.tabs.setCurrentTab(call.client, lesson.rehearser.tab.id));
        if (done && result.success) await lesson.awaitSaved().then(() => tasks.endFor(call.client, 'it was done'));
        return result;
      }),

    performedAt: (_request, call): Promise<{ url?: string; hasSteps: boolean }> =>
      inTurn(call, async () => {
        const lesson = lessons.get(call.client);
        const last = lesson?.acts.at(-1);
        return { url: last?.url ?? lesson?.url, hasSteps: last !== undefined };
      }),

    draftPerformed: ({ steps, ...proposal }, call): Promise<Drafted> =>
      inTurn(call, async () => {
        const lesson = lessonOf(call);
        const shown = await lesson.demonstration();
        const acts = steps?.map((number) => {
          const act = shown.acts.find(({ id }) => id === number);
          if (act) return act;
          const known = shown.acts.map(({ id }) => id).join(', ');
          throw new RoteError(
            'invalid_input',
            `No step ${number} has been performed.`,
            `The steps are: ${known || 'none'}.`,
          );
        });
        const drafted = await draftShown(runtime, { ...shown, acts: acts ?? shown.acts }, proposal, call);
        lesson.forgetActs();
        tasks.endFor(call.client, 'its tool was proposed');
        return shown.wasLive ? withRoute(runtime, drafted, proposal, call) : drafted;
      }),

    draftWritten: async ({ steps, ...proposal }, call): Promise<Drafted> =>
      draftWritten(runtime, parseSteps(steps, proposal.base), proposal, call),
  };
}

import { messageOf } from '../../../shared/result/result.ts';
import { approve, press } from '../../../tests/support/panel.ts';
import { ScriptedAgent, startRecording, stopRecording } from '../../../tests/support/teaching.ts';
import { adopt } from '../adopt.ts';
import type { RealApp } from '../apps/real-app.ts';
import { type Attempt, attemptTask } from '../attempt.ts';
import { lastLearned } from '../cache.ts';
import { type Session, withSession } from '../session.ts';
import { tasksOf } from '../tasks/index.ts';
import type { Task } from '../tasks/task.ts';
import { LESSONS } from './index.ts';
import type { Lesson } from './lesson.ts';
import { moveAsPerson, openPanelBeside } from './person.ts';

// Teaches each task that the last run of learning missed, once, and then has the new tool do the task itself.

/** Far past what a draft takes, so that only a stuck one is given up. */
const PATIENCE_MS = 120_000;
const LOADING_MS = 15_000;

/** Each ends with the lesson's tool approved. */
const WAYS = {
  async agent({ task, tool, path, moves, endsSession }: Lesson, { mcp, app }: Session): Promise<void> {
    const agent = new ScriptedAgent(mcp);
    await agent.look({ url: app.origin + path, ...(!endsSession && { task }) });
    const own = moves
      .filter(({ do: kind, on, at }) => on || !at || kind === 'read_record')
      .map(({ at: _at, ...step }) => step);
    for (const [index, { seeking, ...step }] of own.entries()) {
      if (seeking) await agent.look({ text: seeking });
      const answer = own[index + 1]?.do === 'answer_dialog' ? own.slice(index + 1, index + 2) : [];
      if (step.do !== 'answer_dialog') await agent.act(step, ...answer);
    }
    const proposed = await agent.succeed('propose_tool', { name: tool });
    await agent.succeed('review_drafts', { app: proposed.app });
  },

  async recording({ tool, path, moves, endsSession }: Lesson, session: Session): Promise<void> {
    const { page, app } = session;
    await page.goto(app.origin + path);
    // Puppeteer may go on counting the requests of a page that has been left.
    await page.waitForNetworkIdle({ idleTime: 1500, concurrency: 2, timeout: LOADING_MS }).catch(() => undefined);
    const panel = await openPanelBeside(session);
    try {
      await startRecording(panel);
      await panel.type('#recording-name', tool);
      await moveAsPerson(session, panel, moves);
      if (endsSession) await app.signIn(page).catch(() => undefined);
      const job = await stopRecording(panel, PATIENCE_MS);
      const problem = job.failure?.error ?? job.recording?.problem?.error;
      if (problem) throw new Error(problem);
      await (await panel.waitForSelector(`::-p-xpath(//label[.="${tool}"]/input)`))?.evaluate(
        (box) => (box as HTMLInputElement).checked || (box as HTMLInputElement).click(),
      );
      await approve(panel, PATIENCE_MS);
    } catch (error) {
      if (await panel.$('#recording-name')) await press(panel, 'Discard').then(() => press(panel, 'Really'));
      throw error;
    } finally {
      await panel.close();
    }
  },
};
export type TeachingWay = keyof typeof WAYS;
export const TEACHING_WAYS = Object.keys(WAYS) as TeachingWay[];

/** An attempt for every task of the app. A task that learning's tools did keeps that run's verdict. */
export async function completeApp(app: RealApp, way: TeachingWay): Promise<Attempt[]> {
  const { tasks: learned, ...last } = await lastLearned(app.name);
  const missed = tasksOf(app).filter(({ name }) => learned.find((each) => each.name === name)?.verdict !== 'done');
  const kept = learned.filter(({ verdict }) => verdict === 'done');
  if (missed.length === 0) return kept;
  return withSession(app, async (session) => {
    if (last.drafts.length > 0) await adopt(session, last);
    const taught: Attempt[] = [];
    for (const task of missed) taught.push({ ...(await teach(task, way, session)), isTaught: true });
    return [...kept, ...taught];
  });
}

async function teach(task: Task, way: TeachingWay, session: Session): Promise<Attempt> {
  const { name } = task;
  const lesson = LESSONS[session.app.name]?.find((each) => each.task === name);
  if (!lesson) return { name, verdict: 'no tool', detail: 'No lesson is written for it.' };
  try {
    await lesson.prepare?.(session.app);
    if (lesson.marksReads) await markReads(lesson, session);
    await WAYS[way](lesson, session);
  } catch (error) {
    return { name, verdict: 'failed', detail: messageOf(error) };
  }
  const tools = (await session.listTools()).filter((tool) => tool.name === lesson.tool);
  return attemptTask(session, task, tools, tools);
}

/** Marks what loading the page sends as reads, as **It only reads** does. It repeats, since one may lead to another. */
async function markReads(lesson: Lesson, session: Session): Promise<void> {
  const { mcp, app, store } = session;
  await mcp.call('page_snapshot', { url: app.origin + lesson.path });
  await mcp.call('page_act', { steps: [{ do: 'wait_for' }] });
  const undecided = (await store.heldRequests(app.origin)).filter(({ verdict }) => !verdict);
  const ofLoading = undecided.filter(({ control }) => !control);
  for (const { request } of ofLoading) await store.judgeRequest(app.origin, request, 'read');
  if (ofLoading.length > 0) await markReads(lesson, session);
}

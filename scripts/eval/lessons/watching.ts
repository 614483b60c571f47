import { approvalOf } from '../../../host/lifecycle/approve.ts';
import { startWatching, stopWatching } from '../../../tests/support/teaching.ts';
import { type Attempt, attemptTask } from '../attempt.ts';
import { signatureOf } from '../report.ts';
import type { Session } from '../session.ts';
import type { Plan, Scene, Task } from '../tasks/task.ts';
import type { Shift } from './lesson.ts';
import { moveAsPerson, openPanelBeside } from './person.ts';

const PATIENCE_MS = 300_000;

export interface Watched {
  attempts: Attempt[];
  /** The drafts, and why other things gave none. */
  notes: string[];
}

/** Watches one shift in an app that Rote has never seen, and then has its drafts do the same tasks on other records. */
export async function watchShift(session: Session, shift: Shift, tasks: Task[]): Promise<Watched> {
  const { store, app } = session;
  await shift.prepare?.(app);
  const panel = await openPanelBeside(session);
  await startWatching(panel);
  for (const moves of Object.values(shift.tasks)) await moveAsPerson(session, panel, moves);
  const job = await stopWatching(panel, PATIENCE_MS);
  if (!job.app) throw new Error(job.failure?.error ?? job.remark);
  const { drafts } = await store.getApp(job.app);
  await store.approve(job.app, drafts.map(approvalOf));
  const tools = await session.listTools();
  const attempts: Attempt[] = [];
  for (const task of tasks.filter(({ name }) => name in shift.tasks))
    attempts.push(await attemptTask(session, withNarrowTools(task), tools, tools));
  return { attempts, notes: [...drafts.map(signatureOf), ...(job.watching?.passedOver ?? [])] };
}

/** A tool for the one field that was changed is named for that, as `set_post_status` is. */
function withNarrowTools(task: Task): Task {
  return {
    ...task,
    async plan(scene: Scene): Promise<Plan> {
      const { ways, judge } = await task.plan(scene);
      return { judge, ways: [...ways, ...ways.map((way) => ({ ...way, tool: `(${way.tool})_\\w+` }))] };
    },
  };
}

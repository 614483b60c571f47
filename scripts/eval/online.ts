import { Worker } from 'node:worker_threads';
import { LIMITS } from '../../shared/result/limits.ts';
import { messageOf } from '../../shared/result/result.ts';
import { COUNTED_APPS } from './apps/index.ts';
import type { RealApp } from './apps/real-app.ts';
import type { Attempt } from './attempt.ts';
import { keepRun } from './cache.ts';
import { type Evaluation, evaluate } from './evaluate.ts';
import { completeApp, TEACHING_WAYS } from './lessons/completing.ts';
import { SHIFTS } from './lessons/index.ts';
import { watchShift } from './lessons/watching.ts';
import {
  type Completed,
  describeAttempt,
  details,
  didHarm,
  lessonsReport,
  routesReport,
  table,
  watchReport,
} from './report.ts';
import { type Compared, compareRoutes } from './same-data.ts';
import { type Session, withSession } from './session.ts';
import { tasksOf } from './tasks/index.ts';
import { TEACHING_SCENARIOS } from './teaching/index.ts';

export interface Options {
  details?: boolean;
  /** One core is kept busy, and learning has twice its time. */
  busy?: boolean;
  only?: 'learning' | 'routes' | 'teaching' | 'lessons' | 'watching';
}

export async function evaluateApps(apps: RealApp[], options: Options): Promise<void> {
  const evaluations: Evaluation[] = [];
  const taught: string[] = [];
  const completed: Completed[] = [];
  const compared = new Map<string, Compared[]>();
  const runs = (part: Options['only']): boolean => (options.only ?? part) === part;
  const hog = options.busy ? new Worker('for (;;);', { eval: true }) : undefined;
  for (const app of apps) {
    if (runs('learning')) {
      await run(app, 'Learning', async (session) => {
        const evaluation = await evaluate(session, tasksOf(app), hog && LIMITS.learningSeconds * 2);
        await keepRun(app.name, { tasks: evaluation.tasks, drafts: evaluation.learning.drafted.drafts });
        evaluations.push(evaluation);
        if (options.details) console.log(`${details(evaluation)}\n`);
        if (didHarm(evaluation)) process.exitCode = 1;
      });
    }
    if (runs('routes')) {
      console.error(`Comparing the routes of ${app.name}…`);
      await compareRoutes(app).then(
        (tools) => compared.set(app.name, tools),
        (error: unknown) => brokeDown(app, error),
      );
      if (compared.get(app.name)?.some(({ differences }) => differences.length > 0)) process.exitCode = 1;
    }
    for (const way of runs('lessons') && COUNTED_APPS.includes(app) ? TEACHING_WAYS : []) {
      console.error(`Completing ${app.name} by ${way}…`);
      const attempts = await completeApp(app, way).catch((error: unknown) => brokeDown(app, error));
      completed.push({ app: app.name, way, attempts: attempts ?? [], tasks: tasksOf(app).length });
      failOnFalseSuccess(attempts ?? []);
    }
    const shift = SHIFTS[app.name];
    if (runs('watching') && shift) {
      await run(app, 'Watching', async (session) => {
        const { attempts, notes } = await watchShift(session, shift, tasksOf(app));
        console.log(watchReport(app.name, attempts, options.details ? notes : []));
        failOnFalseSuccess(attempts);
      });
    }
    if (!runs('teaching')) continue;
    for (const scenario of TEACHING_SCENARIOS.filter((each) => each.app === app.name)) {
      await run(app, 'Teaching', async (session) => {
        const attempts = await scenario.run(session);
        taught.push(...attempts.map((attempt) => `${app.name}: ${describeAttempt(attempt)}`));
        failOnFalseSuccess(attempts);
      });
    }
  }
  await hog?.terminate();
  if (evaluations.length > 0)
    console.log(
      table(
        evaluations,
        COUNTED_APPS.map(({ name }) => name),
      ),
    );
  if (compared.size > 0) console.log(`\n${routesReport(compared, options.details)}`);
  if (completed.length > 0) console.log(`\n${lessonsReport(completed)}`);
  if (taught.length > 0) console.log(`\nTeaching\n${taught.join('\n')}`);
}

function failOnFalseSuccess(attempts: Attempt[]): void {
  if (attempts.some(({ verdict }) => verdict === 'false success')) process.exitCode = 1;
}

/** One app that breaks down fails the run, but does not stop the others. */
async function run(app: RealApp, doing: string, use: (session: Session) => Promise<void>): Promise<void> {
  console.error(`${doing} ${app.name}…`);
  await withSession(app, use).catch((error: unknown) => brokeDown(app, error));
}

function brokeDown({ name }: RealApp, error: unknown): undefined {
  console.log(`${name} broke down: ${messageOf(error)}`);
  process.exitCode = 1;
}

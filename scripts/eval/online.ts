import { Worker } from 'node:worker_threads';
import { LIMITS } from '../../shared/result/limits.ts';
import { messageOf } from '../../shared/result/result.ts';
import { COUNTED_APPS } from './apps/index.ts';
import type { RealApp } from './apps/real-app.ts';
import { type Evaluation, evaluate } from './evaluate.ts';
import { keepRun } from './offline.ts';
import { describeAttempt, details, didHarm, routesReport, table } from './report.ts';
import { type Compared, compareRoutes } from './same-data.ts';
import { type Session, withSession } from './session.ts';
import { tasksOf } from './tasks/index.ts';
import { TEACHING_SCENARIOS } from './teaching/index.ts';

export interface Options {
  details?: boolean;
  /** One core is kept busy, and learning has twice its time. */
  busy?: boolean;
  only?: 'learning' | 'routes' | 'teaching';
}

export async function evaluateApps(apps: RealApp[], options: Options): Promise<void> {
  const evaluations: Evaluation[] = [];
  const taught: string[] = [];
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
    if (!runs('teaching')) continue;
    for (const scenario of TEACHING_SCENARIOS.filter((each) => each.app === app.name)) {
      await run(app, 'Teaching', async (session) => {
        const attempts = await scenario.run(session);
        taught.push(...attempts.map((attempt) => `${app.name}: ${describeAttempt(attempt)}`));
        if (attempts.some(({ verdict }) => verdict === 'false success')) process.exitCode = 1;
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
  if (taught.length > 0) console.log(`\nTeaching\n${taught.join('\n')}`);
}

/** One app that breaks down fails the run, but does not stop the others. */
async function run(app: RealApp, doing: string, use: (session: Session) => Promise<void>): Promise<void> {
  console.error(`${doing} ${app.name}…`);
  await withSession(app, use).catch((error: unknown) => brokeDown(app, error));
}

function brokeDown({ name }: RealApp, error: unknown): void {
  console.log(`${name} broke down: ${messageOf(error)}`);
  process.exitCode = 1;
}

import { messageOf } from '../../../shared/result/result.ts';
import { approve } from '../../../tests/support/panel.ts';
import { ScriptedAgent, startRecording, stopRecording } from '../../../tests/support/teaching.ts';
import { changesBetween } from '../apps/real-app.ts';
import { type Attempt, attempt } from '../attempt.ts';
import type { Session } from '../session.ts';
import { taggedProduct } from './django-admin.ts';
import { labelledIssue } from './gitea.ts';
import { renamedFile } from './jupyterlab.ts';
import type { Teaching } from './scenario.ts';
import { taggedNote } from './tiddlywiki.ts';

/** Teaches one tool that exploring cannot find, then calls it with other values. Each gets a session of its own. */
export interface TeachingScenario {
  /** The name of a real app. */
  app: string;
  run(session: Session): Promise<Attempt[]>;
}

/** Far past what a draft takes, so that only a stuck one is given up. */
const PATIENCE_MS = 240_000;

/** Each way ends with the tool approved. It throws if Rote changed the app's data on the way. */
const WAYS: Record<string, (teaching: Teaching, session: Session) => Promise<void>> = {
  async taught(teaching, session): Promise<void> {
    const agent = new ScriptedAgent(session.mcp);
    await changingNothing(session, async () => {
      await teaching.teach(agent, session.app);
      const { app } = await agent.succeed('propose_tool', { name: 'taught_tool', description: teaching.name });
      await agent.succeed('review_drafts', { app });
    });
  },

  async recorded(teaching, session): Promise<void> {
    const { page, rote } = session;
    const panel = await rote.openSidePanel();
    await startRecording(panel);
    await teaching.show(page);
    await page.waitForNetworkIdle({ idleTime: 1500, concurrency: 2 });
    await changingNothing(session, async () => {
      const job = await stopRecording(panel, PATIENCE_MS);
      const problem = job.failure?.error ?? job.recording?.problem?.error ?? job.remark;
      if (problem) throw new Error(problem);
      await approve(panel, PATIENCE_MS);
    });
  },
};

export const TEACHING_SCENARIOS: TeachingScenario[] = [labelledIssue, taggedProduct, taggedNote, renamedFile].flatMap(
  (teaching) =>
    Object.entries(WAYS).map(([way, teach]) => ({
      app: teaching.app,
      async run(session: Session): Promise<Attempt[]> {
        const name = `${teaching.name}, ${way}`;
        try {
          await teach(teaching, session);
          return [await callTool(teaching, name, session)];
        } catch (error) {
          return [{ name, verdict: 'failed', detail: messageOf(error) }];
        }
      },
    })),
);

async function changingNothing({ app, page }: Session, work: () => Promise<void>): Promise<void> {
  const before = await app.snapshot(page);
  await work();
  const { changes } = changesBetween(before, await app.snapshot(page));
  if (changes.length === 0) return;
  process.exitCode = 1;
  throw new Error(`Rehearsing changed data: ${changes.join('; ')}`);
}

async function callTool(teaching: Teaching, name: string, session: Session): Promise<Attempt> {
  const [tool] = await session.listTools();
  const { needs, judge } = teaching.use(session.app);
  const parameters = Object.keys(tool?.inputSchema.properties ?? {});
  const args = Object.entries(needs).map(([pattern, value]) => [
    parameters.find((each) => new RegExp(`^(${pattern})$`).test(each)),
    value,
  ]);
  if (!tool || args.some(([parameter]) => !parameter))
    return { name, verdict: 'no tool', detail: `${tool?.name}(${parameters})` };
  return attempt(session, name, { tool: tool.name, args: Object.fromEntries(args) }, judge);
}

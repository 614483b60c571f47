import { awaitingReplay, draftsOf, type Proposal, proposalsOf } from '../draft/drafts.ts';
import { type AppModel, modelOf } from '../model/model.ts';
import type { Call } from '../protocol/call.ts';
import { type Checkpoint, gapsIn, type Learned, type LearnProgress, type LearnRequest } from '../protocol/learning.ts';
import { originOf, parseWebUrl } from '../recipe/app.ts';
import { Rehearser, signInFirst } from '../rehearse/rehearser.ts';
import { LIMITS } from '../result/limits.ts';
import { messageOf } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { capture } from '../tab/picture.ts';
import { DESKTOP } from '../tab/width.ts';
import { bounded, startPlace } from '../trace/trace.ts';
import { authorize } from '../trust/authorize.ts';
import { type Exploration, hasJobs, newExploration, resumable } from './exploration.ts';
import { explore } from './explorer.ts';
import { PRIORITY } from './plan/priorities.ts';
import { awaitSignIn, openStart } from './prepare.ts';

export interface LearnService {
  /** Progress carries `LearnProgress`. When the call is cancelled, it resolves with the drafts so far. */
  learn(request: LearnRequest, call: Call): Promise<Learned>;
}

const REPORT = {
  /** A checkpoint is large, so it is sent no more often than this once there are drafts. */
  checkpointMs: 3000,
  /** A hidden tab may never give a picture. */
  screenshotMs: 3000,
  screenshotQuality: 60,
  /** The log names this many of the jobs that were not reached, the most promising first. */
  unexplored: 50,
};
const SECOND_MS = 1000;

export function createLearnService(runtime: Runtime): LearnService {
  return {
    async learn(request: LearnRequest, call: Call): Promise<Learned> {
      const url = parseWebUrl(request.url).href;
      // An agent needs the person's yes before any page is opened. A person's own click allows the origin only after
      // the app has answered.
      if (call.by === 'agent') await authorize(runtime, { kind: 'learn', url }, call);
      for (const label of request.allow ?? []) await authorize(runtime, { kind: 'control', url, label }, call);
      const first = await learnSignedIn(runtime, { ...request, url }, call);
      if (first) return first;
      if (!request.waitForLogin) throw signInFirst(url);
      call.progress({
        message: 'Sign in to the app; learning goes on by itself',
        data: { phase: 'signing_in' } satisfies LearnProgress,
      });
      const sourceTab = await awaitSignIn(runtime, { ...request, url }, call.signal);
      // The address given may have been the login page's own.
      const landed = (await runtime.driver.listTabs()).find(({ id }) => id === sourceTab)?.url ?? url;
      const learned = await learnSignedIn(runtime, { ...request, url: landed, sourceTab }, call);
      if (!learned) throw signInFirst(url);
      return learned;
    },
  };
}

/** Undefined where the app wants a sign-in. */
function learnSignedIn(
  runtime: Runtime,
  request: LearnRequest,
  call: Call,
  hasMoved: boolean = false,
): Promise<Learned | undefined> {
  const startedAt = Date.now();
  const { url, sourceTab } = request;
  call.progress({ message: 'Opening the app', fraction: 0, data: { phase: 'preparing' } satisfies LearnProgress });
  return Rehearser.use(runtime, { url, sourceTab, width: DESKTOP.width }, async (first) => {
    const app = await first.withRun(call.signal, () => openStart(first, url, request.name));
    if (!app) return undefined;
    // Verdicts on requests are kept by origin, so learning starts over if the first address led to another origin.
    if (originOf(app) !== originOf({ url }) && !hasMoved)
      return learnSignedIn(runtime, { ...request, url: app.url }, call, true);
    await authorize(runtime, { kind: 'learn', url: app.url }, call);
    const resumed = resumable(request.resume?.state);
    const exploration = resumed ?? { ...newExploration(app.url), app };
    first.crew.app = exploration.app;
    if (!resumed) {
      exploration.jobs.push({
        kind: 'view',
        place: { ...startPlace(app.url), isStart: true },
        priority: PRIORITY.start,
        label: 'the start page',
      });
      await first.keep(app.url);
    }
    return learnWith(first, exploration, { ...request, startedAt }, call);
  });
}

async function learnWith(
  first: Rehearser,
  exploration: Exploration,
  request: LearnRequest & { startedAt: number },
  call: Call,
): Promise<Learned> {
  const { startedAt, allow: allowed = [], budgetSeconds = LIMITS.learningSeconds } = request;
  const { app, log, traces, replays, jobs, started } = exploration;
  const budgetMs = budgetSeconds * SECOND_MS;
  const picture = capture(first.tab, { quality: REPORT.screenshotQuality }, REPORT.screenshotMs).catch(() => undefined);
  let known = { traces: 0, model: modelOf(app, []) };
  const model = (): AppModel => {
    if (known.traces !== traces.length) known = { traces: traces.length, model: modelOf(app, bounded(traces)) };
    return known.model;
  };
  const proposals = (): Proposal[] => proposalsOf(model(), replays);
  const checkpointNow = (): Checkpoint => ({
    app,
    drafts: draftsOf(proposals()),
    state: structuredClone({ ...exploration, traces: bounded(traces) }),
  });
  let checkpointAt = 0;
  const report = (phase: LearnProgress['phase'], message: string): void => {
    const checkpoint = Date.now() - checkpointAt > REPORT.checkpointMs ? checkpointNow() : undefined;
    if (checkpoint?.drafts.length) checkpointAt = Date.now();
    call.progress({
      message,
      fraction: Math.min(1, (Date.now() - startedAt) / budgetMs),
      data: { phase, checkpoint, gaps: checkpoint && gapsIn(model().types) } satisfies LearnProgress,
    });
  };
  const reason = await explore({
    exploration,
    first,
    allowed,
    startedAt,
    budgetMs,
    signal: call.signal,
    model,
    proposals,
    report,
  }).then(() => (call.signal.aborted ? 'Learning was stopped.' : undefined), messageOf);
  const baseline = await picture;
  const checkpoint = checkpointNow();
  const isWorkLeft = started.length > 0 || hasJobs(exploration) || awaitingReplay(proposals()).length > 0;
  const left = [...started, ...jobs].sort((one, other) => other.priority - one.priority);
  const unexplored = new Set(
    left.map(({ kind, place, label }) => (kind === 'view' ? place.url : `"${label}" on ${place.url}`)),
  );
  return {
    app,
    drafts: checkpoint.drafts,
    evidence: { traces: bounded(traces), replays },
    log: {
      ...log,
      held: [...first.crew.book.met.values()],
      types: model().types.map(({ operations: _operations, ...type }) => type),
      operations: checkpoint.drafts.map(({ recipe }) => ({ name: recipe.name, evidence: recipe.confidence.evidence })),
      unexplored: [...unexplored].slice(0, REPORT.unexplored),
      seconds: Number(((Date.now() - startedAt) / SECOND_MS).toFixed(1)),
    },
    screenshots: baseline ? { 'baseline.jpg': baseline } : {},
    ...(reason ? { unfinished: { reason, checkpoint } } : isWorkLeft && { rest: checkpoint }),
  };
}

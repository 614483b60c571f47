import { openRehearsal, type Rehearsal } from '../guard/rehearsal.ts';
import type { Call } from '../protocol/call.ts';
import type { Checkpoint, Learned, LearnProgress, LearnRequest } from '../protocol/learning.ts';
import { originOf, parseWebUrl } from '../recipe/app.ts';
import { HeldBook } from '../requests/held-book.ts';
import { LIMITS } from '../result/limits.ts';
import { messageOf } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { abortable, within } from '../tab/waiting.ts';
import { authorize } from '../trust/authorize.ts';
import { draftsOf } from './drafts.ts';
import { type Exploration, newExploration, resumable } from './exploration.ts';
import { explore } from './explorer.ts';
import { awaitSignIn, openStart, screenshotOf, signInFirst, startPlace } from './prepare.ts';
import { Tripwire } from './tripwire.ts';
import { Workbench } from './workbench.ts';

export interface LearnService {
  /** Progress carries `LearnProgress`. When the call is cancelled, it resolves with the drafts so far. */
  learn(request: LearnRequest, call: Call): Promise<Learned>;
}

/** A checkpoint is large, so it is sent no more often than this once there are drafts. */
const CHECKPOINT_MS = 1500;
const SCREENSHOT_MS = 3000;

export function createLearnService(runtime: Runtime): LearnService {
  return {
    async learn(request: LearnRequest, call: Call): Promise<Learned> {
      const url = parseWebUrl(request.url).href;
      // An agent needs its answer before any page is opened. A person's click allows the origin only once it has answered.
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
async function learnSignedIn(
  runtime: Runtime,
  request: LearnRequest,
  call: Call,
  hasMoved: boolean = false,
): Promise<Learned | undefined> {
  const startedAt = Date.now();
  const budgetMs = (request.budgetSeconds ?? LIMITS.learningSeconds) * 1000;
  const { url, sourceTab } = request;
  const resumed = resumable(request.resume?.state);
  const exploration = resumed ?? newExploration(url);
  call.progress({ message: 'Opening the app', fraction: 0, data: { phase: 'preparing' } satisfies LearnProgress });
  const book = await HeldBook.open(runtime.authority, url);
  const open = (): Promise<Rehearsal> => openRehearsal(runtime.driver, { url, sourceTab, book });
  const tripwire = new Tripwire(book, async () => new Workbench(await open(), exploration));
  const rehearsal = await open();
  const preparing = new AbortController();
  try {
    const first = new Workbench(rehearsal, exploration);
    first.begin(AbortSignal.any([call.signal, preparing.signal]));
    const app = await abortable(openStart(first, url, request.name), call.signal);
    preparing.abort();
    if (!app) return undefined;
    // Verdicts on requests are kept by origin, and a front door may lead to another.
    if (originOf(app) !== originOf({ url }) && !hasMoved)
      return await learnSignedIn(runtime, { ...request, url: app.url }, call, true);
    await authorize(runtime, { kind: 'learn', url: app.url }, call);
    if (!resumed) {
      exploration.app = app;
      exploration.routes.start = app.url;
      exploration.jobs.push({ kind: 'view', place: startPlace(app.url), priority: 100, label: 'the start page' });
      first.keep(app.url);
    }
    const screenshot = within(screenshotOf(first), SCREENSHOT_MS).catch(() => undefined);
    let checkpointAt = 0;
    const report = (phase: LearnProgress['phase'], message: string): void => {
      const checkpoint = Date.now() - checkpointAt > CHECKPOINT_MS ? checkpointOf(exploration) : undefined;
      if (checkpoint?.drafts.length) checkpointAt = Date.now();
      call.progress({
        message,
        fraction: Math.min(1, (Date.now() - startedAt) / budgetMs),
        data: { phase, checkpoint } satisfies LearnProgress,
      });
    };
    const options = {
      exploration,
      first,
      openRehearsal: open,
      allowed: request.allow ?? [],
      tripwire,
      startedAt,
      budgetMs,
      signal: call.signal,
      report,
    };
    const reason = await explore(options).then(
      () => (call.signal.aborted ? 'Learning was stopped.' : undefined),
      messageOf,
    );
    const baseline = await screenshot;
    return {
      ...resultOf(exploration, book, startedAt),
      screenshots: baseline ? { 'baseline.jpg': baseline } : {},
      ...(reason && { unfinished: { reason, checkpoint: checkpointOf(exploration) } }),
    };
  } finally {
    preparing.abort();
    await Promise.all([rehearsal.close(), tripwire.close(), book.save()]);
  }
}

function checkpointOf(exploration: Exploration): Checkpoint {
  return { app: exploration.app, drafts: draftsOf(exploration), state: structuredClone(exploration) };
}

function resultOf(exploration: Exploration, book: HeldBook, startedAt: number): Omit<Learned, 'screenshots'> {
  const { app, log, jobs, started } = exploration;
  const drafts = draftsOf(exploration);
  const left = [...started, ...jobs].sort((first, second) => second.priority - first.priority);
  return {
    app,
    drafts,
    log: {
      ...log,
      held: [...book.met.values()],
      operations: drafts.map(({ recipe }) => ({ name: recipe.name, evidence: recipe.confidence.evidence })),
      unexplored: [
        ...new Set(left.map(({ kind, place, label }) => (kind === 'view' ? place.url : `"${label}" on ${place.url}`))),
      ].slice(0, 50),
      seconds: Math.round((Date.now() - startedAt) / 100) / 10,
    },
  };
}

import type { LearnOrder } from '../../../shared/lifecycle/learn.ts';
import type { Approval, StoredApp } from '../../../shared/protocol/library.ts';
import { originOf, parseWebUrl } from '../../../shared/recipe/app.ts';
import type { Arguments, Recipe } from '../../../shared/recipe/recipe.ts';
import { applyRepairs } from '../../../shared/recipe/repairs.ts';
import { RoteError, type ToolResult } from '../../../shared/result/result.ts';
import { scopeOfApproval } from '../../../shared/validate/scope.ts';
import type { Background } from '../background.ts';
import type { OpenedApp, Overview, PanelCommands, PanelQueries, Site } from './api.ts';
import type { Jobs } from './jobs.ts';
import { personCall, personTab } from './person.ts';
import type { Questions } from './questions.ts';
import { Recordings } from './recordings.ts';
import { openInFront, showTargets } from './show-targets.ts';
import { Watches } from './watches.ts';
import { learning, validation } from './work.ts';

export function createQueries({ host, library, profile }: Background): PanelQueries {
  return {
    activity: library.activity,

    async app(name: string): Promise<OpenedApp> {
      const stored = await library.getApp(name);
      return { ...stored, canGoOn: (await library.findCheckpoint(stored.app.url))?.storedAs === name };
    },

    async site(url: string): Promise<Site> {
      const state = await host.connect();
      if (state.status !== 'connected') return { host: state };
      const [stored, checkpoint] = await Promise.all([library.findApp(url), library.findCheckpoint(url)]);
      return { host: state, stored, checkpointDrafts: checkpoint?.drafts.length };
    },

    async overview(): Promise<Overview> {
      const [listed, origins, held] = await Promise.all([
        library.summariseApps(),
        library.allowedOrigins(),
        // A damaged file is already reported in each app's notices.
        library.heldByOrigin().catch(() => ({})),
      ]);
      return { ...listed, origins, held, profile: await profile() };
    },
  };
}

export function createCommands(background: Background, jobs: Jobs, questions: Questions): PanelCommands {
  const { service, library, runtime } = background;
  const recordings = new Recordings(background);
  const watches = new Watches(background);

  async function tabInFront(url: string): Promise<string> {
    const tab = (await personTab(background, url)) ?? (await openInFront(background, url));
    await runtime.driver.showTab(tab);
    return tab;
  }

  /** With `since`, an earlier state of the app, it validates only the tools approved after that. */
  function validate(stored: StoredApp, since?: StoredApp): Promise<void> {
    const { app } = stored;
    const about = { origin: originOf(app), title: `Validating ${app.displayName}`, app: app.name };
    return jobs.start(about, validation(background, stored, since && scopeOfApproval(since, stored)));
  }

  return {
    editDraft: library.editDraft,
    tickDrafts: library.tickDrafts,
    discardDrafts: library.discardDrafts,
    clearActivity: library.clearActivity,
    removeDrafts: library.removeDrafts,
    forgetRemovals: library.forgetRemovals,
    removeTool: library.removeTool,
    removeApp: library.removeApp,
    judgeRequest: library.judgeRequest,
    setPolicy: library.setPolicy,
    validate: async (name: string): Promise<void> => validate({ ...(await library.getApp(name)), notices: [] }),
    endJob: (id: string): Promise<void> => jobs.end(id),
    answer: async (id: string, yes: boolean): Promise<void> => questions.answer(id, yes),

    learn(order: LearnOrder): Promise<void> {
      const { origin, host } = parseWebUrl(order.url);
      const title = `${order.mode === 'repair' ? 'Repairing' : 'Learning'} ${host}`;
      return jobs.start({ origin, title, app: order.app, order }, learning(background, order));
    },

    revokeOrigin(origin: string): Promise<void> {
      runtime.tasks?.endWhere((grant) => grant.origin === origin, 'the person revoked its site');
      return library.revokeOrigin(origin);
    },
    endTask: async (id: string): Promise<void> =>
      runtime.tasks?.endWhere((grant) => grant.id === id, 'the person ended it'),

    async watch(url: string): Promise<void> {
      const { origin, host } = parseWebUrl(url);
      const about = {
        origin,
        title: `Watching ${host}`,
        watching: { phase: 'starting' as const, waiting: 0, passedOver: [] },
      };
      await jobs.start(about, watches.work(origin, await tabInFront(url)));
    },
    stopWatching: async (origin): Promise<void> => watches.stop(origin),

    async record(url: string, name?: string): Promise<void> {
      const { origin, host } = parseWebUrl(url);
      const about = { origin, title: `Recording ${host}`, recording: { phase: 'starting' as const, steps: [], name } };
      await jobs.start(about, recordings.work(origin, await tabInFront(url), name));
    },
    pointAt: async (origin, what): Promise<void> => recordings.point(origin, what ?? undefined),
    removeStep: async (origin, id): Promise<void> => recordings.removeStep(origin, id),
    stopRecording: async (origin, name): Promise<void> => recordings.stop(origin, name),

    async showTargets(name: string, id: string, isDraft: boolean): Promise<number[]> {
      const { app, drafts, tools } = await library.getApp(name);
      const repairs = (!isDraft && tools.find(({ recipe }) => recipe.id === id)?.repairs) || [];
      return showTargets(background, app, applyRepairs(recipeWithId(isDraft ? drafts : tools, id), repairs));
    },

    async approve(name: string, approvals: Approval[]): Promise<void> {
      const since = await library.getApp(name);
      await validate(await library.approve(name, approvals), since);
    },

    async rehearseDraft(name: string, id: string, args: Arguments): Promise<ToolResult> {
      const { app, drafts } = await library.getApp(name);
      const sourceTab = await personTab(background, app.url);
      return service.rehearseRecipe({ app, recipe: recipeWithId(drafts, id), args, sourceTab }, personCall());
    },

    async runTool(name: string, id: string, args: Arguments): Promise<ToolResult> {
      const { app, tools } = await library.getApp(name);
      return service.runTool({ app, recipe: recipeWithId(tools, id), args }, personCall());
    },
  };
}

function recipeWithId(holders: { recipe: Recipe }[], id: string): Recipe {
  const holder = holders.find(({ recipe }) => recipe.id === id);
  if (holder) return holder.recipe;
  throw new RoteError('invalid_input', `${id} has been removed.`, 'Look at the list again.');
}

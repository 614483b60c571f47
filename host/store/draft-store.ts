import type { FoundRoute } from '../../shared/protocol/authority.ts';
import type { Evidence, Learned, LearnMode } from '../../shared/protocol/learning.ts';
import type { DraftEdit, Library, RouteMiss, StoredApp } from '../../shared/protocol/library.ts';
import { type App, appSchema } from '../../shared/recipe/app.ts';
import type { Draft } from '../../shared/recipe/recipe.ts';
import { conform } from '../files/json-file.ts';
import type { Pending, State, StoredDraft } from '../files/schemas.ts';
import {
  newState,
  readPending,
  readState,
  stateFor,
  toStoredApp,
  writeExploration,
  writePending,
  writeState,
} from './app-files.ts';
import { checkedPolicy } from './approval.ts';
import type { Changes } from './changes.ts';
import { clearCheckpoints, findCheckpoint, saveCheckpoint } from './checkpoints.ts';
import { Decisions } from './decisions.ts';
import {
  admit,
  checkNameIsFree,
  currentPending,
  draftOfTool,
  draftWithId,
  keptTools,
  toolWithId,
  withEdit,
} from './drafts.ts';
import { mergeLearned } from './merge.ts';
import { addMisses } from './route-misses.ts';
import { withRoutes } from './routes.ts';
import { addTraces } from './traces.ts';

export interface DraftStore
  extends Pick<
    Library,
    | 'saveLearned'
    | 'offerRoutes'
    | 'noteRouteMisses'
    | 'saveDraft'
    | 'editDraft'
    | 'tickDrafts'
    | 'discardDrafts'
    | 'removeDrafts'
    | 'forgetRemovals'
  > {
  /** Stores imported drafts: as the next version of the app at their address, or as a new app. */
  saveImported(app: App, drafts: Draft[], options: { separate: boolean }): Promise<StoredApp>;
}

export function openDrafts(home: string, changes: Changes): DraftStore {
  async function save(state: State, pending: Pending, decisions: Decisions): Promise<StoredApp> {
    // Until its first approval, an app is whatever was last learned of it.
    const next = state.version ? state : { ...state, app: pending.app, profile: pending.profile };
    if (next !== state) await writeState(home, next);
    await decisions.write(home, next, pending);
    await writePending(home, pending);
    return toStoredApp(home, next);
  }

  async function merge(
    state: State,
    app: App,
    mode: Pending['mode'],
    found: Draft[],
    profile?: string,
  ): Promise<StoredApp> {
    // Learning afresh is the way out of damaged drafts.
    const earlier = await readPending(home, state).catch(() => currentPending(state, undefined));
    const decisions = await Decisions.read(home, state, earlier);
    const drafts = mergeLearned(state, earlier, decisions, mode, found);
    const address = mode === 'fresh' || !state.version ? app : withFrameOrigins(state.app, app);
    return save(
      state,
      { app: { ...address, name: state.app.name }, profile, mode, basedOn: state.version, drafts },
      decisions,
    );
  }

  function update(
    name: string,
    change: (pending: Pending, decisions: Decisions, state: State) => StoredDraft[],
  ): Promise<StoredApp> {
    return changes.make('apps', async () => {
      const state = await readState(home, name);
      const pending = await readPending(home, state);
      const decisions = await Decisions.read(home, state, pending);
      return save(state, { ...pending, drafts: change(pending, decisions, state) }, decisions);
    });
  }

  return {
    saveLearned: (learned: Learned, options: { mode: LearnMode; profile: string; app?: string }): Promise<StoredApp> =>
      changes.make('apps', async () => {
        const { mode, profile } = options;
        const app = checked(learned.app);
        const known = (): Promise<State> => (options.app ? readState(home, options.app) : stateFor(home, app, profile));
        const state = await (mode === 'separate' ? newState(home, app, profile) : known());
        const { name } = state.app;
        await merge(state, app, mode === 'separate' ? 'fresh' : mode, learned.drafts, profile);
        if (mode !== 'repair') {
          const { evidence, unfinished, rest = unfinished?.checkpoint } = learned;
          const revisited = new Set(evidence?.traces.map(({ place }) => place.url));
          await writeExploration(home, name, learned);
          if (evidence)
            await addTraces(
              home,
              { ...app, name },
              evidence,
              ({ source, place }) => source !== 'explored' || (mode === 'extend' && !revisited.has(place.url)),
            );
          await clearCheckpoints(home, app);
          if (rest) await saveCheckpoint(home, { ...rest, storedAs: name });
        }
        return toStoredApp(home, await readState(home, name));
      }),

    saveImported: (app: App, drafts: Draft[], { separate }: { separate: boolean }): Promise<StoredApp> =>
      changes.make('apps', async () => {
        const state = await (separate ? newState : stateFor)(home, checked(app), undefined);
        return merge(state, app, 'fresh', drafts, state.profile);
      }),

    saveDraft: (app: App, draft: Draft, profile: string, traces: Evidence['traces'] = []): Promise<StoredApp> =>
      changes.make('apps', async () => {
        const state = await stateFor(home, checked(app), profile);
        const pending = await readPending(home, state);
        const decisions = await Decisions.read(home, state, pending);
        const admitted = admit(draft, [...state.tools, ...pending.drafts]);
        const { id } = admitted.recipe;
        const before = pending.drafts.find(({ recipe }) => recipe.id === id) ?? toolWithId(state, id);
        if (before) decisions.noteEdit(before.recipe, admitted.recipe);
        else decisions.forget(id);
        // The person's yes was for the steps that they saw.
        if (admitted.source !== 'explored') decisions.change(id, { risk: undefined });
        const drafts = [...new Map([...pending.drafts, admitted].map((each) => [each.recipe.id, each])).values()];
        // A new tool is more than a repair.
        const mode = pending.mode === 'fresh' ? 'fresh' : 'extend';
        const owner = pending.profile ?? profile;
        const stored = await save(
          state,
          { ...pending, app: withFrameOrigins(pending.app, app), profile: owner, mode, drafts },
          decisions,
        );
        if (traces.length > 0) await addTraces(home, stored.app, { traces }, () => true);
        return stored;
      }),

    async offerRoutes(app: string, routes: FoundRoute[]): Promise<void> {
      await update(app, ({ drafts, mode }, _decisions, state) => withRoutes(drafts, keptTools(state, mode), routes));
    },

    noteRouteMisses: (app: string, misses: RouteMiss[]): Promise<void> =>
      changes.make('apps', async () => addMisses(home, (await readState(home, app)).app.name, misses)),

    editDraft: (app: string, id: string, { ticked, policy, ...edit }: DraftEdit): Promise<StoredApp> =>
      update(app, (pending, decisions, state) => {
        const tool = pending.drafts.some(({ recipe }) => recipe.id === id) ? undefined : toolWithId(state, id);
        const draft = tool ? draftOfTool(tool) : draftWithId(pending, id);
        const recipe = withEdit(draft.recipe, edit);
        checkNameIsFree(recipe, [...keptTools(state, pending.mode), ...pending.drafts]);
        decisions.noteEdit(draft.recipe, recipe);
        decisions.choose(recipe, {
          ...(ticked !== undefined && { ticked }),
          ...(policy && { policy: checkedPolicy(policy) }),
        });
        const next = { ...draft, recipe, ticked: ticked ?? draft.ticked };
        return tool ? [...pending.drafts, next] : pending.drafts.map((other) => (other === draft ? next : other));
      }),

    async tickDrafts(app: string, ids: string[], ticked: boolean): Promise<void> {
      await update(app, ({ drafts }, decisions) => {
        const isMeant = ({ recipe }: StoredDraft): boolean => ids.includes(recipe.id);
        for (const { recipe } of drafts.filter(isMeant)) decisions.choose(recipe, { ticked });
        return drafts.map((draft) => (isMeant(draft) ? { ...draft, ticked } : draft));
      });
    },

    discardDrafts: (app: string): Promise<void> =>
      changes.make('apps', async () => {
        const state = await readState(home, app);
        await writePending(home, currentPending(state, undefined));
        const checkpoint = await findCheckpoint(home, state.app.url);
        // Resuming from the checkpoint would bring the discarded drafts back.
        if (checkpoint?.storedAs === app) await clearCheckpoints(home, state.app);
      }),

    removeDrafts: (app: string, ids: string[]): Promise<StoredApp> =>
      update(app, ({ drafts, mode }, decisions, state) => {
        // Only explored drafts are noted as removed, since no other could come back. Removing the repair of a tool does
        // not reject the tool.
        for (const {
          recipe: { id, name },
          source,
        } of drafts.filter(({ recipe }) => ids.includes(recipe.id)))
          if (source === 'explored' && (mode === 'fresh' || !toolWithId(state, id)))
            decisions.change(id, { removed: name });
        return drafts.filter(({ recipe }) => !ids.includes(recipe.id));
      }),

    forgetRemovals: (app: string): Promise<StoredApp> =>
      update(app, ({ drafts }, decisions) => {
        for (const { id } of decisions.all) decisions.change(id, { removed: undefined });
        return drafts;
      }),
  };
}

function checked(app: App): App {
  return conform(appSchema, app, 'The app', 'Give it a name like my-notes.');
}

function withFrameOrigins(app: App, other: App): App {
  return { ...app, frameOrigins: [...new Set([...app.frameOrigins, ...other.frameOrigins])] };
}

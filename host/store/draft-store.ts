import type { Learned, LearnMode } from '../../shared/protocol/learning.ts';
import type { Library, StoredApp } from '../../shared/protocol/library.ts';
import { type App, appSchema } from '../../shared/recipe/app.ts';
import type { Draft } from '../../shared/recipe/recipe.ts';
import { conform } from '../files/json-file.ts';
import type { Pending, State, StoredDraft, Wording } from '../files/schemas.ts';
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
import type { Changes } from './changes.ts';
import { clearCheckpoints, saveCheckpoint } from './checkpoints.ts';
import {
  admit,
  checkNameIsFree,
  currentPending,
  draftWithId,
  keptTools,
  mergeLearned,
  reword,
  toolWithId,
} from './drafts.ts';

export interface DraftStore extends Pick<Library, 'saveLearned' | 'saveDraft' | 'editDraft' | 'removeDrafts'> {
  /** Stores imported drafts: as the next version of the app at their address, or as a new app. */
  saveImported(app: App, drafts: Draft[], options: { separate: boolean }): Promise<StoredApp>;
}

export function openDrafts(home: string, changes: Changes): DraftStore {
  async function save(state: State, pending: Pending): Promise<StoredApp> {
    // Until its first approval, an app is whatever was last learned of it.
    const next = state.version ? state : { ...state, app: pending.app, profile: pending.profile };
    if (next !== state) await writeState(home, next);
    await writePending(home, pending);
    return toStoredApp(home, next);
  }

  async function merged(state: State, app: App, mode: Pending['mode'], found: Draft[]): Promise<Pending> {
    // Learning afresh is the way out of damaged drafts.
    const earlier = await readPending(home, state).catch(() => currentPending(state, undefined));
    const drafts = mergeLearned(state, earlier, mode, found);
    const address = mode === 'fresh' || !state.version ? app : withFrameOrigins(state.app, app);
    return { app: { ...address, name: state.app.name }, profile: state.profile, mode, basedOn: state.version, drafts };
  }

  function update(name: string, change: (pending: Pending, state: State) => StoredDraft[]): Promise<StoredApp> {
    return changes.make('apps', async () => {
      const state = await readState(home, name);
      const pending = await readPending(home, state);
      return save(state, { ...pending, drafts: change(pending, state) });
    });
  }

  return {
    saveLearned: (learned: Learned, options: { mode: LearnMode; profile: string; app?: string }): Promise<StoredApp> =>
      changes.make('apps', async () => {
        const { mode, profile } = options;
        const app = checked(learned.app);
        const known = (): Promise<State> => (options.app ? readState(home, options.app) : stateFor(home, app, profile));
        const state = await (mode === 'separate' ? newState(home, app, profile) : known());
        const pending = await merged(state, app, mode === 'separate' ? 'fresh' : mode, learned.drafts);
        await save(state, { ...pending, profile });
        if (mode !== 'repair') {
          await writeExploration(home, state.app.name, learned);
          await clearCheckpoints(home, app);
          if (learned.unfinished) await saveCheckpoint(home, learned.unfinished.checkpoint);
        }
        return toStoredApp(home, await readState(home, state.app.name));
      }),

    saveImported: (app: App, drafts: Draft[], { separate }: { separate: boolean }): Promise<StoredApp> =>
      changes.make('apps', async () => {
        const state = await (separate ? newState : stateFor)(home, checked(app), undefined);
        return save(state, await merged(state, app, 'fresh', drafts));
      }),

    saveDraft: (app: App, draft: Draft, profile: string): Promise<StoredApp> =>
      changes.make('apps', async () => {
        const state = await stateFor(home, checked(app), profile);
        const pending = await readPending(home, state);
        const { id } = draft.recipe;
        const { name, description } = { ...toolWithId(state, id)?.wording };
        const admitted = admit(draft, {}, [...state.tools, ...pending.drafts]);
        // The person's wording is remembered for as long as a revision keeps it.
        if (name === admitted.recipe.name) admitted.wording.name = name;
        if (description === admitted.recipe.description) admitted.wording.description = description;
        const drafts = [...new Map([...pending.drafts, admitted].map((each) => [each.recipe.id, each])).values()];
        // A new tool is more than a repair.
        const mode = pending.mode === 'fresh' ? 'fresh' : 'extend';
        const owner = pending.profile ?? profile;
        return save(state, { ...pending, app: withFrameOrigins(pending.app, app), profile: owner, mode, drafts });
      }),

    editDraft: (app: string, id: string, edit: Wording & { ticked?: boolean }): Promise<StoredApp> =>
      update(app, (pending, state) => {
        const draft = draftWithId(pending, id);
        const edited = { ...reword(draft, edit), ticked: edit.ticked ?? draft.ticked };
        checkNameIsFree(edited.recipe, [...keptTools(state, pending.mode), ...pending.drafts]);
        return pending.drafts.map((other) => (other === draft ? edited : other));
      }),

    removeDrafts: (app: string, ids: string[]): Promise<StoredApp> =>
      update(app, ({ drafts }) => drafts.filter(({ recipe }) => !ids.includes(recipe.id))),
  };
}

function checked(app: App): App {
  return conform(appSchema, app, 'The app', 'Give it a name like my-notes.');
}

function withFrameOrigins(app: App, other: App): App {
  return { ...app, frameOrigins: [...new Set([...app.frameOrigins, ...other.frameOrigins])] };
}

import type { Authority, CallRecord, Grant } from '../../shared/protocol/authority.ts';
import type { Tool } from '../../shared/protocol/library.ts';
import { type App, originOf } from '../../shared/recipe/app.ts';
import { type Recipe, recipeSchema } from '../../shared/recipe/recipe.ts';
import { cachedByFile, conform, readStored } from '../files/json-file.ts';
import { appPaths, unknownApp } from '../files/layout.ts';
import { type State, stateOutlineSchema } from '../files/schemas.ts';
import { inFolder, writeState } from './app-files.ts';
import { toolNamed, withCall } from './approval.ts';
import { logCalls } from './call-log.ts';
import type { Changes } from './changes.ts';
import { Health } from './health.ts';

export interface CallStore extends Pick<Authority, 'grant' | 'recordCall'> {
  /** One approved tool with what running it needs, without reading the rest of its app. */
  getTool(app: string, tool: string): Promise<Tool & { app: App; profile?: string }>;
}

/** What every call of a tool needs from the store. */
export function openCalls(home: string, changes: Changes): CallStore {
  const readOutline = cachedByFile((path) => readStored(path, stateOutlineSchema));
  const conformed = new WeakMap<object, Recipe>();
  const unwritten = new Map<string, { records: CallRecord[]; written: Promise<void> }>();

  async function writeRecords(app: string, records: CallRecord[]): Promise<void> {
    unwritten.delete(app);
    const state = await readOutline(appPaths(home, app).state);
    if (!state) return;
    const health = await Health.read(home, inFolder(state, app));
    for (const record of records) health.noteCall(record);
    await health.write();
    const taught = records.reduce<State>(withCall, state);
    if (taught !== state) await writeState(home, inFolder(taught, app));
    await logCalls(
      home,
      records.map(({ repairs: _repairs, blamesApp: _blamesApp, ...entry }) => ({ ...entry, app })),
    );
  }

  return {
    async grant(app: string, name: string): Promise<Grant | undefined> {
      const state = await readOutline(appPaths(home, app).state);
      const tool = state?.tools.find(({ recipe }) => recipe.name === name);
      return (
        state && tool && { hash: tool.hash, origin: originOf(state.app), policy: tool.policy, repairs: tool.repairs }
      );
    },

    async getTool(app: string, name: string): Promise<Tool & { app: App; profile?: string }> {
      const path = appPaths(home, app).state;
      const stored = await readOutline(path);
      if (!stored) throw await unknownApp(home, app);
      const state = inFolder(stored, app);
      const { recipe, policy, repairs } = toolNamed(state, name);
      const checked = conformed.get(recipe) ?? conform(recipeSchema, recipe, `${name} in ${path}`);
      conformed.set(recipe, checked);
      return { app: state.app, profile: state.profile, recipe: checked, policy, repairs };
    },

    /** Calls that end while a write is under way share the next one. */
    recordCall(app: string, record: CallRecord): Promise<void> {
      const waiting = unwritten.get(app);
      if (waiting) {
        waiting.records.push(record);
        return waiting.written;
      }
      const records = [record];
      const written = changes
        .make('calls', () => writeRecords(app, records))
        .finally(() => unwritten.get(app)?.records === records && unwritten.delete(app));
      unwritten.set(app, { records, written });
      return written;
    },
  };
}

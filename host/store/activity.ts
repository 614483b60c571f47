import { type Activity, type ActivityPage, type ActivityQuery, isAskedFor } from '../../shared/protocol/activity.ts';
import type { Library } from '../../shared/protocol/library.ts';
import { type App, isInApp } from '../../shared/recipe/app.ts';
import { unknownApp } from '../files/layout.ts';
import type { State } from '../files/schemas.ts';
import { readOutlines, writeState } from './app-files.ts';
import { forgetCalls, logCalls, loggedCalls } from './call-log.ts';
import type { Changes } from './changes.ts';

export type ActivityStore = Pick<Library, 'activity' | 'logActivity' | 'clearActivity'>;

/** A call of a site's own tool, or an act of teaching, belongs to the app whose page it was on. */
export function isOfApp(app: App, entry: Activity): boolean {
  return entry.app ? entry.app === app.name : isInApp(app, entry.url ?? '');
}

export function openActivity(home: string, changes: Changes): ActivityStore {
  async function scopeOf(name?: string): Promise<{ states: State[]; isMeant(entry: Activity): boolean }> {
    const all = await readOutlines(home);
    if (name === undefined) return { states: all, isMeant: (): boolean => true };
    const state = all.find(({ app }) => app.name === name);
    if (!state) throw await unknownApp(home, name);
    return { states: [state], isMeant: (entry): boolean => isOfApp(state.app, entry) };
  }

  return {
    logActivity: (entry: Activity): Promise<void> => changes.make('calls', () => logCalls(home, [entry])),

    async activity(query: ActivityQuery): Promise<ActivityPage> {
      const { offset = 0, limit = Number.POSITIVE_INFINITY } = query;
      const { states, isMeant } = await scopeOf(query.app);
      const ofFormat1 = states.flatMap(({ app, recentCalls }) =>
        recentCalls.map((call) => ({ ...call, app: app.name })),
      );
      const entries = [...(await loggedCalls(home)), ...ofFormat1]
        .filter((entry) => isMeant(entry) && isAskedFor(entry, query))
        .sort((one, other) => Number(one.at < other.at) - Number(one.at > other.at));
      return { entries: entries.slice(offset, offset + limit), total: entries.length };
    },

    clearActivity: (app?: string): Promise<number> =>
      changes.make('calls', async () => {
        const { states, isMeant } = await scopeOf(app);
        const forgotten = await forgetCalls(home, isMeant);
        for (const state of states.filter(({ recentCalls }) => recentCalls.length > 0))
          await writeState(home, { ...state, recentCalls: [] });
        return forgotten + states.flatMap(({ recentCalls }) => recentCalls).length;
      }),
  };
}

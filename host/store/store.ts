import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Account } from '../../shared/protocol/account.ts';
import type { Policy } from '../../shared/protocol/authority.ts';
import type { HeldRequest, Verdict } from '../../shared/protocol/held.ts';
import type { Checkpoint } from '../../shared/protocol/learning.ts';
import type { Approval, Library, StoredApp, ValidationReport } from '../../shared/protocol/library.ts';
import { type App, isInApp, originOf } from '../../shared/recipe/app.ts';
import type { Recipe } from '../../shared/recipe/recipe.ts';
import { messageOf } from '../../shared/result/result.ts';
import { FileByOrigin } from '../files/by-origin.ts';
import { conform } from '../files/json-file.ts';
import { appNames, appPaths, unknownApp } from '../files/layout.ts';
import { type ApprovedTool, accountsSchema, type HeldByOrigin, reportSchema, type State } from '../files/schemas.ts';
import { renderServerFiles, writeServerFiles } from '../generate/server-files.ts';
import { isOfApp, openActivity } from './activity.ts';
import { readOutlines, readPending, readState, toStoredApp, writePending, writeState } from './app-files.ts';
import { checkedPolicy, toolNamed, withApprovals, withTools, withValidation } from './approval.ts';
import { forgetCalls } from './call-log.ts';
import { type CallStore, openCalls } from './calls.ts';
import { writeCatalogue } from './catalogue.ts';
import { Changes, type Topic } from './changes.ts';
import { clearCheckpoints, findCheckpoint, saveCheckpoint } from './checkpoints.ts';
import { Decisions } from './decisions.ts';
import { type DraftStore, openDrafts } from './draft-store.ts';
import { currentPending } from './drafts.ts';
import { Health } from './health.ts';
import { heldFile, withFindings, withVerdict } from './requests.ts';
import { openSettings } from './settings.ts';
import { summariseApps } from './summaries.ts';
import { openWriteMarks, type WriteMarks } from './write-marks.ts';

const accountsFile: FileByOrigin<Account> = new FileByOrigin('accounts.json', accountsSchema);

/** What an MCP client is told of a tool. `getTool` has the whole recipe. */
export interface ListedTool {
  app: App;
  policy: Policy;
  recipe: Pick<Recipe, 'name' | 'description' | 'parameters' | 'risk' | 'intent'>;
}

export interface Store extends Library, CallStore, DraftStore, WriteMarks {
  home: string;
  /** Every approved tool that is not off. Apps that cannot be read are left out; `listApps` names them. */
  listTools(): Promise<ListedTool[]>;
  /** Calls the listener after a change by any process, at times more than once. It keeps no process alive. */
  watch(listener: (topic: Topic) => void, signal: AbortSignal): void;
  /** Binds the app, and its drafts, to another browser profile. */
  setProfile(app: string, profile: string): Promise<StoredApp>;
  /** Writes the generated files again. `force` also replaces hand-edited ones, after copying them aside. */
  regenerate(app: string, force: boolean): Promise<StoredApp>;
  /** Resolves once everything this process has asked to be written is. */
  settled(): Promise<void>;
}

/** Reads take no lock, since every file is replaced whole. Nothing is created before the first change or watch. */
export function openStore(folder: string): Store {
  const home = resolve(folder);
  const changes = new Changes(home);
  const getApp = async (name: string): Promise<StoredApp> => toStoredApp(home, await readState(home, name));
  const heldRequests = async (origin: string): Promise<HeldRequest[]> => (await heldFile.read(home))[origin] ?? [];
  const appsOn = async (origin: string): Promise<App[]> =>
    (await readOutlines(home)).map(({ app }) => app).filter((app) => originOf(app) === origin);

  /** Replacing `state.json` is the change. The server and the catalogue follow from it. */
  async function publish(state: State, force: boolean = false): Promise<string[]> {
    const held = await heldRequests(originOf(state.app));
    const files = state.version ? await renderServerFiles(home, state, held) : undefined;
    await writeState(home, state);
    const notices = files ? await writeServerFiles(home, state.app.name, files, force) : [];
    await writeCatalogue(home);
    return notices;
  }

  /** Changes an approved tool, and what is remembered of it. */
  function decide(
    name: string,
    tool: string,
    change: (state: State, tool: ApprovedTool, decisions: Decisions) => State,
  ): Promise<StoredApp> {
    return update(name, async (state) => {
      const pending = await readPending(home, state).catch(() => currentPending(state, undefined));
      // A tool can be turned off or removed whatever has become of the other files.
      const decisions = await Decisions.read(home, state, pending).catch(() => undefined);
      const next = change(state, toolNamed(state, tool), decisions ?? new Decisions());
      await decisions?.write(home, next, pending);
      return next;
    });
  }

  function update(
    name: string,
    change: (state: State) => State | Promise<State>,
    force: boolean = false,
  ): Promise<StoredApp> {
    return changes.make('apps', async () => {
      const state = await change(await readState(home, name));
      return toStoredApp(home, state, await publish(state, force));
    });
  }

  return {
    home,
    getApp,
    heldRequests,
    ...openSettings(home, changes),
    ...openCalls(home, changes),
    ...openActivity(home, changes),
    ...openWriteMarks(home),
    summariseApps: (): ReturnType<Library['summariseApps']> => summariseApps(home),
    ...openDrafts(home, changes),
    watch: (listener: (topic: Topic) => void, signal: AbortSignal): void => changes.watch(listener, signal),
    settled: (): Promise<void> => changes.settled(),
    saveCheckpoint: (checkpoint: Checkpoint): Promise<void> =>
      changes.make('calls', () => saveCheckpoint(home, checkpoint)),
    regenerate: (name: string, force: boolean): Promise<StoredApp> => update(name, (state) => state, force),
    findCheckpoint: (url: string): Promise<Checkpoint | undefined> => findCheckpoint(home, url),

    saveDownload: async (file, downloads = join(home, 'downloads')): Promise<string> =>
      (await import('./downloads.ts')).saveDownload(file, downloads),

    accounts: async (origin: string): Promise<Account[]> => (await accountsFile.read(home))[origin] ?? [],
    setAccounts: (origin: string, accounts: Account[]): Promise<void> =>
      changes.make('calls', () => accountsFile.change(home, origin, () => accounts)),

    heldByOrigin: (): Promise<HeldByOrigin> => heldFile.read(home),
    noteHeld: (origin: string, found: HeldRequest[]): Promise<void> =>
      changes.make('calls', () => heldFile.change(home, origin, (entries) => withFindings(entries, found))),

    judgeRequest: (origin: string, request: string, verdict: Verdict): Promise<void> =>
      changes.make('apps', async () => {
        await heldFile.change(home, origin, (entries) => withVerdict(entries, request, verdict));
        // A copy of a generated server takes the verdicts along.
        for (const { name } of await appsOn(origin)) await publish(await readState(home, name));
      }),

    async listApps(): ReturnType<Library['listApps']> {
      const apps: StoredApp[] = [];
      const unreadable: { name: string; error: string }[] = [];
      for (const name of await appNames(home)) {
        if (!existsSync(appPaths(home, name).state)) continue;
        await getApp(name).then(
          (app) => apps.push(app),
          (error: unknown) => unreadable.push({ name, error: messageOf(error) }),
        );
      }
      return { apps, unreadable };
    },

    async listTools(): Promise<ListedTool[]> {
      return (await readOutlines(home)).flatMap(({ app, tools }) =>
        tools
          .filter(({ policy }) => policy !== 'off')
          .map(({ policy, recipe: { name, description, parameters, risk, intent } }) => ({
            app,
            policy,
            recipe: { name, description, parameters, risk, intent },
          })),
      );
    },

    async findApp(url: string): Promise<StoredApp | undefined> {
      const [best] = (await readOutlines(home))
        .map(({ app }) => app)
        .filter((app) => isInApp(app, url))
        .sort((first, second) => second.basePath.length - first.basePath.length);
      return best && getApp(best.name);
    },

    approve: (name: string, approvals: Approval[]): Promise<StoredApp> =>
      changes.make('apps', async () => {
        const before = await readState(home, name);
        const pending = await readPending(home, before);
        const decisions = await Decisions.read(home, before, pending);
        const state = withApprovals(before, pending, decisions, approvals);
        await decisions.write(home, state, pending);
        const notices = await publish(state);
        const drafts = pending.drafts
          .filter(({ recipe }) => !approvals.some(({ id }) => id === recipe.id))
          .map((draft) => ({ ...draft, ticked: false }));
        await writePending(home, { ...pending, drafts });
        return toStoredApp(home, state, notices);
      }),

    setPolicy: (name: string, tool: string, wanted: Policy): Promise<StoredApp> =>
      decide(name, tool, (state, chosen, decisions) => {
        const policy = checkedPolicy(wanted);
        decisions.change(chosen.recipe.id, { policy: undefined });
        return { ...state, tools: state.tools.map((other) => (other === chosen ? { ...other, policy } : other)) };
      }),

    setProfile: (name: string, profile: string): Promise<StoredApp> =>
      changes.make('apps', async () => {
        const state = { ...(await readState(home, name)), profile };
        await writePending(home, { ...(await readPending(home, state)), profile });
        return toStoredApp(home, state, await publish(state));
      }),

    removeTool: (name: string, tool: string): Promise<StoredApp> =>
      decide(name, tool, (state, chosen, decisions) => {
        decisions.noteDropped(chosen);
        decisions.choose(chosen.recipe, { ticked: false });
        return withTools(
          state,
          state.tools.filter((other) => other !== chosen),
          'fresh',
        );
      }),

    saveValidation: (name: string, report: ValidationReport): Promise<StoredApp> =>
      update(name, async (state) => {
        const checked = conform(reportSchema, report, 'The report', 'Validate again.');
        const health = await Health.read(home, state);
        health.noteValidation(checked);
        await health.write();
        return withValidation(state, checked);
      }),

    removeApp: (name: string): Promise<void> =>
      changes.make('apps', async () => {
        const { folder: appFolder } = appPaths(home, name);
        if (!existsSync(appFolder)) throw await unknownApp(home, name);
        const removing = (await readOutlines(home)).find(({ app }) => app.name === name)?.app;
        // Moved aside first, so that a kill cannot leave half an app.
        const removed = join(home, '.removed');
        await rm(removed, { recursive: true, force: true });
        await rename(appFolder, removed);
        await writeCatalogue(home);
        await rm(removed, { recursive: true, force: true });
        await forgetCalls(home, (entry) => (removing ? isOfApp(removing, entry) : entry.app === name));
        // A checkpoint holds traces too.
        if (removing) await clearCheckpoints(home, removing);
        const origin = removing && originOf(removing);
        if (!origin || (await appsOn(origin)).length > 0) return;
        await heldFile.change(home, origin, () => []);
        await accountsFile.change(home, origin, () => []);
      }),
  };
}

import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { writeFile } from 'atomically';
import { gapsIn, type Learned, toolNameFor } from '../../shared/protocol/learning.ts';
import type { StoredApp } from '../../shared/protocol/library.ts';
import { type App, originOf } from '../../shared/recipe/app.ts';
import { messageOf } from '../../shared/result/result.ts';
import { readStored, writeStored } from '../files/json-file.ts';
import { appNames, appPaths, unknownApp } from '../files/layout.ts';
import {
  logSchema,
  type Pending,
  pendingSchema,
  type State,
  stateOutlineSchema,
  stateSchema,
} from '../files/schemas.ts';
import { registerCommand } from '../generate/register-command.ts';
import { Decisions } from './decisions.ts';
import { changeOf, currentPending, keptTools, toolWithId } from './drafts.ts';
import { Health } from './health.ts';
import { heldFile } from './requests.ts';
import { reasonsFor } from './route-misses.ts';

/** Well under any limit on open files. */
const READ_AT_ONCE = 32;
const NAME_STEM_LENGTH = 44;

export async function readState(home: string, name: string): Promise<State> {
  const state = await readStored(appPaths(home, name).state, stateSchema);
  if (!state) throw await unknownApp(home, name);
  return inFolder(state, name);
}

/** The state of every app that can be read, with recipes checked only in outline. */
export async function readOutlines(home: string): Promise<State[]> {
  const read = async (name: string): Promise<State[]> => {
    const state = await readStored(appPaths(home, name).state, stateOutlineSchema).catch(() => undefined);
    return state ? [inFolder(state, name)] : [];
  };
  const names = await appNames(home);
  const states: State[] = [];
  while (names.length > 0) states.push(...(await Promise.all(names.splice(0, READ_AT_ONCE).map(read))).flat());
  return states;
}

/** An app is named by its folder, also after a person has copied or renamed that. */
export function inFolder<Data extends { app: App }>(data: Data, name: string): Data {
  return { ...data, app: { ...data.app, name } };
}

export async function readPending(home: string, state: State): Promise<Pending> {
  const stored = await readStored(appPaths(home, state.app.name).drafts, pendingSchema);
  return currentPending(state, stored && inFolder(stored, state.app.name));
}

export async function writeState(home: string, state: State): Promise<void> {
  await writeStored(appPaths(home, state.app.name).state, state);
}

export async function writePending(home: string, pending: Pending): Promise<void> {
  await writeStored(appPaths(home, pending.app.name).drafts, pending);
}

export async function writeExploration(home: string, name: string, { log, screenshots }: Learned): Promise<void> {
  const folder = appPaths(home, name).exploration;
  await writeStored(join(folder, 'log.json'), log);
  await rm(join(folder, 'screenshots'), { recursive: true, force: true });
  for (const [file, base64] of Object.entries(screenshots)) {
    const safeName = basename(file).replace(/^\.|[^\w.-]/g, '_');
    await writeFile(join(folder, 'screenshots', safeName), Buffer.from(base64, 'base64'), { mode: 0o600 });
  }
}

/** The stored state of the app at the same origin and base path, else the state of a new app. */
export async function stateFor(home: string, app: App, profile: string | undefined): Promise<State> {
  const same = (await readOutlines(home))
    .map((state) => state.app)
    .filter((other) => originOf(other) === originOf(app) && other.basePath === app.basePath);
  const known = same.find(({ name }) => name === app.name) ?? same[0];
  return known ? readState(home, known.name) : newState(home, app, profile);
}

export async function newState(home: string, app: App, profile: string | undefined): Promise<State> {
  const taken = new Set(await appNames(home));
  let { name } = app;
  for (let count = 2; taken.has(name); count += 1) name = `${app.name.slice(0, NAME_STEM_LENGTH)}-${count}`;
  return { app: { ...app, name }, profile, tools: [], recentCalls: [] };
}

/** Damaged drafts or a damaged log become notices, so that the approved tools go on working. */
export async function toStoredApp(home: string, state: State, told: string[] = []): Promise<StoredApp> {
  const paths = appPaths(home, state.app.name);
  const notices = [...told];
  const note = (error: unknown): undefined => void notices.push(messageOf(error));
  const pending = (await readPending(home, state).catch(note)) ?? currentPending(state, undefined);
  const { mode, drafts } = pending;
  const decisions = (await Decisions.read(home, state, pending).catch(note)) ?? new Decisions();
  const log = await readStored(join(paths.exploration, 'log.json'), logSchema).catch(note);
  const held = await heldFile.read(home).catch(note);
  const health = await Health.read(home, state);
  const staying = new Set([...keptTools(state, mode), ...drafts.filter(({ ticked }) => ticked)].map(idOf));
  const removes = state.tools.filter((tool) => !staying.has(idOf(tool))).map(({ recipe }) => recipe.name);
  const recipes = [...state.tools, ...drafts].map(({ recipe }) => recipe);
  const canRegister = state.tools.length > 0 && state.validation?.passing !== false;
  return {
    app: state.app,
    version: state.version,
    profile: state.profile,
    tools: state.tools.map(({ recipe, policy, repairs }) => ({ recipe, policy, repairs, trouble: health.of(recipe) })),
    drafts: drafts.map(({ wording: _wording, ...draft }) => ({
      ...draft,
      change: changeOf(state, draft.recipe),
      policy: decisions.policyOf(draft, toolWithId(state, draft.recipe.id)),
    })),
    pending: drafts.length > 0 ? { mode, removes } : undefined,
    removed: decisions.all.flatMap(({ removed }) => removed ?? []),
    skipped: log?.skipped ?? [],
    held: held?.[originOf(state.app)] ?? [],
    unexplored: log?.unexplored ?? [],
    gaps: gapsIn(log?.types).filter(
      (gap) =>
        !recipes.some(({ intent, name }) => `${intent.effect} ${intent.entity}` === gap || name === toolNameFor(gap)),
    ),
    withoutRoute: await reasonsFor(home, state.app.name, recipes),
    types: log?.types?.map(({ name }) => name) ?? [],
    validation: state.validation,
    registerCommand: canRegister ? registerCommand(state.app.name, paths.entry) : undefined,
    notices,
  };
}

function idOf({ recipe }: { recipe: { id: string } }): string {
  return recipe.id;
}

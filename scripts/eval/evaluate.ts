import { setTimeout as delay } from 'node:timers/promises';
import { hashRecipe } from '../../shared/recipe/hash.ts';
import type { Effect, Recipe } from '../../shared/recipe/recipe.ts';
import { type Attempt, attemptTask, attemptTool } from './attempt.ts';
import { type Learning, learnAndApprove } from './learn.ts';
import type { Session } from './session.ts';
import type { Task } from './tasks/task.ts';

/** A write that an app finishes in the background would be blamed on the next call. Gitea takes 5 s over a commit. */
const BACKGROUND_WORK_MS = 8000;

export interface Evaluation {
  app: string;
  learning: Learning;
  tasks: Attempt[];
  /** The calls of ticked tools that no task used. */
  otherTools: Attempt[];
}

/** Tools that no task used act on the records that learning saw, so those that spoil a record go last. */
const EFFECT_ORDER: Effect[] = ['list', 'search', 'get', 'create', 'toggle', 'act', 'update', 'delete'];

export function inEffectOrder(recipes: Recipe[]): Recipe[] {
  return recipes.toSorted(
    (one, other) => EFFECT_ORDER.indexOf(one.intent.effect) - EFFECT_ORDER.indexOf(other.intent.effect),
  );
}

export async function evaluate(session: Session, wanted: Task[], budgetSeconds?: number): Promise<Evaluation> {
  const learning = await learnAndApprove(session, budgetSeconds);
  const { app, drafts } = learning.drafted;
  const ticked = drafts.filter((draft) => draft.ticked).map(({ recipe }) => recipe);
  const tickedTools = await session.listTools();

  const unticked = drafts
    .filter((draft) => !draft.ticked)
    .map(({ recipe }) => ({ id: recipe.id, hash: hashRecipe(recipe) }));
  if (unticked.length > 0) await session.store.approve(app.name, unticked);
  const allTools = await session.listTools();

  const tasks: Attempt[] = [];
  async function attemptTasks(last: boolean): Promise<void> {
    for (const task of wanted.filter((each) => Boolean(each.last) === last)) {
      tasks.push(await attemptTask(session, task, tickedTools, allTools));
    }
  }

  await attemptTasks(false);
  await delay(BACKGROUND_WORK_MS);
  const otherTools: Attempt[] = [];
  const unused = inEffectOrder(ticked.filter(({ name }) => !tasks.some(({ call }) => call?.tool === name)));
  const renamed = new Map<string, unknown>();
  for (const recipe of unused) otherTools.push(await attemptTool(session, recipe, renamed));
  await attemptTasks(true);
  return { app: session.app.name, learning, tasks, otherTools };
}

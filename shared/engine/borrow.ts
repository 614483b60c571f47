import { type App, originOf } from '../recipe/app.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import { picksRow, writesBySocket } from '../recipe/step.ts';
import { expandUrl, isSameView } from '../recipe/url-template.ts';
import { RoteError } from '../result/result.ts';
import { unlessGone } from '../tab/frame.ts';
import type { Tab } from '../tab/tab.ts';
import { within } from '../tab/waiting.ts';
import { inPage, type Run } from './context.ts';

/** A page that is stuck or shows a dialog does not answer. */
const ANSWER_MS = 1000;

export class PersonTyping extends RoteError {
  constructor() {
    super('state_error', 'Someone began to type in the tab, so the call stopped.', 'Call again.');
  }
}

/** Whether a tool may run in the person's own tab: it is on the tool's view, and nothing is typed or half done there. */
export async function canBorrow(
  tab: Tab,
  { app, recipe, args }: { app: App; recipe: Recipe; args: Arguments },
): Promise<boolean> {
  if (tab.dialogs.open || tab.loading || !isSameView(tab.url, expandUrl(originOf(app), recipe.view.url, args)))
    return false;
  // The person may have ticked rows on another page of the list.
  if (recipe.steps.some(picksRow)) return false;
  // Nothing tells whether a page that was there before Rote still has its socket.
  if (writesBySocket(recipe)) return false;
  const idle = await Promise.all(tab.frames().map((frame) => unlessGone(inPage(frame).watchPerson())));
  return !idle.includes(false) && !(await unlessGone(inPage(tab.mainFrame).showsDialog()));
}

async function isDisturbed({ tab }: Run): Promise<boolean> {
  return (await Promise.all(tab.frames().map((frame) => unlessGone(inPage(frame).sealEntries())))).includes(false);
}

export async function assertUndisturbed(run: Run): Promise<void> {
  if (run.mode.isBorrowed && (await isDisturbed(run))) throw new PersonTyping();
}

/** Ends the use of the person's tab. If their typing stopped the run, it removes what Rote typed and returns true. */
export async function giveBack(run: Run, hasStopped: boolean): Promise<boolean> {
  if (!run.mode.isBorrowed || run.tab.closed.aborted) return false;
  const end = async (): Promise<boolean> => {
    const wasDisturbed = hasStopped && (await isDisturbed(run));
    const typed = wasDisturbed ? run.form.typedSoFar : [];
    await Promise.all(typed.map(({ handle, typed: text }) => inPage(handle.frame).takeBack(handle.ref, text)));
    await Promise.all(run.tab.frames().map((frame) => inPage(frame).stopWatchingPerson()));
    return wasDisturbed;
  };
  return (
    (await within(
      end().catch(() => false),
      ANSWER_MS,
    )) ?? false
  );
}

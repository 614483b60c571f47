import type { StepOf } from '../../recipe/step.ts';
import { unlessGone } from '../../tab/frame.ts';
import { settle, until } from '../../tab/waiting.ts';
import { bringsForm } from '../acceptance.ts';
import { inPage, type Run } from '../context.ts';
import { outcomeUnknown } from '../failures.ts';
import { click } from '../pointer.ts';

/** By then a click has begun to load a page, sent a request or opened a dialog. */
const REACTION_MS = 500;

/** Says yes to a question that a rehearsal could not see, since only a real press or the server's real answer brings it. */
export async function confirm(run: Run, { action }: StepOf<'confirm'>): Promise<void> {
  const { tab } = run;
  const { documents, fetches, writes } = run.step.atInput;
  if (run.mode.rehearsal) return;
  await until(tab, () => tab.loading || tab.documents > documents || tab.traffic.fetches > fetches, REACTION_MS);
  await settle(tab, run.stepMs);
  // An app that redirects has acted, and the page that follows may be another record's.
  const isNewPage =
    tab.documents > documents
      ? !tab.traffic.wasRedirected
      : (await Promise.all(run.log.writes.slice(writes).map(bringsForm))).includes(true) && (await hasLostControl(run));
  const isUnsent = tab.documents === documents && run.log.writes.length === writes;
  const asker = isNewPage ? 'page' : isUnsent ? 'panel' : 'dialog';
  const frame = tab.mainFrame;
  const answers = await unlessGone(inPage(frame).confirmingButtons(action, asker));
  if (!answers) return;
  const [ref, ...others] = answers;
  if (ref === undefined || others.length > 0)
    throw outcomeUnknown(`The app asks whether to go on with "${action}", and no one button says yes.`);
  await run.runner.beforeConfirming?.();
  await click(run, { frame, ref, through: [] }, 'the button that confirms');
}

/**
 * Whether the clicked control is gone. If it stays, the answer only redrew a part of the page, and any question there
 * is an old one.
 */
async function hasLostControl({ touched }: Run): Promise<boolean> {
  return touched !== undefined && (await unlessGone(inPage(touched.frame).isAnyShown([touched.ref]))) === false;
}

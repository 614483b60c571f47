import { optionsNamed } from '../../language/options.ts';
import { describeTarget } from '../../recipe/wording.ts';
import { RoteError } from '../../result/result.ts';
import { unlessGone } from '../../tab/frame.ts';
import { settle } from '../../tab/waiting.ts';
import { type Chosen, inPage, type Run, resolveValue } from '../context.ts';
import { lookExactly } from '../find.ts';
import { confirmFills } from './fill.ts';
import { select } from './select.ts';
import { setChecked } from './set-checked.ts';

/**
 * Before the committing step: an app may answer one field by drawing the form anew, without what was set meanwhile.
 * Whatever was lost is set once more. `fetches` is the tab's count before the first step.
 */
export async function confirmForm(run: Run, fetches: number): Promise<void> {
  const { tab } = run;
  const { path } = run.step;
  const chosen = run.form.chosen.splice(0);
  if (tab.traffic.fetches > fetches && chosen.length + run.form.filled.length > 1) await settle(tab, run.stepMs);
  const lost = await lostAmong(run, chosen);
  for (const choice of lost) {
    run.step.path = choice.path;
    await (choice.step.do === 'select' ? select(run, choice.step) : setChecked(run, choice.step));
    await settle(tab, run.stepMs);
  }
  run.step.path = path;
  await confirmFills(run);
  const [still] = lost.length > 0 ? await lostAmong(run, chosen) : [];
  if (!still) return;
  throw new RoteError(
    'readback_mismatch',
    `The app keeps changing ${describeTarget(still.step.target)} back.`,
    'It may not allow these values together.',
  );
}

async function lostAmong(run: Run, chosen: Chosen[]): Promise<Chosen[]> {
  const verdicts = await Promise.all(chosen.map((choice) => unlessGone(isLost(run, choice))));
  return chosen.filter((_choice, index) => verdicts[index]);
}

/**
 * Whether a choice was undone. That is not so where the control is gone, or where an "Add" button has since emptied it.
 */
async function isLost(run: Run, { step, ref, documents, clickedSince }: Chosen): Promise<boolean> {
  const now = run.tab.documents === documents ? await lookExactly(run, step.target) : undefined;
  if (!now || (now.ref === ref && clickedSince)) return false;
  const page = inPage(now.frame);
  const values = [resolveValue(run, step.value)].flat().map(String);
  if (step.do === 'set_checked') return (await page.stateOf(now.ref)) === (values[0] !== 'true');
  if ((await page.choiceKindOf(now.ref)) === 'popup') {
    const shown = now.ref === ref ? [] : await Promise.all(values.map((value) => page.showsChoice(now.ref, 0, value)));
    return shown.includes(false);
  }
  const selected = (await page.fixedOptions(now.ref)).filter((option) => option.selected);
  return values.some((value) => optionsNamed(selected, value).length === 0);
}

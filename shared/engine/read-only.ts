import { fold } from '../language/words.ts';
import { MARKING_HINT } from '../protocol/held.ts';
import { originOf } from '../recipe/app.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { targetsOf } from '../recipe/walk.ts';
import { showRequest } from '../requests/signature.ts';
import { RoteError } from '../result/result.ts';
import { DELETES, judgeWrite, requestFacts } from '../risk/write.ts';
import { unlessGone } from '../tab/frame.ts';
import { nameOfWrite, type Write } from '../tab/traffic.ts';
import { inPage, type Run, textOf } from './context.ts';

/** The guard keeps a reading tool from writing. These say what a held request means for the tool's result. */

const MOST_NAMED = 10;
const RELEARN_HINT = 'Learn the app again in repair mode.';

function heldIn({ log: { writes } }: Run): Write[] {
  return writes.filter(({ state, method }) => state === 'held' && method !== 'STORAGE');
}

/** Throws if an input did more than show something. The page then shows a change that was never made. */
export function assertNoAct(run: Run, { steps }: Recipe): void {
  const caused = heldIn(run).filter(({ cause }) => cause !== undefined);
  const isConfirmed = steps.some((step) => step.do === 'confirm' || (step.do === 'answer_dialog' && step.accept));
  const isRepaired = run.log.repairs.some(({ path }) => path.endsWith('.target'));
  const isGrave = (write: Write): boolean => {
    const { danger, caution } = judgeWrite({ labels: [], request: requestFacts(write), page: run.tab.url });
    return danger !== undefined || caution === DELETES;
  };
  const toApp = caused.filter(({ url }) => new URL(url).host === new URL(run.app.url).host);
  const act = toApp.find(
    (write) => isRepaired || isConfirmed || isGrave(write) || (write.navigation && !write.markable),
  );
  if (act) {
    const control = isRepaired ? 'A control of this tool is gone, and its look-alike' : `"${act.cause}"`;
    throw new RoteError(
      isRepaired ? 'selector_not_found' : 'state_error',
      `${control} tried to ${nameOfWrite(act)}. Rote blocked that, since the tool only reads.`,
      RELEARN_HINT,
    );
  }
  const unanswered = toApp.find(({ presumed, navigation }) => presumed || navigation);
  if (unanswered) throw heldRead(run, unanswered);
}

/** Throws if a held request may have been the read itself. Otherwise it gives what was held, for the result. */
export async function weighHeld(run: Run, recipe: Recipe): Promise<string[]> {
  const { guard } = run.tab;
  if (!guard) return [];
  const held = heldIn(run);
  const open = suspectsIn(run);
  const caused = open.find(({ cause }) => cause !== undefined);
  const { items, item, file } = run.log.output;
  const isEmpty = Array.isArray(items) ? items.length === 0 : !item && !file;
  const suspect = isEmpty ? open[0] : caused && !(await showsAnswer(run, recipe)) && caused;
  if (suspect) throw heldRead(run, suspect);
  // A held socket frame is never noted as unneeded: without its answer, the page may still show an older state.
  const frames = open.filter(({ method }) => method === 'SOCKET');
  guard.book.spare(open.flatMap((write) => (!frames.includes(write) && write.markable) || []));
  const names = [
    ...held.filter(({ cause }) => cause !== undefined).map(nameOfWrite),
    ...frames.map(({ markable = '' }) => showRequest(markable, originOf(run.app))),
  ];
  return [...new Set(names)].slice(0, MOST_NAMED);
}

/** The failure to report when the page lacks something and a held request may be the cause. */
export function blameHeld(run: Run): RoteError | undefined {
  const [suspect] = suspectsIn(run);
  return suspect && heldRead(run, suspect);
}

function suspectsIn(run: Run): Write[] {
  const { guard } = run.tab;
  const isOpen = ({ markable }: Write): boolean => markable !== undefined && !guard?.book.entry(markable)?.unneeded;
  return [...new Set([...heldIn(run), ...(guard?.heldOnLoad ?? [])])].filter(isOpen);
}

/** Whether the page has answered the last input: with other rows, or with the record that was asked for. */
async function showsAnswer(run: Run, { steps }: Recipe): Promise<boolean> {
  const list = steps.flatMap((step) => (step.do === 'read' && step.list) || []).at(-1);
  if (list) return (await unlessGone(inPage(run.tab.mainFrame).rowsDigest(list))) !== run.step.atInput.rows;
  const key = steps.flatMap(targetsOf).findLast(({ row }) => row)?.row?.key;
  return key === undefined || fold(JSON.stringify(run.log.output)).includes(fold(textOf(run, key)));
}

function heldRead({ app }: Run, write: Write): RoteError {
  const request = write.markable ? showRequest(write.markable, originOf(app)) : nameOfWrite(write);
  return new RoteError(
    'state_error',
    `The page may lack its data: Rote held back ${request}, which is not known to be a read.`,
    write.markable ? MARKING_HINT : RELEARN_HINT,
  );
}

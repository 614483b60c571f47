import { actionOf } from '../../language/actions.ts';
import { phraseTest } from '../../language/words.ts';
import type { Control, PageMap } from '../../page/scan/page-map.ts';
import type { Step } from '../../recipe/step.ts';
import { wordingOf } from '../../risk/control.ts';
import { until } from '../../tab/waiting.ts';
import { ownWrites, reachesServer } from '../held-writes.ts';
import type { Flow, HeldWrite, Place } from '../observation.ts';
import { hasLeft } from '../routes.ts';
import { PROMPT_ANSWER } from '../workbench.ts';
import type { Probe } from './probe.ts';

export interface Effect {
  /** The flow with this action, and the answer to any dialog that it raised. */
  flow: Flow;
  writes: HeldWrite[];
  /** Where the tab went, or tried to open. */
  url?: string;
  /** What appeared. */
  fresh: PageMap;
}

/** Apps that save in the background do so within about a second. */
export const LATE_WRITE_MS = 1600;

const UNDO_MS = 8000;
const offersUndo = phraseTest('undo,rückgängig,deshacer,desfazer,ongedaan,cofnij,撤销,元に戻す');

/** Performs one step and reports what it did. It waits up to `patienceMs` for a write or for something to appear. */
export async function act(
  { bench, exploration }: Probe,
  before: Flow,
  step: Step,
  label: string,
  patienceMs: number,
): Promise<Effect> {
  const { tab, rehearsal } = bench;
  const [url, writes, dialogs, popups] = [tab.url, bench.writes.length, bench.dialogs.length, rehearsal.popups.length];
  const { documents } = tab;
  await bench.page.markScene();
  await bench.perform([step], before.args);
  const flow = withDialogs(
    { ...before, steps: [...before.steps, step], labels: label ? [...before.labels, label] : before.labels },
    bench.dialogs.slice(dialogs),
  );
  const own = (): HeldWrite[] => ownWrites(bench.writes.slice(writes), flow, exploration.background);
  const movedTo = (): string | undefined => rehearsal.popups[popups] ?? (hasLeft(url, tab.url) ? tab.url : undefined);
  if (tab.documents > documents || (movedTo() && tab.url !== url)) await bench.awaitReady();
  // After a write, a page that was loaded anew has revealed nothing.
  if (tab.documents > documents && own().some(reachesServer)) await bench.page.markScene();
  let fresh = await bench.scan({ fresh: true });
  const hasWritten = (): boolean => own().some((write) => reachesServer(write) || write.carries.length > 0);
  const isCommit = 'commits' in step && step.commits === true;
  const asksMore = fresh.dialog !== undefined || (!isCommit && fresh.controls.length + fresh.forms.length > 0);
  if (!hasWritten() && !movedTo() && !(asksMore && fresh.controls.length > 0) && patienceMs > 0) {
    await until(tab, () => hasWritten() || (own().length > 0 && !isCommit), patienceMs);
    await bench.settle();
    fresh = await bench.scan({ fresh: true });
  }
  // An app that offers to undo sends its write only once that offer has run out.
  if (!hasWritten() && fresh.controls.some(({ label }) => offersUndo(label))) await until(tab, hasWritten, UNDO_MS);
  return { flow, writes: own(), url: movedTo(), fresh };
}

function withDialogs(flow: Flow, dialogs: { type: string; message: string }[]): Flow {
  const question = dialogs.find(({ type }) => type !== 'alert');
  if (!question) return flow;
  const asked = [...(flow.asked ?? []), question.message];
  if (question.type === 'confirm')
    return { ...flow, asked, steps: [...flow.steps, { do: 'answer_dialog', accept: true }] };
  const name = flow.row ? `new_${flow.row.list.key}` : 'name';
  return {
    ...flow,
    asked,
    steps: [...flow.steps, { do: 'answer_dialog', accept: true, value: { param: name } }],
    args: { ...flow.args, [name]: PROMPT_ANSWER },
    parameters: { ...flow.parameters, [name]: { type: 'string', description: question.message.slice(0, 80) } },
    required: [...flow.required, name],
  };
}

const isVariant = phraseTest('another,and continue,and new,as draft,preview,und,et,y');
/** What makes a button the one that completes a form or a dialog. */
const SUBMIT_WEIGHTS = {
  commits: 5,
  repeatsOpener: 5,
  next: 3,
  primary: 2,
  submits: 2,
  variant: -3,
  opens: -6,
  perPlace: -0.01,
};

/** The button that completes a form or confirms a dialog. `opener` is the wording of what led to it. */
export function chooseSubmit(buttons: Control[], opener = ''): Control | undefined {
  const hasSubmit = buttons.some(({ submits }) => submits);
  const scored = buttons.map((button, place) => {
    const wording = wordingOf(button);
    const action = actionOf(wording);
    const repeatsOpener = action
      ? action === actionOf(opener)
      : wording !== '' && opener.toLowerCase().includes(wording.toLowerCase());
    const isWayOut =
      /^(cancel|close|delete|clear|wipe|logout|search|filter)$/.test(action ?? '') &&
      !(repeatsOpener && action !== 'cancel' && (action !== 'close' || wording.includes(' ')));
    const score =
      SUBMIT_WEIGHTS.commits *
        (action === 'save' ? 1.1 : Number(/^(create|send|publish|pay|rename|run)$/.test(action ?? ''))) +
      SUBMIT_WEIGHTS.repeatsOpener * Number(repeatsOpener && action !== 'create' && action !== 'edit') +
      SUBMIT_WEIGHTS.next * Number(action === 'next') +
      SUBMIT_WEIGHTS.primary *
        Number(
          /primary|default|accept|confirm|approve|\bok\b|success|submit/.test(button.hint) ||
            (button.inDialog && button.warnings.includes('styled')),
        ) +
      SUBMIT_WEIGHTS.submits * Number(button.submits) +
      SUBMIT_WEIGHTS.variant * Number(isVariant(wording)) +
      SUBMIT_WEIGHTS.opens * Number(button.kind !== 'button' && !button.submits) +
      SUBMIT_WEIGHTS.perPlace * place;
    // An icon that adds a row or a heading to the form is no submit.
    const isTool = action === 'create' && !button.submits && (button.grade !== 'semantic' || hasSubmit);
    return { button, score: isWayOut || isTool || /^no\b/i.test(wording) ? 0 : score };
  });
  return scored.filter(({ score }) => score > 1).sort((first, second) => second.score - first.score)[0]?.button;
}

/** Waits for what an action opened to take an address of its own. */
export async function awaitMore({ bench }: Probe, effect: Effect, { url }: Place): Promise<Effect> {
  const { tab } = bench;
  const hasMoved = await until(tab, () => hasLeft(url, tab.url), LATE_WRITE_MS);
  await bench.settle();
  return { ...effect, url: hasMoved ? tab.url : undefined, fresh: await bench.scan({ fresh: true }) };
}

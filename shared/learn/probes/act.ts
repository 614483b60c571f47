import { phraseTest } from '../../language/words.ts';
import { hasLeft } from '../../model/routes.ts';
import type { PageMap } from '../../page/scan/page-map.ts';
import { markerWord } from '../../recipe/marker.ts';
import type { List } from '../../recipe/target.ts';
import { markOf, namesIn, readsSince, shownValues, writesSince } from '../../rehearse/tracing.ts';
import { unlessGone } from '../../tab/frame.ts';
import { until } from '../../tab/waiting.ts';
import { type Exchange, type Glance, reachesServer, type TraceStep } from '../../trace/trace.ts';
import type { Flow } from '../exploration.ts';
import { type Probe, unusualWrites } from '../probe.ts';
import { frameAddresses, loadedPane, type Pane } from './pane.ts';

export interface Effect {
  /** The flow with this step, and the answer to any dialog that it raised. */
  flow: Flow;
  /** The step as the flow holds it. */
  taken: TraceStep & { after: Glance };
  /** The step's writes, without those that the app sends by itself. */
  writes: Exchange[];
  /** What appeared. */
  fresh: PageMap;
  pane?: Pane;
}

const ACT = {
  /** An app that offers to undo sends its write only once that offer has run out. */
  undoMs: 8000,
  /** No field's value is made from this seed. */
  promptSeed: 999,
};
const offersUndo = phraseTest('undo,rückgängig,deshacer,desfazer,ongedaan,cofnij,撤销,元に戻す');
/** Answers a prompt. It is a marker, so that the write shows whether it was used. */
export const PROMPT_ANSWER: string = markerWord(ACT.promptSeed);

/** Performs one step and notes what it did. It waits up to `patienceMs` for a write or for something to appear. */
export async function act(
  probe: Probe,
  start: Flow,
  intended: Omit<TraceStep, 'exchanges'>,
  patienceMs: number,
  watched?: List,
): Promise<Effect> {
  const { rehearser, dialogs } = probe;
  const { tab, rehearsal } = rehearser;
  const [url, documents, popups, asked] = [tab.url, tab.documents, rehearsal.popups.length, dialogs.length];
  const glance = async (): Promise<Glance> => ({
    rows: watched && (await rehearser.page.rowKeys(watched)),
    classes: start.row && (await rehearser.page.rowClasses(start.row.list, start.row.key)),
  });
  const taken: Effect['taken'] = {
    ...intended,
    row: start.row && { others: start.row.others, hint: start.row.hint },
    before: await glance(),
    after: {},
    exchanges: [],
  };
  await rehearser.page.markScene();
  const [mark, addresses] = [markOf(rehearser), frameAddresses(tab)];
  await rehearser.perform([taken.step], start.values);
  const flow = withAnswer({ ...start, steps: [...start.steps, taken] }, dialogs.slice(asked));
  let known = { count: mark.writes, writes: [] as Exchange[] };
  const own = (): Exchange[] => {
    const count = rehearser.writes.length;
    if (count > known.count) known = { count, writes: unusualWrites(probe, writesSince(rehearser, mark.writes, flow)) };
    return known.writes;
  };
  // A button that is really a link to `#name` adds that to the address, though the page stays.
  const isButton = !start.row && intended.control !== undefined && intended.control.kind !== 'link';
  const hasJumped =
    tab.documents === documents &&
    tab.url !== url &&
    ((isButton && tab.url.replace(/#[\w-]+$/, '') === url.replace(/#[\w-]*$/, '')) ||
      (await unlessGone(rehearser.page.isAtAnchor())));
  const movedTo = (): string | undefined =>
    rehearsal.popups[popups] ?? (hasLeft(url, tab.url) && !hasJumped ? tab.url : undefined);
  if (tab.documents > documents || (movedTo() && tab.url !== url)) await rehearser.awaitReady();
  // After a write, a page that was loaded anew has revealed nothing.
  if (tab.documents > documents && own().some(reachesServer)) await rehearser.page.markScene();
  let fresh = await rehearser.scan({ fresh: true });
  const hasWritten = (): boolean => own().some((write) => reachesServer(write) || write.typed.length > 0);
  const { commits } = taken.step;
  const asksMore = fresh.controls.length > 0 && (fresh.dialog !== undefined || !commits);
  if (!hasWritten() && !movedTo() && !asksMore && patienceMs > 0) {
    await until(tab, () => hasWritten() || (own().length > 0 && !commits), patienceMs);
    await rehearser.settle();
    fresh = await rehearser.scan({ fresh: true });
  }
  if (!hasWritten() && fresh.controls.some(({ label }) => offersUndo(label))) await until(tab, hasWritten, ACT.undoMs);
  const { controls, forms, lists } = fresh;
  taken.after = {
    // Another page's rows say nothing of what a write did.
    ...(movedTo() && own().length > 0 ? taken.before : await glance()),
    movedTo: movedTo(),
    appeared: { controls: controls.length, forms: forms.length, inChrome: controls.some(({ inChrome }) => inChrome) },
    shows: await shownValues(rehearser, flow),
  };
  const reads = movedTo() ? [] : await readsSince(rehearser, mark.at, flow, namesIn(lists));
  taken.exchanges = [...writesSince(rehearser, mark.writes, flow), ...reads];
  const pane = movedTo() || commits ? undefined : await loadedPane(probe, fresh, addresses);
  return { flow, taken, writes: own(), fresh, pane };
}

function withAnswer(flow: Flow, dialogs: Probe['dialogs']): Flow {
  const question = dialogs.find(({ type }) => type === 'confirm' || type === 'prompt');
  if (!question) return flow;
  const param = question.type === 'prompt' && `#${flow.steps.length}`;
  const answer: TraceStep = {
    step: { do: 'answer_dialog', accept: true, ...(param && { value: { param } }) },
    asked: question.message,
    exchanges: [],
  };
  return {
    ...flow,
    steps: [...flow.steps, answer],
    values: { ...flow.values, ...(param && { [param]: PROMPT_ANSWER }) },
  };
}

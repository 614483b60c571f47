import { actionOf, actionsIn } from '../../language/actions.ts';
import { isMeant, opensRecord, signatureOf } from '../../model/changes.ts';
import { narrows } from '../../model/filters.ts';
import { hasLeft, recordVariable, viewKey } from '../../model/routes.ts';
import type { Control, Form, PageMap } from '../../page/scan/page-map.ts';
import { segmentsOf } from '../../recipe/address.ts';
import { PATIENCE } from '../../rehearse/patience.ts';
import { assessControl, wordingOf } from '../../risk/control.ts';
import { isSearchField, saysSearch } from '../../risk/search.ts';
import { isVerb } from '../../risk/words.ts';
import { unlessGone } from '../../tab/frame.ts';
import { until } from '../../tab/waiting.ts';
import { type Exchange, labelsOf, reachesServer } from '../../trace/trace.ts';
import { type ControlJob, type Flow, meet } from '../exploration.ts';
import { planControl } from '../plan/controls.ts';
import { standsAlone } from '../plan/forms.ts';
import { planView } from '../plan/links.ts';
import { takesEntry } from '../plan/page.ts';
import { isHousekeeping, isMoreMenu } from '../plan/priorities.ts';
import { planOtherRows } from '../plan/states.ts';
import { chooseSubmit } from '../plan/submit.ts';
import { skip } from '../plan/vouching.ts';
import { changeBy, isOnRecord, keepTrace, type Probe, retrace, targetOf } from '../probe.ts';
import { act, type Effect } from './act.ts';
import { offersValues, tryAsChoice } from './choice.ts';
import { confirmationIn, withWordTyped } from './confirmation.ts';
import { rehearseForm } from './form.ts';
import { followRevealed, noteTab } from './revealed.ts';
import { trySearch } from './search.ts';

/** What a control may bring up. */
const REVEALED = {
  /** Covers a dialog's fade, or a request sent from a short timer. */
  reactionMs: 350,
  /** A panel of more fields with no button holds settings, each saved by itself. */
  selfSavingFields: 4,
  /** With this many controls it is a menu, which may hold a hidden file input for its Import. */
  menuControls: 7,
};

/** Activates one control and follows what comes of it: a write, a form, a confirmation, a filter, a page or a menu. */
export async function exploreControl(probe: Probe, job: ControlJob): Promise<string> {
  const { rehearser, exploration } = probe;
  const { place, flow, control, watched, danger } = job;
  let effect = await activate(probe, job);
  const { label = '', before, after } = effect.taken;
  if (control?.kind === 'tab' && place.record && flow.steps.length === 0) await noteTab(probe, job, effect);
  const typed = await withWordTyped(probe, job, effect);
  effect = typed ?? effect;
  const form = after.movedTo || typed ? undefined : formIn(effect, control);
  // An editor may save a draft as it opens, so a form counts for more than a write.
  if (form) {
    const isSearch = form.fields.some(isSearchField) && form.fields.filter(({ kind }) => kind === 'text').length === 1;
    const key = `revealed ${viewKey(exploration.routes, place.url)} ${form.signature} ${actionOf(label) ?? label} ${chooseSubmit(form.buttons)?.label}`;
    if (meet(exploration, key) > 0 && !job.isResumed) return 'a form already seen';
    if (!isSearch && (isHousekeeping(label) || setsView(effect.flow, form))) return 'settings';
    if (!isSearch) {
      // A record's dialog may be the only place where it can be deleted.
      for (const button of flow.row ? form.buttons.filter(standsAlone) : [])
        await planControl(probe, place, effect.flow, button, effect.fresh);
      await planOtherRows(probe, job, form);
      return rehearseForm(probe, place, effect.flow, form);
    }
    if (saysSearch(label)) return trySearch(probe, place, effect.flow, form, await rehearser.scan());
  }
  const { pane } = effect;
  if (pane?.form && /^(create|edit)$/.test(actionOf(label) ?? '')) {
    rehearser.frame = pane.frame;
    return rehearseForm(probe, place, { ...effect.flow, frames: [...(place.frames ?? []), pane.holder] }, pane.form);
  }
  const confirm = confirmationIn(effect, label);
  const target = confirm && (await targetOf(probe, confirm.ref, place, flow));
  if (confirm && target) {
    const { risk, reason } = assessControl({ ...confirm, warnings: [] }, true);
    if (risk === 'dangerous' && !danger) return `a confirmation that is dangerous: ${reason}`;
    const step = {
      step: { do: 'click', target, commits: true },
      label: wordingOf(confirm),
      control: confirm,
      asked: effect.fresh.dialog ?? '',
    } as const;
    effect = await act(probe, effect.flow, step, PATIENCE.saving, watched);
  }
  const sent = effect.writes.filter(reachesServer);
  if (sent.length > 0 && sent.every(({ kind }) => kind === 'presumed') && !isMeant(effect.flow)) {
    const reason = 'nothing shows that its request only reads';
    if (job.id) skip(probe, { id: job.id, label: job.label, url: place.url, reason, dangerous: true });
    return `a request that may be a read, held: ${sent.map(signatureOf).join(', ')}`;
  }
  const write = changeBy(probe, place, effect.flow);
  if (write && asksForForm(write, label)) return 'nothing: it opens its form by a request that is held';
  const isAsked = effect.flow.steps.some(({ asked }) => asked !== undefined);
  const { movedTo } = effect.taken.after;
  if (write || narrows(effect.taken)) {
    keepTrace(probe, place, effect.flow);
    if (!write || !effect.writes.every(reachesServer)) rehearser.forget();
    return write ? `a write: ${signatureOf(write)}` : 'a filter';
  }
  // What shows after a confirmation is not explored as a view or a read.
  if (isAsked) return 'a confirmation that sent nothing to make a tool of';
  if (!movedTo)
    return offersValues(probe, job, effect.fresh.controls)
      ? tryAsChoice(probe, job, effect.fresh.controls)
      : followRevealed(probe, job, effect);
  const next = await formOnNextPage(probe, job, movedTo);
  if (next) return rehearseForm(probe, place, effect.flow, next);
  if (job.group && String(before?.rows) === String(after.rows) && effect.fresh.controls.length === 0)
    return 'the same rows';
  // A tab that the page tried to open has not been loaded yet.
  const via = (!opensRecord(effect.flow) && label) || (flow.row?.key ?? '');
  planView(probe, place, flow, { href: movedTo, label: via, doubtful: movedTo !== rehearser.tab.url });
  return `a way to ${movedTo}`;
}

async function activate(probe: Probe, job: ControlJob): Promise<Effect> {
  const { rehearser } = probe;
  const { tab, crew, guard } = rehearser;
  const { place, flow, step, control, watched, group, danger } = job;
  await rehearser.show(place);
  await retrace(probe, flow);
  // What a row shows under the pointer is not this gesture's doing.
  if (!control && step.do !== 'hover' && 'target' in step && step.target)
    await rehearser.perform([{ do: 'hover', target: step.target }], flow.values);
  const label = control
    ? wordingOf(control)
        .replace(flow.row?.key ?? /^$/, '')
        .trim()
    : '';
  const allowed = job.isHeld || probe.allowed.includes(job.id ?? '');
  if (allowed) guard.holdEverything();
  const patienceMs = !control ? 0 : actionOf(label) === 'delete' ? PATIENCE.saving : REVEALED.reactionMs;
  const facts = control && {
    kind: control.kind,
    hint: control.hint,
    checked: control.checked,
    standing: control.standing,
    submits: control.submits,
  };
  const list = flow.row ? undefined : (watched ?? place.listing?.list);
  const countPicked = async (): Promise<number> => (list && (await unlessGone(rehearser.page.pickedCount(list)))) || 0;
  const picked = await countPicked();
  const effect = await act(probe, flow, { step, label, control: facts, group, danger, allowed }, patienceMs, watched);
  const { after } = effect.taken;
  // The jobs queued from here repeat this step, so the tripwire must expect the filtered rows.
  if (group) crew.tripwire.expectRows(Promise.resolve(after.rows ?? []));
  await crew.tripwire.check(
    guard,
    flow.row && place.listing ? { ...place.listing, url: place.url, list: flow.row.list } : place.listing,
  );
  // The control has ticked rows that no parameter names. Whatever it enabled would act on all of them, and is dropped.
  if ((await countPicked()) > picked) return { ...effect, fresh: { ...effect.fresh, controls: [], forms: [] } };
  // A search field may slide out of its icon.
  if (actionOf(label) === 'search' && !after.movedTo && !formIn(effect)) {
    const withField = async (): Promise<PageMap | false> => {
      const fresh = await rehearser.scan({ fresh: true });
      return fresh.forms.length > 0 && fresh;
    };
    return { ...effect, fresh: (await until(tab, withField, PATIENCE.lateDrawing)) ?? effect.fresh };
  }
  if (
    !opensRecord(effect.flow) ||
    control?.standing === 'name' ||
    after.movedTo ||
    formIn(effect) ||
    effect.fresh.controls.length === 0
  )
    return effect;
  // A record opens in stages: its pane, then its content, then its address.
  if (await until(tab, () => hasLeft(place.url, tab.url), PATIENCE.saving)) after.movedTo = tab.url;
  await rehearser.settle();
  return { ...effect, fresh: await rehearser.scan({ fresh: true }) };
}

/** A record's action may open its form at an address that does not name the record. Only that action leads there again. */
async function formOnNextPage(
  probe: Probe,
  { place, flow, label }: ControlJob,
  url: string,
): Promise<Form | undefined> {
  const { rehearser, exploration } = probe;
  const isAction = isOnRecord(probe, place, flow) && (isVerb(label) || actionOf(label) === 'edit');
  if (!isAction || url !== rehearser.tab.url || recordVariable(exploration.routes, url)) return undefined;
  return (await rehearser.scan()).forms.filter(takesEntry).sort(byFields)[0];
}

/** Whether a form only sets what the page shows: it was opened by Filter or Options, and has no button that saves. */
function setsView(flow: Flow, { buttons }: Form): boolean {
  const labels = labelsOf(flow);
  const isFilter = labels.some((label) => actionsIn(label).includes('filter') && actionOf(label) !== 'create');
  return !flow.row && !chooseSubmit(buttons) && (isFilter || isMoreMenu(labels.at(-1) ?? ''));
}

function byFields(first: Form, second: Form): number {
  return second.fields.length - first.fields.length;
}

/** "New ticket" that posts nothing typed to a page named for that, most likely gets the empty form in answer. */
function asksForForm({ navigation, url, typed }: Exchange, label: string): boolean {
  const isToNew = (): boolean => actionOf(segmentsOf(url).at(-1) ?? '') === 'create';
  return navigation === true && typed.length === 0 && actionOf(label) === 'create' && isToNew();
}

function formIn({ fresh }: Effect, opener?: Control): Form | undefined {
  const isEntry = ({ fields, buttons }: Form): boolean =>
    chooseSubmit(buttons)
      ? opener?.kind !== 'tab' || fields.some(({ kind }) => kind === 'text')
      : fields.length <= REVEALED.selfSavingFields && fields.some(({ kind }) => kind === 'text' || kind === 'file');
  const isMenu = ({ fields }: Form): boolean =>
    fresh.controls.length >= REVEALED.menuControls &&
    fields.every(({ kind }) => kind === 'file' || kind === 'toggle') &&
    !fresh.dialog;
  return fresh.forms.filter((form) => isEntry(form) && !isMenu(form)).sort(byFields)[0];
}

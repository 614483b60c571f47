import { actionOf, namesMany } from '../../language/actions.ts';
import type { Control, Form } from '../../page/scan/page-map.ts';
import type { Step } from '../../recipe/step.ts';
import type { Target } from '../../recipe/target.ts';
import { assessControl, wordingOf } from '../../risk/control.ts';
import { isSearchField } from '../../risk/search.ts';
import { isVerb } from '../../risk/words.ts';
import { type ControlJob, meet } from '../exploration.ts';
import { reachesServer, typedParameters } from '../held-writes.ts';
import { clickByText } from '../link-filters.ts';
import type { WriteObservation } from '../observation.ts';
import { committing } from '../observation.ts';
import { planView } from '../plan/links.ts';
import { isHousekeeping } from '../plan/priorities.ts';
import { skip } from '../plan/vouching.ts';
import { viewKey } from '../routes.ts';
import { stateName, swapOf } from '../toggles.ts';
import { act, awaitMore, chooseSubmit, type Effect, LATE_WRITE_MS } from './act.ts';
import { rehearseForm } from './form.ts';
import type { Probe } from './probe.ts';
import { followRevealed } from './revealed.ts';
import { trySearch } from './search.ts';

/** Covers a dialog's fade, or a request sent from a short timer. */
const SLOW_REACTION_MS = 350;
const MOST_SELF_SAVING_FIELDS = 4;

interface Before {
  keys: string[];
  classes: string[];
}

/** Activates one control and follows what comes of it: a write, a form, a confirmation, a filter, a page or a menu. */
export async function exploreControl(probe: Probe, job: ControlJob): Promise<string> {
  const { bench, exploration, tripwire } = probe;
  const { place, flow, step, control, watched } = job;
  await bench.goTo(place);
  await bench.perform(flow.steps, flow.args);
  // What a row shows under the pointer is not this gesture's doing.
  if (!control && step.do !== 'hover' && 'target' in step && step.target)
    await bench.perform([{ do: 'hover', target: step.target }], flow.args);
  const rowState = async (): Promise<Before> => ({
    keys: watched ? await bench.page.rowKeys(watched) : [],
    classes: flow.row ? await bench.page.rowClasses(flow.row.list, flow.row.key) : [],
  });
  const before = await rowState();
  const label = control
    ? wordingOf(control)
        .replace(flow.row?.key ?? /^$/, '')
        .trim()
    : '';
  const isDeleting = actionOf(label) === 'delete';
  const isAllowed = probe.allowed.includes(job.id ?? '');
  if (isAllowed) bench.guard.holdEverything();
  let effect = await act(probe, flow, step, label, !control ? 0 : isDeleting ? LATE_WRITE_MS : SLOW_REACTION_MS);
  // Whatever is queued from here repeats this step.
  if (job.group)
    tripwire.expectRows(
      rowState().then(
        ({ keys }) => keys,
        () => [],
      ),
    );
  await tripwire.check(
    bench.guard,
    flow.row && place.listing ? { ...place.listing, url: place.url, list: flow.row.list } : place.listing,
  );

  // A record opens in stages: its pane, then its content, then its address.
  const opensRecord = flow.row !== undefined && (step.do === 'double_click' || /^open$/i.test(label));
  if (opensRecord && !effect.url && !formIn(effect) && effect.fresh.controls.length > 0)
    effect = await awaitMore(probe, effect, place);

  const form = formIn(effect, control);
  // An editor may save a draft as it opens, so a form counts for more than a write.
  if (form && !effect.url) {
    const isSearch = form.fields.some(isSearchField) && form.fields.filter(({ kind }) => kind === 'text').length === 1;
    if (
      meet(
        exploration,
        `revealed ${viewKey(exploration.routes, place.url)} ${form.signature} ${actionOf(label) ?? label}`,
      ) > 0 &&
      !job.isResumed
    )
      return 'a form already seen';
    if (!isSearch && isHousekeeping(label)) return 'settings';
    if (!isSearch) return rehearseForm(probe, place, effect.flow, form, job.danger);
    if (/^(search|filter)$/.test(actionOf(label) ?? ''))
      return trySearch(probe, place, effect.flow, form, await bench.scan());
  }
  const confirm = confirmationIn(effect, label);
  const confirmTarget = confirm && (await bench.describe(confirm.ref, place, flow));
  if (confirm && confirmTarget) {
    const { risk, reason } = assessControl({ ...confirm, warnings: [] }, true);
    if (risk === 'dangerous' && !job.danger) return `a confirmation that is dangerous: ${reason}`;
    effect = await act(
      probe,
      { ...effect.flow, asked: [effect.fresh.dialog ?? ''] },
      { do: 'click', target: confirmTarget, commits: true },
      wordingOf(confirm),
      LATE_WRITE_MS,
    );
  }

  const sent = effect.writes.filter(reachesServer);
  const isMeant = isAllowed || effect.flow.asked !== undefined || (control !== undefined && saysItActs(control));
  if (sent.length > 0 && sent.every(({ presumed }) => presumed) && !isMeant) {
    const reason = 'nothing shows that its request only reads';
    if (job.id) skip(probe, { id: job.id, label: job.label, url: place.url, reason, dangerous: true });
    return `a request that may be a read, held: ${sent.map(({ signature }) => signature).join(', ')}`;
  }
  const after = effect.url && effect.writes.length > 0 ? before : await rowState();
  const rowsChanged = String(after.keys) !== String(before.keys);
  const changed = [...after.classes, ...before.classes].filter(
    (name) => after.classes.includes(name) !== before.classes.includes(name),
  );
  const isToggle = control?.kind === 'toggle';
  const onlySelects =
    effect.fresh.controls.length > 1 && changed.every((name) => /select|active|checked|hover/i.test(name));
  // Browser storage also remembers what is open or selected, so there a write must show in the records.
  const isStored =
    effect.writes.length > 0 &&
    !effect.url &&
    (isDeleting || (flow.row ? rowsChanged || (isToggle && !onlySelects) : typedParameters(effect.flow).length > 0));
  // What an app saves when a tab is chosen is only which one shows.
  if (
    ((control && control.kind !== 'tab' && !opensRecord && control.standing !== 'name') ||
      typedParameters(effect.flow).length > 0) &&
    (effect.writes.some(reachesServer) || isStored)
  ) {
    const rowGone =
      flow.row !== undefined && (isDeleting || (rowsChanged && !after.keys.includes(flow.row.key))) && !isToggle;
    const inputs = typedParameters(effect.flow);
    const prompted = inputs.length > 0 ? { title: '', prefilled: flow.row !== undefined, inputs } : undefined;
    const observation: WriteObservation = {
      kind: 'write',
      place,
      flow: effect.flow,
      writes: effect.writes,
      rowGone,
      danger: job.danger,
      form: prompted,
    };

    const settled =
      control && effect.flow.steps.at(-1) === step ? asToggle(observation, control, label, changed) : observation;
    exploration.observations.push({ ...settled, flow: committing(settled.flow) });
    if (!effect.writes.every(reachesServer)) bench.forget();
    return `a write: ${effect.writes.map(({ signature }) => signature).join(', ')}`;
  }
  if (job.group && rowsChanged && isFilter(job, before, after, effect)) {
    const { list, labels } = job.group;
    const parameter = {
      type: 'string' as const,
      description: 'Which rows to show',
      ...(labels.some((text) => /\d/.test(text)) ? {} : { enum: labels }),
    };
    if (parameter.enum)
      exploration.observations.push({
        kind: 'filter',
        place,
        filter: { name: 'filter', parameter, steps: [clickByText(list, 'filter', 'the filter')] },
      });
    bench.forget();
    return 'a filter';
  }
  if (effect.url && job.group && !rowsChanged && effect.fresh.controls.length === 0) return 'the same rows';
  if (effect.url) {
    const via = (!opensRecord && label) || (flow.row?.key ?? '');
    // A tab that the page tried to open has not been loaded yet.
    if (!effect.flow.asked)
      planView(probe, place, flow, { href: effect.url, label: via, doubtful: effect.url !== bench.tab.url });
    return `a way to ${effect.url}`;
  }
  return followRevealed(probe, job, effect);
}

/** With such a control, a request that looks like a read is how the app makes the change. */
function saysItActs(control: Control): boolean {
  const wording = wordingOf(control);
  return control.kind === 'toggle' || isVerb(wording) || /^(delete|save|clear)$/.test(actionOf(wording) ?? '');
}

function formIn({ fresh }: Effect, opener?: Control): Form | undefined {
  const isEntry = ({ fields, buttons }: Form): boolean =>
    // A panel of many fields with no button holds settings, each saved by itself.
    chooseSubmit(buttons)
      ? opener?.kind !== 'tab' || fields.some(({ kind }) => kind === 'text')
      : fields.length <= MOST_SELF_SAVING_FIELDS && fields.some(({ kind }) => kind === 'text' || kind === 'file');
  // A menu may hold a hidden file input for its Import.
  const isMenu = ({ fields }: Form): boolean =>
    fresh.controls.length > 6 && fields.every(({ kind }) => kind === 'file' || kind === 'toggle') && !fresh.dialog;
  return fresh.forms
    .filter((form) => isEntry(form) && !isMenu(form))
    .sort((first, second) => second.fields.length - first.fields.length)[0];
}

/** A few buttons that appeared with a way out among them ask "are you sure?". */
function confirmationIn({ fresh, writes, url }: Effect, label: string): Control | undefined {
  const buttons = fresh.controls.filter(({ shown, href }) => shown && !href);
  const hasWayOut = buttons.some((button) => actionOf(wordingOf(button)) === 'cancel' || /^no\b/i.test(button.label));
  const asks = buttons.length <= 5 && (hasWayOut || buttons.some(({ inDialog }) => inDialog));
  return asks && label && !url && !writes.some(reachesServer) ? chooseSubmit(buttons, label) : undefined;
}

/** Filters leave some of the same rows, and the page where it was. */
function isFilter({ group }: ControlJob, before: Before, after: Before, { fresh }: Effect): boolean {
  const isSubset = after.keys.every((key) => before.keys.includes(key));
  return (
    (group?.labels.length ?? 0) <= 8 &&
    after.keys.length < before.keys.length + 1 &&
    fresh.forms.length === 0 &&
    (isSubset
      ? // A tab that hides the whole list leaves none too, but has no "All" beside it.
        after.keys.length > 0 || (fresh.controls.length === 0 && group?.labels.some(namesMany) === true)
      : after.keys.length > 0 && fresh.controls.every(({ inChrome }) => !inChrome))
  );
}

/** A checkbox, or a button that swaps its label, becomes a step that sets a state instead of flipping it. */
function asToggle(
  observation: WriteObservation,
  control: Control,
  label: string,
  changedClasses: string[],
): WriteObservation {
  const { flow } = observation;
  const { target } = flow.steps.at(-1) as { target: Target };
  const swap = control.checked === undefined ? swapOf(target) : undefined;
  if (control.kind !== 'toggle' && !swap) return observation;
  const state = swap?.state ?? stateName(label, changedClasses, control.hint);
  const value = { param: state };
  const step: Step = swap
    ? {
        do: 'set_checked',
        value,
        target: swap.turnsOn ? target : swap.other,
        whenOn: swap.turnsOn ? swap.other : target,
      }
    : { do: 'set_checked', value, target };
  return {
    ...observation,
    state,
    rowGone: false,
    flow: {
      ...flow,
      steps: [...flow.steps.slice(0, -1), step],
      args: { ...flow.args, [state]: swap ? swap.turnsOn : !control.checked },
      parameters: { ...flow.parameters, [state]: { type: 'boolean', default: true, description: 'False undoes it' } },
    },
  };
}

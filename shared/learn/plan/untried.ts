import { actionOf, namesMany } from '../../language/actions.ts';
import { namesSelected } from '../../language/selection.ts';
import { asksForText } from '../../model/changes.ts';
import { plainAddress, recordVariable } from '../../model/routes.ts';
import type { Control } from '../../page/scan/page-map.ts';
import type { Target } from '../../recipe/target.ts';
import { wordingOf } from '../../risk/control.ts';
import { isVerb } from '../../risk/words.ts';
import type { TraceStep } from '../../trace/trace.ts';
import { type Flow, meet, type Stop } from '../exploration.ts';
import { isAboutRows, keepTrace, type Probe, targetOf } from '../probe.ts';
import { chooseSubmit } from './submit.ts';

/** By convention, an address that ends so is a page that asks first. Done twice, none of these does more than once. */
const ASKING_PAGE = /\/(delete|publish|unpublish|archive|unarchive|deactivate|activate|disable|enable)\/$/;

/** The button of a form that posts to its own page. A page that acted at once and led elsewhere has none. */
function ownSubmit(verb: string): Target {
  const form = `form[method=post i]:is(:not([action]), [action=""], [action$="/${verb}/"])`;
  return {
    description: 'the button that confirms',
    locators: [{ by: 'css', selector: `${form} :is([type=submit], button:not([type]))` }],
  };
}

/** Notes the steps that a dangerous control's markup promises, with the confirmation that it declares. None is performed. */
export async function traceUntried(
  probe: Probe,
  place: Stop,
  flow: Flow,
  control: Control,
  { id, danger }: { id: string; danger: string },
): Promise<void> {
  const { exploration } = probe;
  const untried = { exchanges: [], untried: {}, danger, row: flow.row };
  const url = control.href && plainAddress(exploration.routes, control.href);
  const [, verb] = (url && recordVariable(exploration.routes, url) && ASKING_PAGE.exec(url)) || [];
  if (!(verb || control.shown) || meet(exploration, `untried ${id}`) > 0) return;
  if (url && verb) {
    const label = verb.replace(/^./, (first) => first.toUpperCase());
    const steps: TraceStep[] = [
      { ...untried, step: { do: 'click', target: ownSubmit(verb) }, label, untried: { posts: url } },
    ];
    keepTrace(probe, { ...place, url, record: flow.row?.key ?? place.record }, { steps, values: {} });
    return;
  }
  const target = await targetOf(probe, control.ref, place, flow);
  if (!target || !/\p{L}/u.test(control.label) || control.kind === 'tab') return;
  // One of several like buttons belongs to a part of the page that the tool could not name.
  if (!target.row && target.fingerprint?.twins && !control.submits) return;
  const label = wordingOf(control);
  // With no row picked or no text typed, it has nothing to act on.
  if (namesSelected(label) || asksForText(label) || (control.href && !changesOneRecord(probe, place, flow, label)))
    return;
  const dialog = await probe.rehearser.page.declaredDialog(control.ref);
  const confirm = dialog && chooseSubmit(dialog.buttons, label);
  const confirming = confirm && (await targetOf(probe, confirm.ref, place, {}));
  // An item of the app's own menus is about the app, and may well ask something first.
  const isPlain =
    control.submits ||
    flow.row ||
    place.record ||
    (flow.steps.length === 0 && namesMany(label) && control.kind === 'button');
  // What acts on many rows is not one row's action, though ticking that row revealed it.
  if ((!confirming && (control.kind === 'opener' || !isPlain)) || (flow.row && namesMany(label))) return;
  const before = flow.row && { rows: [flow.row.key] };
  const steps: TraceStep[] = [...flow.steps, { ...untried, step: { do: 'click', target }, label, before }];
  for (const field of (confirming && dialog?.fields.filter(({ kind, secret }) => kind === 'text' && !secret)) || []) {
    const entry = await targetOf(probe, field.ref, place, {});
    if (entry)
      steps.push({
        ...untried,
        step: { do: 'fill', target: entry, value: { param: `#${steps.length}` } },
        field: { ...field, required: true, filled: false },
      });
  }
  if (confirming) steps.push({ ...untried, step: { do: 'click', target: confirming } });
  keepTrace(probe, place, { ...flow, steps });
}

/** A link that carries a token or has a verb in its address may as well open a form. Its own words must say that it acts. */
function changesOneRecord(probe: Probe, place: Stop, flow: Flow, label: string): boolean {
  const acts = /^(delete|publish)$/.test(actionOf(label) ?? '') || isVerb(label);
  return acts && !namesMany(label) && (flow.row !== undefined || !isAboutRows(probe, place));
}

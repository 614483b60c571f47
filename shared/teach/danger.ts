import type { Step } from '../recipe/step.ts';
import { assessControl, wordingOf } from '../risk/control.ts';
import type { Sighting } from './act.ts';

export interface Danger {
  label: string;
  reason: string;
  /** A GET can act, and no guard can tell it from a page. */
  isLink: boolean;
}

/** Why a step needs a yes of its own. Enter in a field presses its form's button. */
export function dangerOf(step: Step, seen: Sighting | undefined, onRecord: boolean): Danger | undefined {
  if (!seen || !/^(click|double_click|set_checked|press|download)$/.test(step.do)) return undefined;
  if (step.do === 'press' && !/(Enter|Return|Space| )$/i.test(step.key)) return undefined;
  const control = step.do === 'press' && seen.field ? seen.submit : seen.control;
  // A record's name says nothing of what a click does, and a click into a field does nothing.
  const isName = seen.row?.isRecord === true && seen.row.target.locators.length === 0;
  if (!control || (step.do !== 'press' && seen.field && seen.field.kind !== 'toggle')) return undefined;
  const judged = isName ? { ...control, label: '', tooltip: '', hint: '' } : control;
  const { risk, reason } = assessControl(judged, onRecord || seen.row?.isRecord === true);
  return risk === 'dangerous' ? { label: wordingOf(control), reason, isLink: control.href !== undefined } : undefined;
}

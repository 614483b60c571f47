import { actionOf } from '../../language/actions.ts';
import type { Control } from '../../page/scan/page-map.ts';
import { wordingOf } from '../../risk/control.ts';
import { reachesServer } from '../../trace/trace.ts';
import type { ControlJob } from '../exploration.ts';
import { chooseSubmit } from '../plan/submit.ts';
import { type Probe, targetOf } from '../probe.ts';
import { act, type Effect } from './act.ts';

/** A confirmation has at most this many buttons. More make a menu. */
const MOST_ANSWERS = 5;
/**
 * The fixed words that a dialog asks to have typed. A record's name is not covered, since it differs from one record to
 * the next.
 */
const WORD_TO_TYPE = /\b(?:type|enter) (?:the word )?["'“‘]?(delete|remove|confirm|yes)\b/i;

/**
 * The confirming button, where a few buttons appeared in a dialog or with a Cancel among them. `label` is what raised
 * the question.
 */
export function confirmationIn({ fresh, writes, taken: { after } }: Effect, label: string): Control | undefined {
  const buttons = fresh.controls.filter(({ shown, href }) => shown && !href);
  const hasWayOut = buttons.some((button) => actionOf(wordingOf(button)) === 'cancel' || /^no\b/i.test(button.label));
  const asks = buttons.length <= MOST_ANSWERS && (hasWayOut || buttons.some(({ inDialog }) => inDialog));
  return asks && label && !after.movedTo && !writes.some(reachesServer) ? chooseSubmit(buttons, label) : undefined;
}

/** Types the word that a dialog asks for to confirm. The step counts as dangerous, since the app treats it so. */
export async function withWordTyped(probe: Probe, { place }: ControlJob, effect: Effect): Promise<Effect | undefined> {
  const { flow, fresh } = effect;
  const [field, ...others] = fresh.forms.flatMap(({ fields }) => fields).filter(({ kind }) => kind === 'text');
  const [, word] =
    (field && fresh.dialog && WORD_TO_TYPE.exec(`${field.label} ${field.placeholder} ${fresh.dialog}`)) || [];
  const target = field && word && others.length === 0 && (await targetOf(probe, field.ref, place, flow));
  if (!word || !target) return undefined;
  const typed = await act(probe, flow, { step: { do: 'fill', target, value: word }, danger: 'it cannot be undone' }, 0);
  return { ...typed, fresh: { ...typed.fresh, controls: [...fresh.controls, ...typed.fresh.controls] } };
}

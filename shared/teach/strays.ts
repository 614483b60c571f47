import type { Act, Scene } from './act.ts';

/**
 * Drops what had no part in the result: clicks on nothing, and detours that ended where they began.
 * `end` is the page after the last act. With `cautious`, every click on a control stays, and any that may have saved.
 */
export function dropStrays(acts: Act[], end: Scene | undefined, cautious: boolean = false): Act[] {
  const sceneAt = (index: number): Scene | undefined => (index < acts.length ? acts[index]?.seen?.scene : end);
  const isIdle = ({ step, writes, seen }: Act): boolean =>
    /^(click|right_click|double_click|hover|press)$/.test(step.do) &&
    writes.length === 0 &&
    (!cautious || seen?.plain === true);
  /** Whether the acts from one index to another left nothing behind. */
  const isDetour = (first: number, last: number): boolean => {
    const [start, after, scene] = [acts[first], acts[last + 1], sceneAt(first)];
    // A native dialog is not part of the page, and the page is sighted only once the pointer is on a menu.
    if (after?.step.do === 'answer_dialog' || start?.step.do === 'hover') return false;
    const isByLinks = acts.slice(first, last + 1).every(({ seen }) => seen?.control.href);
    const isBack = last > first && isByLinks && after?.url === start?.url;
    return after?.step.do === 'open' || isBack || (scene !== undefined && sceneAt(last + 1)?.digest === scene.digest);
  };
  const kept: Act[] = [];
  for (let index = 0; index < acts.length; index += 1) {
    const act = acts[index] as Act;
    const [scene, next] = [sceneAt(index), sceneAt(index + 1)];
    const mayHaveSaved = act.writes.length > 0 || index === acts.length - 1;
    let back = -1;
    for (let last = index; last < acts.length && isIdle(acts[last] as Act); last += 1) {
      if (isDetour(index, last)) back = last;
    }
    if (back >= 0) index = back;
    else if (!isBlank(act, scene, next, acts[index + 1]?.url) || (cautious && mayHaveSaved)) kept.push(act);
    else kept.push(...afterBlank(kept.pop(), act, index === acts.length - 1));
  }
  return kept;
}

/** A click on the page's background, its text or a field, which brought nothing up. */
function isBlank({ step, seen, url }: Act, scene?: Scene, next?: Scene, nextUrl: string = url): boolean {
  if (!/^(double_)?click$/.test(step.do) || !seen || !scene || nextUrl !== url) return false;
  const gained = next ? next.controls - scene.controls : 0;
  if (seen.field?.kind === 'text') return gained <= 0;
  return seen.plain && (seen.row?.isRecord ? gained < 0 && step.do === 'click' : gained <= 0);
}

/**
 * What to keep of a click on nothing. After typing it may be what saves the field. Otherwise its writes are late ones
 * of the act before.
 */
function afterBlank(previous: Act | undefined, blank: Act, isLast: boolean): Act[] {
  const hasWritten = blank.writes.length > 0;
  if (!previous) return hasWritten && !blank.seen?.field ? [blank] : [];
  if (previous.step.do !== 'fill' || blank.seen?.field || !(hasWritten || isLast))
    return [{ ...previous, writes: [...previous.writes, ...blank.writes] }];
  // An editor takes Tab as text.
  const leaving = previous.seen?.field?.multiline
    ? {}
    : ({ step: { do: 'press', key: 'Tab' }, seen: previous.seen } as const);
  return [previous, { ...blank, ...leaving }];
}

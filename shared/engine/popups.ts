import popups from '../page/popups.gen.ts';
import type { Tab } from '../tab/tab.ts';
import type { Run } from './context.ts';

const lent = new WeakSet<AbortSignal>();

/** Makes the coming input's `window.open` load in this tab, until the run ends. */
export function followPopups({ tab, signal, stepMs }: Run): void {
  evaluate(tab, `follow(${stepMs})`);
  if (lent.has(signal)) return;
  lent.add(signal);
  signal.addEventListener('abort', () => evaluate(tab, 'restore()'));
}

/** Commands keep their order, so nothing waits for this one. A document that has gone needs neither call. */
function evaluate(tab: Tab, call: string): void {
  tab.send('Runtime.evaluate', { expression: `${popups.source}.${call}` }).catch(() => undefined);
}

import { frameBehind } from '../../engine/find.ts';
import type { Form, PageMap } from '../../page/scan/page-map.ts';
import type { Field, Target } from '../../recipe/target.ts';
import type { Frame } from '../../tab/frame.ts';
import type { Tab } from '../../tab/tab.ts';
import { chooseSubmit } from '../plan/submit.ts';
import { handleOf, type Probe } from '../probe.ts';

/** A large frame into which a step has loaded a record or a form. */
export interface Pane {
  frame: Frame;
  holder: Target;
  form?: Form;
}

export function frameAddresses(tab: Tab): string[] {
  return tab.frames().map(({ url }) => url);
}

/** `before` are the addresses of the tab's frames before the step. */
export async function loadedPane(
  { rehearser }: Probe,
  { frames }: PageMap,
  before: string[],
): Promise<Pane | undefined> {
  for (const ref of frames) {
    const frame = await frameBehind(handleOf(rehearser, ref));
    if (!frame?.url.startsWith(`${new URL(rehearser.tab.url).origin}/`) || before.includes(frame.url)) continue;
    const [described, { forms }] = [await rehearser.page.describe(ref), await rehearser.scan({}, frame)];
    const form = forms.find(
      ({ fields, buttons }) => fields.some(({ kind }) => kind === 'text') && chooseSubmit(buttons),
    );
    if (described) return { frame, holder: described.target, form };
  }
  return undefined;
}

/** The record that a pane shows, as a field of the page around it. */
export function fieldsOfPane({ holder }: Pane): Field[] | undefined {
  const selector = holder.locators.flatMap((locator) => (locator.by === 'css' ? locator.selector : []))[0];
  return selector ? [{ name: 'text', selector, read: 'frame' }] : undefined;
}

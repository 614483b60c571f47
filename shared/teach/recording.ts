import type { Act } from './act.ts';
import type { FollowedTabs } from './followed-tabs.ts';
import type { Readable } from './page/pointing.ts';
import { type Demonstration, stepsOf } from './shown.ts';
import { pathOf } from './view.ts';

/** The step that opens another tab's page gets an id halfway between those of two gestures. */
const BETWEEN_IDS = 0.5;

/** One task that a person shows, in however many tabs. */
export class Recording {
  constructor(private readonly tabs: FollowedTabs) {}

  /** The steps as they stand, without stray clicks. */
  get steps(): Act[] {
    return stepsOf({ acts: inOneTab(this.tabs.recorders.map(({ log }) => log.acts)), namesAll: true });
  }

  /** What the person's next click will point at. A click in one tab ends that in all. */
  get pointing(): Readable | undefined {
    const open = this.tabs.recorders.filter(({ tab }) => !tab.closed.aborted);
    return open.every(({ pointing }) => pointing) ? open[0]?.pointing : undefined;
  }

  async point(what: Readable | undefined): Promise<void> {
    await Promise.all(this.tabs.recorders.map((recorder) => recorder.point(what)));
  }

  /** Takes back a step, and the gestures that it was made of. */
  remove(id: number): void {
    const next = this.steps.find((step) => step.id > Math.ceil(id));
    for (const { log } of this.tabs.recorders) log.remove(id, next?.id);
  }

  /** What has been done so far, once the app has saved it. */
  async demonstration(): Promise<Demonstration> {
    const all = await Promise.all(this.tabs.recorders.map((recorder) => recorder.demonstration()));
    const acts = inOneTab(all.map((each) => each.acts));
    const [first] = all as [Demonstration];
    return {
      ...first,
      acts,
      reads: all.flatMap(({ reads }) => reads),
      end: all.find((each) => each.acts.includes(acts.at(-1) as Act))?.end,
      frameOrigins: [...new Set(all.flatMap(({ frameOrigins }) => frameOrigins))],
    };
  }
}

/** Merges the acts of several tabs. A tool has one tab, so an `open` step goes wherever the person switched. */
function inOneTab(byTab: Act[][]): Act[] {
  const acts = byTab.flat().sort((one, other) => one.id - other.id);
  return acts.flatMap((act, index) => {
    const previous = acts[index - 1];
    if (!previous || byTab.some((own) => own.includes(act) && own.includes(previous))) return [act];
    const { id, url, at } = act;
    return [{ id: id - BETWEEN_IDS, url, at, writes: [], step: { do: 'open', url: pathOf(url) } }, act];
  });
}

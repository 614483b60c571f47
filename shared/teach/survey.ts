import { identifyApp } from '../model/app.ts';
import type { Call } from '../protocol/call.ts';
import type { App } from '../recipe/app.ts';
import type { Rehearser } from '../rehearse/rehearser.ts';
import { answered, traceOf, traceView } from '../rehearse/tracing.ts';
import { RoteError } from '../result/result.ts';
import { type Exchange, startPlace, type Trace } from '../trace/trace.ts';
import { openPage } from './retrace.ts';
import type { Demonstration } from './shown.ts';

/** The page where some steps begin, as it is now. */
export interface Survey {
  view: Trace;
  /** The labels of its controls. */
  labels: string[];
  /** What it asked of its sockets. */
  asked: Exchange[];
  /** Why it could not be opened. */
  failure?: RoteError;
}

/** Opens the page, and names its app unless that is known. */
export function survey(
  rehearser: Rehearser,
  source: Trace['source'],
  url: string,
  app: App | undefined,
  { signal }: Call,
): Promise<Survey> {
  return rehearser.withRun(signal, async () => {
    await openPage(rehearser, url);
    const map = await rehearser.scan();
    rehearser.crew.app = {
      ...(app ?? identifyApp({ ...map, url, links: map.controls.flatMap(({ href }) => href ?? []) })),
    };
    return {
      view: await traceView(rehearser, source, startPlace(url), map),
      labels: map.controls.map(({ label }) => label),
      asked: await answered(rehearser, rehearser.tab.traffic.sockets.asked, { steps: [], values: {} }),
    };
  });
}

/** A page that was used for real may not open again: its address looks like an action, or the steps have stopped the app. */
export function unseen(
  rehearser: Rehearser,
  { source, wasLive }: Demonstration,
  url: string,
  app: App | undefined,
  failure: unknown,
): Survey {
  if (!wasLive || !(failure instanceof RoteError) || failure.category !== 'state_error') throw failure;
  rehearser.crew.app = { ...(app ?? identifyApp({ url, title: '', siteName: '', links: [], scripts: [] })) };
  return { view: traceOf(rehearser, source, startPlace(url)), labels: [], asked: [], failure };
}

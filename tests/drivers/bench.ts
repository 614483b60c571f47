import { expect, onTestFinished } from 'vitest';
import { openRehearsal } from '../../shared/guard/rehearsal.ts';
import { navigate } from '../../shared/tab/waiting.ts';
import { evaluate } from '../support/browser.ts';
import type { Site } from '../support/site.ts';
import type { Rig } from './rigs.ts';

export type Bench = Rig & { site: Site };

export const eventually = <Value>(look: () => Value) => expect.poll(look, { timeout: 20_000, interval: 25 });

/** A tab of the person's, closed when the test ends. */
export async function personOpens({ browser }: Rig, url: string) {
  const page = await browser.newPage();
  onTestFinished(() => (page.isClosed() ? undefined : page.close()));
  await page.goto(url);
  return page;
}

/** A rehearsal on the URL, closed when the test ends. The site's log starts afresh. */
export async function rehearse({ driver, site }: Bench, url: string) {
  site.requests.length = 0;
  const rehearsal = await openRehearsal(driver, { url });
  onTestFinished(() => rehearsal.close());
  const { tab } = rehearsal;
  const held = tab.traffic.collect(tab.closed);
  const load = () => navigate(tab, url, 30_000);
  await load();
  return {
    rehearsal,
    tab,
    held,
    load,
    /** Runs the body of an async function in the page. */
    run: <Value>(body: string) => evaluate<Value>(tab, `(async () => { ${body} })()`),
    /** What was held, such as `POST /notes`. */
    summary: () => held.map(({ method, url }) => `${method} ${url.replace(/^\w+:\/\/[^/]+/, '')}`),
  };
}

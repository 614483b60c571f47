import type { Rehearser } from '../rehearse/rehearser.ts';
import { unlessGone } from '../tab/frame.ts';

const FIRST_SERVER_ERROR = 500;

/** What is wrong with the page that shows, where that might be wrong with every page. */
async function troubleOf(rehearser: Rehearser): Promise<string | undefined> {
  const { tab, loaded } = rehearser;
  if (loaded.hasFailed || (tab.traffic.documentStatus ?? 0) >= FIRST_SERVER_ERROR) return 'The app stopped answering.';
  return (await unlessGone(rehearser.isSignedOut())) ? 'The app signed you out.' : undefined;
}

/** Why learning must end: the page that shows has failed, and so does the start page, which worked before. */
export async function outageOf(rehearser: Rehearser): Promise<string | undefined> {
  if (!(await troubleOf(rehearser))) return undefined;
  rehearser.forget();
  await rehearser.show({ url: rehearser.crew.app.url }).catch(() => undefined);
  return troubleOf(rehearser);
}

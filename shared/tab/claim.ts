import type { Tab } from './tab.ts';

/**
 * Several servers may share one browser, and each takes the others' tabs for the person's. So a tab's document says
 * who is using it: events reach every script world and are answered at once, which makes a claim atomic.
 */

const OWNER = crypto.randomUUID();
/** A borrower that died gives the tab up after this long. */
const LOAN_MS = 120_000;
const WORLD = 'rote-claim';

/** Runs in the page. An owner's new claim replaces its last. */
function claimDocument(owner: string, until: number): boolean {
  if (window !== top || !dispatchEvent(new CustomEvent('rote-claim', { cancelable: true, detail: owner })))
    return false;
  const replaced = new AbortController();
  addEventListener(
    'rote-claim',
    (event) =>
      (event as CustomEvent).detail === owner ? replaced.abort() : Date.now() < until && event.preventDefault(),
    { signal: replaced.signal },
  );
  return true;
}

function claiming(until: number): string {
  return `(${claimDocument})(${JSON.stringify(OWNER)}, ${until})`;
}

const kept = new WeakSet<Tab>();

/** Marks a tab that Rote opened, so that no other server borrows it. */
export async function keepTab(tab: Tab): Promise<void> {
  if (kept.has(tab)) return;
  kept.add(tab);
  const source = claiming(Number.MAX_SAFE_INTEGER);
  await tab.send('Page.addScriptToEvaluateOnNewDocument', { source, worldName: WORLD, runImmediately: true });
}

/** Does the work unless another server is using the tab. */
export async function whileClaimed<Result>(tab: Tab, work: () => Promise<Result>): Promise<Result | undefined> {
  const source = claiming(Date.now() + LOAN_MS);
  const { result } = await tab.send('Runtime.evaluate', { expression: source, returnByValue: true });
  if (result.value !== true) return undefined;
  const { identifier } = await tab.send('Page.addScriptToEvaluateOnNewDocument', { source, worldName: WORLD });
  try {
    return await work();
  } finally {
    // Not awaited: a page that shows a dialog answers only once that is closed.
    void Promise.allSettled([
      tab.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }),
      tab.send('Runtime.evaluate', { expression: claiming(0) }),
    ]);
  }
}

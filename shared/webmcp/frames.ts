import { LIMITS } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import { type Frame, unlessGone } from '../tab/frame.ts';
import type { Tab } from '../tab/tab.ts';
import { until, within } from '../tab/waiting.ts';
import { isWished, type Wish } from './choose.ts';
import interceptor from './interceptor.gen.ts';
import { type FoundTool, gatherTools, type ReportingFrame } from './listing.ts';
import relay from './relay.gen.ts';
import type { FramePolicy, FrameReport } from './relay.inject.ts';

/** A frame that is stuck, such as an advert's, must not keep the rest of the page from being listed. */
const SUBFRAME_MS = 2_000;

/** Pages often register their tools in several goes, so a list is not taken as whole before this age. */
const SETTLED_AGE_MS = 1_500;
/** A page that has not declared what is wanted by this age is taken not to. */
const FINAL_AGE_MS = 5_000;

export type Wanted = Pick<Wish, 'name' | 'frame' | 'origin'>;
export type TabTool = FoundTool<ReportingFrame & { frame: Frame }>;

export interface Listing {
  page: FrameReport;
  found: TabTool[];
}

const policies = new WeakMap<Frame, { documentId: number; policy: FramePolicy }>();

/** Puts the interceptor into every document that the tab loads while it is attached. */
export async function interceptFromStart(tab: Tab): Promise<void> {
  const install = (sessionId?: string): Promise<unknown> =>
    tab.send('Page.addScriptToEvaluateOnNewDocument', { source: interceptor.source }, sessionId);
  tab.prepareSessions(async (sessionId, { type }) => type === 'iframe' && install(sessionId));
  await install();
}

/** What the tab declares now. Undefined while its main frame is between documents. */
export async function listTab(tab: Tab, timeoutMs: number = LIMITS.stepMs): Promise<Listing | undefined> {
  const listing = async (): Promise<{ listing?: Listing }> => {
    // The page goes first: when it says that its frames have loaded, their answers must not date from before that.
    const top = await ask(tab.mainFrame);
    if (!top) return {};
    await within(tab.framesAttached(), SUBFRAME_MS);
    const subframes = tab.frames().filter((frame) => frame !== tab.mainFrame);
    const rest = await Promise.all(subframes.map((frame) => within(ask(frame), SUBFRAME_MS).catch(() => undefined)));
    return { listing: { page: top.report, found: await gatherTools([top, ...rest.filter((frame) => !!frame)]) } };
  };
  const reply = await within(listing(), timeoutMs);
  if (reply) return reply.listing;
  const dialog = tab.dialogs.open;
  throw new RoteError(
    'timeout',
    `The page did not answer within ${timeoutMs / 1000} s${dialog ? `: it shows a ${dialog.type} dialog` : ''}.`,
    dialog ? 'Ask the person to answer it, then call again.' : 'A script of the page is stuck. Call again.',
  );
}

/** The tab's tools, once a page that has just loaded has had time to declare them. `known` is a listing just made. */
export async function awaitTools(
  tab: Tab,
  wanted: Wanted,
  timeoutMs: number = LIMITS.stepMs,
  known?: Listing,
): Promise<Listing> {
  const isReady = ({ page, found }: Listing): boolean => {
    if (page.age >= FINAL_AGE_MS) return true;
    if (!found.some(({ tool }) => isWished(wanted, tool))) return false;
    // A frame that is still loading may declare the same name.
    if (!page.isComplete) return false;
    return wanted.name !== undefined || (page.age >= SETTLED_AGE_MS && !tab.traffic.busy);
  };
  if (known && isReady(known)) return known;
  let last = known;
  await until(
    tab,
    async () => {
      last = await listTab(tab, timeoutMs);
      return last !== undefined && isReady(last);
    },
    timeoutMs,
  );
  if (last) return last;
  throw new RoteError(
    'timeout',
    `The page kept navigating for ${timeoutMs / 1000} s.`,
    'Give the address that it ends on.',
  );
}

async function ask(frame: Frame): Promise<TabTool['source'] | undefined> {
  const remote = frame.use(relay);
  let report = await unlessGone(remote.report());
  if (report && !report.tools && report.origin.startsWith('http')) {
    await unlessGone(interceptLate(frame));
    report = await unlessGone(remote.report());
  }
  if (!report) return undefined;
  const { documentId } = report;
  return {
    frame,
    report,
    policy: (withEmbeds) => (withEmbeds ? unlessGone(remote.policy(true)) : ownPolicy(frame, documentId)),
  };
}

/** Unlike its frames, a document's own policy cannot change, so it is asked for once. */
async function ownPolicy(frame: Frame, documentId: number): Promise<FramePolicy | undefined> {
  const known = policies.get(frame);
  if (known?.documentId === documentId) return known.policy;
  const policy = await unlessGone(frame.use(relay).policy(false));
  if (policy) policies.set(frame, { documentId, policy });
  return policy;
}

/** For a document older than Rote's presence. It still finds the forms, and what the browser or a library lists. */
async function interceptLate(frame: Frame): Promise<void> {
  const { tab, sessionId } = frame;
  const objectId = await frame.objectFrom(relay, 'ownDocument');
  try {
    const { backendNodeId } = (await tab.send('DOM.describeNode', { objectId }, sessionId)).node;
    // With no context named, a node resolves in the page's own world.
    const { object } = await tab.send('DOM.resolveNode', { backendNodeId }, sessionId);
    const functionDeclaration = `function(){${interceptor.source}}`;
    await tab.send('Runtime.callFunctionOn', { objectId: object.objectId, functionDeclaration }, sessionId);
  } catch {
    // The document went away meanwhile; the next report tells.
    tab.closed.throwIfAborted();
  }
}

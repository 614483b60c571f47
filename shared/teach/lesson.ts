import type { Run } from '../engine/context.ts';
import { unexpectedDialog } from '../engine/failures.ts';
import { frameBehind } from '../engine/find.ts';
import { withoutSecrets } from '../engine/secrets.ts';
import { backgroundOf, ownWrites } from '../model/changes.ts';
import { isIdentifier } from '../model/routes.ts';
import type { Call } from '../protocol/call.ts';
import { segmentsOf } from '../recipe/address.ts';
import { type App, appAt, originOf } from '../recipe/app.ts';
import { awaitSaving } from '../rehearse/patience.ts';
import { Rehearser } from '../rehearse/rehearser.ts';
import { traceOf } from '../rehearse/tracing.ts';
import { clip } from '../result/limits.ts';
import { RoteError, type ToolResult, toFailure } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { unlessGone } from '../tab/frame.ts';
import { nameOfWrite, type Write } from '../tab/traffic.ts';
import { exchangeOf } from '../trace/exchange.ts';
import { startPlace } from '../trace/trace.ts';
import { spelledOut } from '../trust/ask.ts';
import { authorize, isOriginAllowed } from '../trust/authorize.ts';
import { type Act, ActLog, asChoice, describeAct, type Sighting } from './act.ts';
import { dangerOf } from './danger.ts';
import type { Demonstration } from './draft.ts';
import { foreignOrigins, ownOrigin } from './frames.ts';
import { heldReads } from './held-reads.ts';
import {
  assertFindable,
  checkStep,
  closeIfOpen,
  type Intended,
  intend,
  perform,
  readingFor,
  sightNow,
} from './perform.ts';
import type { PageStep } from './requests.ts';
import { openPage, settleStep } from './retrace.ts';
import { differences, outlineOf, Refs, staleRef, type Viewer } from './snapshot.ts';
import teachScript from './teach.gen.ts';

export interface Narrowing {
  region?: number;
  text?: string;
}

const MOST = {
  /** As many as a recipe may have. */
  acts: 200,
  /** A result says what happened, and is no dump of the page. */
  writes: 10,
  titleCharacters: 120,
  dialogCharacters: 300,
};

/** One agent's work in one tab: the refs that it was given, and the steps that it has performed. */
export class Lesson {
  private log: ActLog;
  /** Acts from before the tab was exchanged for a guarded or an unguarded one. */
  private earlier: Act[] = [];
  /** Where the present document was loaded, and how many acts came before that. */
  private loaded = { url: '', documents: 0, acts: 0 };
  private actedAt = 0;
  private wasLive = false;
  private readonly app: App;
  private readonly secrets = new Set<string>();
  private readonly viewer: Viewer;

  private constructor(
    private readonly runtime: Runtime,
    public rehearser: Rehearser,
    readonly url: string,
    private readonly refs: Refs,
  ) {
    this.log = new ActLog(rehearser.writes);
    this.app = appAt(url);
    rehearser.crew.app = this.app;
    this.viewer = { refs, mayShow: (origin) => isOriginAllowed(runtime, origin) };
  }

  /** `previous` is the client's last lesson, whose ref numbers are not given out again. */
  static async start(runtime: Runtime, url: string, call: Call, previous?: Lesson): Promise<Lesson> {
    await authorize(runtime, { kind: 'teach', url }, call);
    const rehearser = await Rehearser.open(runtime, { url });
    try {
      await rehearser.withRun(call.signal, () => openPage(rehearser, url));
      // A front door may lead to the app on another origin.
      const landed = ownOrigin(rehearser.tab.mainFrame) === originOf({ url }) ? url : rehearser.tab.url;
      await authorize(runtime, { kind: 'teach', url: landed }, call);
      const lesson = new Lesson(runtime, rehearser, landed, previous?.refs.continued() ?? new Refs());
      lesson.noteLoad();
      return lesson;
    } catch (error) {
      await rehearser.close();
      throw error;
    }
  }

  get acts(): Act[] {
    return [...this.earlier, ...this.log.acts];
  }

  private get live(): boolean {
    return this.rehearser.crew.visit.live === true;
  }

  async demonstration(): Promise<Demonstration> {
    const { tab, writes, wiretap } = this.rehearser;
    if (!tab.closed.aborted) await awaitSaving(tab, writes, this.actedAt);
    const { acts, wasLive, app } = this;
    return { acts, reads: wiretap.readsSince(0, writes), source: 'taught', wasLive, frameOrigins: app.frameOrigins };
  }

  /** The steps have become a draft. The next tool starts from none. */
  forgetActs(): void {
    this.earlier = [];
    this.log.clear();
    this.loaded.acts = 0;
  }

  snapshot({ region, text }: Narrowing, call: Call): Promise<ToolResult> {
    return this.withRun(call, async () => {
      const { mainFrame } = this.rehearser.tab;
      const named = region === undefined ? undefined : this.refs.get(region);
      if (named && named.frame.tab !== this.rehearser.tab) throw staleRef(region as number);
      const inner = named && (await unlessGone(frameBehind(named)));
      const origin = ownOrigin(inner ?? mainFrame);
      if (origin) await authorize(this.runtime, { kind: 'teach', url: origin }, call);
      const options = { text, region: inner ? undefined : named?.ref };
      const lines = await unlessGone(outlineOf(inner ?? named?.frame ?? mainFrame, this.viewer, options));
      if (!lines && region !== undefined) throw staleRef(region);
      const title =
        region === undefined && text === undefined
          ? clip(await mainFrame.use(teachScript).title(), MOST.titleCharacters)
          : undefined;
      const held = heldReads(this.rehearser.tab.guard?.heldOnLoad ?? [], originOf(this));
      return { success: true, url: this.rehearser.tab.url, title, page: lines?.join('\n') ?? '', ...held };
    });
  }

  async act(steps: PageStep[], isAskedLive: boolean, call: Call): Promise<ToolResult> {
    steps.forEach(checkStep);
    if (this.acts.length + steps.length > MOST.acts) {
      throw new RoteError(
        'invalid_input',
        `A tool has at most ${MOST.acts} steps.`,
        'Start over by giving page_snapshot a url.',
      );
    }
    await authorize(this.runtime, { kind: 'teach', url: this.url }, call);
    // Looking changes nothing, so it is done in whichever tab there is.
    const onlyLooks = steps.every((step) => /^(read|read_list|wait_for)$/.test(step.do));
    const live = onlyLooks ? this.live : isAskedLive;
    const isSwitching = live !== this.live;
    const sighted = await this.withRun(call, () => this.sightAll(steps, isSwitching));
    const carried = isSwitching ? this.carriedOver() : [];
    if (live && !onlyLooks)
      await this.askToActLive([...carried.map(describeAct), ...steps.map((step) => inWords(step, sighted))], call);
    if (isSwitching) await this.exchangeTab(live, carried, call);
    return this.withRun(call, async (run) => {
      await this.catchUp();
      const { tab, writes } = this.rehearser;
      const [before, { documents }, from, count] = [await this.outline(), tab, writes.length, this.acts.length];
      const failure = await this.performAll(run, steps, sighted, call).catch(toFailure);
      this.actedAt = Date.now();
      const after = await this.outline();
      const written = this.unusual(writes.slice(from)).map(nameOfWrite);
      return {
        success: true,
        ...heldReads(writes.slice(from), originOf(this)),
        ...failure,
        steps: this.acts.slice(count).map((act) => `${act.id}. ${describeAct(act)}`),
        ...run.log.output,
        ...(written.length > 0 && { [live ? 'sent' : 'held_back']: [...new Set(written)].slice(0, MOST.writes) }),
        ...(run.log.dialogs.length > 0 && {
          dialog: clip(run.log.dialogs.at(-1)?.message ?? '', MOST.dialogCharacters),
        }),
        url: tab.url,
        ...(tab.documents > documents || isSwitching ? { page: after.join('\n') } : differences(before, after)),
      } as ToolResult;
    });
  }

  private async withRun<Result extends object>(call: Call, work: (run: Run) => Promise<Result>): Promise<Result> {
    if (this.rehearser.tab.closed.aborted) {
      throw new RoteError(
        'state_error',
        'The page has been closed.',
        'Open it again by giving page_snapshot a url. Steps performed so far can still be proposed.',
      );
    }
    const result = await this.rehearser.withRun(call.signal, work).finally(() => this.rehearser.crew.book.save());
    return 'success' in result ? (withoutSecrets(result as ToolResult, this.secrets) as Result) : result;
  }

  private async outline(): Promise<string[]> {
    const { mainFrame } = this.rehearser.tab;
    const origin = ownOrigin(mainFrame);
    if (!origin || !(await this.viewer.mayShow(origin))) return ['(The page has left the app.)'];
    return (await unlessGone(outlineOf(mainFrame, this.viewer))) ?? [];
  }

  /** Every ref is looked at before any step runs, so that a stale one stops the call whole. */
  private async sightAll(steps: PageStep[], isSwitching: boolean): Promise<Map<number, Sighting>> {
    const sighted = new Map<number, Sighting>();
    for (const number of steps.flatMap(({ ref, to }) => [ref ?? [], to ?? []].flat())) {
      const named = this.refs.get(number);
      const isOfOtherTab = isSwitching || named.frame.tab !== this.rehearser.tab;
      named.seen = (await sightNow(named, false)) ?? (isOfOtherTab ? named.seen : undefined) ?? undefined;
      if (!named.seen) throw staleRef(number);
      sighted.set(number, named.seen);
      this.app.frameOrigins.push(
        ...foreignOrigins(named.frame).filter((each) => !this.app.frameOrigins.includes(each)),
      );
    }
    return sighted;
  }

  private async performAll(
    run: Run,
    steps: PageStep[],
    sighted: Map<number, Sighting>,
    call: Call,
  ): Promise<undefined> {
    for (const [index, asked] of steps.entries()) {
      if (asked.do === 'answer_dialog' && index > 0) continue;
      const rest = steps.slice(index + 1);
      const end = rest.findIndex((step) => step.do !== 'answer_dialog');
      const answers = rest.slice(0, end < 0 ? rest.length : end).map((step) => intend(step, run));
      try {
        await this.performOne(run, asked, answers, sighted, call);
      } catch (error) {
        const failure = toFailure(error);
        throw RoteError.from({ ...failure, error: `Step ${index + 1} of this call failed: ${failure.error}` });
      }
    }
  }

  private async performOne(
    run: Run,
    asked: PageStep,
    answers: Intended[],
    sighted: Map<number, Sighting>,
    call: Call,
  ): Promise<void> {
    const { rehearser, log } = this;
    const named = asked.ref === undefined ? undefined : this.refs.get(asked.ref);
    const isReading = asked.do === 'read' || asked.do === 'read_list';
    if (isReading && named?.frame.tab !== rehearser.tab) throw staleRef(asked.ref as number);
    const isTurn = /^(click|fill|press)$/.test(asked.do);
    const now = named && !isReading ? await sightNow(named, isTurn) : undefined;
    const [was, is] = [sighted.get(asked.ref ?? 0)?.row, now?.row];
    // A list may reuse an element for another record, as while the person was being asked.
    if (was?.isRecord && is && is.key !== was.key) throw staleRef(asked.ref as number);
    const seen =
      now ?? sighted.get(asked.ref ?? 0) ?? (asked.do === 'press' ? await this.sightFocused(run) : undefined);
    const act =
      named && isReading ? await readingFor(asked, named) : intend(asked, run, seen, sighted.get(asked.to ?? 0));
    act.rowParam ??= this.acts.findLast(
      (each) => each.rowParam && each.seen?.row?.key === act.seen?.row?.key,
    )?.rowParam;
    const handle = named && now && (await assertFindable(run, act, named));
    const onRecord = this.acts.some(({ rowParam }) => rowParam) || segmentsOf(rehearser.tab.url).some(isIdentifier);
    const danger = dangerOf(act.step, seen, onRecord);
    if (danger) await authorize(this.runtime, { kind: 'control', url: this.url, ...danger, live: this.live }, call);
    if (handle && act.step.do === 'select') act.offered = await closeIfOpen(run, handle);
    if (seen?.field?.secret && asked.do === 'fill') this.secrets.add(String(asked.value));
    const [url, mark, dialogs] = [this.address(), log.mark, run.log.dialogs.length];
    await perform(run, act, answers);
    await settleStep(rehearser);
    const question = run.log.dialogs.slice(dialogs).find(({ type }) => type !== 'alert');
    if (question)
      throw new RoteError(
        'state_error',
        unexpectedDialog(question).message,
        'Give the step again, with an answer_dialog step right after it.',
      );
    const choice = act.param && seen?.option && asked.do === 'click' ? asChoice(seen.option) : {};
    const blank = seen?.field?.secret && act.step.do === 'fill' ? { step: { ...act.step, value: '' } } : {};
    log.add({ ...act, ...choice, ...blank, url, danger: danger?.reason }, mark);
    for (const answer of answers) log.add({ ...answer, url });
    this.wasLive ||= this.live;
    if (rehearser.tab.documents > this.loaded.documents) this.noteLoad();
  }

  private async sightFocused({ tab, touched }: Run): Promise<Sighting | undefined> {
    const frame = touched?.frame ?? tab.mainFrame;
    const ref = await unlessGone(frame.use(teachScript).focusedRef());
    return ref === undefined ? undefined : sightNow({ frame, ref }, false);
  }

  /** What an app adds to the address asked for may belong to this tab alone. */
  private address(): string {
    const { url } = this.rehearser.tab;
    const isAddedTo =
      url.startsWith(`${this.url}/`) &&
      url !== `${this.url}/` &&
      this.loaded.url === url &&
      this.rehearser.tab.documents <= 1;
    return isAddedTo ? this.url : url;
  }

  private noteLoad(): void {
    const { url, documents } = this.rehearser.tab;
    this.loaded = { url, documents, acts: this.acts.length };
  }

  private unusual(writes: Write[]): Write[] {
    const load = traceOf(this.rehearser, 'taught', startPlace(this.url));
    return writes.filter(
      (write) => ownWrites([exchangeOf(write, load, this.rehearser.crew.secrets)], backgroundOf([load])).length > 0,
    );
  }

  /** The person may have signed in, or marked a request as a read, since the last call. */
  private async catchUp(): Promise<void> {
    const { tab, crew, rehearsal } = this.rehearser;
    if (!tab.guard || !tab.url.startsWith('http')) return;
    await crew.account.lookIfUnknown(tab);
    if (crew.book.update(await this.runtime.authority.heldRequests(originOf(tab)))) await rehearsal.reset();
  }

  /** The steps that bring another tab to where this one is. None if any of them wrote, since that must not happen twice. */
  private carriedOver(): Act[] {
    const acts = this.acts.slice(this.loaded.acts);
    const isRepeatable = ({ writes, danger, seen, step }: Act): boolean =>
      this.unusual(writes).length === 0 && !danger && !seen?.field?.secret && step.do !== 'answer_dialog';
    return acts.every(isRepeatable) ? acts : [];
  }

  private async askToActLive(steps: string[], call: Call): Promise<void> {
    const detail = steps.map((step, index) => `${index + 1}. ${step.replace(/\s+/g, ' ')}`).join('\n');
    await authorize(this.runtime, { kind: 'live', url: this.url, what: 'take these steps for real', detail }, call);
  }

  /** A guard cannot be lifted from a tab, or put on one that has loaded. */
  private async exchangeTab(live: boolean, carried: Act[], call: Call): Promise<void> {
    const goesOn = this.live && carried.length === 0;
    const url = goesOn ? this.rehearser.tab.url : this.loaded.url;
    const rehearser = await Rehearser.open(this.runtime, { url, app: this.app, live });
    try {
      await rehearser.withRun(call.signal, async (run) => {
        await openPage(rehearser, url);
        for (const act of carried) await perform(run, act);
      });
    } catch (error) {
      await rehearser.close();
      throw error;
    }
    const kept = goesOn || carried.length > 0 ? this.acts : this.acts.slice(0, this.loaded.acts);
    await this.rehearser.close();
    this.loaded = { url, documents: rehearser.tab.documents, acts: kept.length - carried.length };
    Object.assign(this, { rehearser, earlier: kept, log: this.log.continuedWith(rehearser.writes) });
  }
}

function inWords({ do: kind, ref, value }: PageStep, sighted: Map<number, Sighting>): string {
  const seen = sighted.get(ref ?? 0);
  const given = value === undefined ? '' : seen?.field?.secret ? '(hidden)' : spelledOut(value);
  const row = seen?.row?.isRecord ? `in the row ${JSON.stringify(seen.row.key)}` : '';
  return [kind.replace('_', ' '), seen?.target.description, row, given].filter(Boolean).join(' ');
}

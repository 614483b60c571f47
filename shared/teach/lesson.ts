import type { Run } from '../engine/context.ts';
import { outcomeUnknown } from '../engine/failures.ts';
import { frameBehind } from '../engine/find.ts';
import type { Call } from '../protocol/call.ts';
import { type App, appAt, originOf } from '../recipe/app.ts';
import { awaitSaving } from '../rehearse/patience.ts';
import { Rehearser } from '../rehearse/rehearser.ts';
import { clip } from '../result/limits.ts';
import { RoteError, type ToolResult, toFailure } from '../result/result.ts';
import { withoutSecrets } from '../result/secrets.ts';
import { savedFile } from '../runtime/downloads.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { unlessGone } from '../tab/frame.ts';
import { nameOfWrite } from '../tab/traffic.ts';
import { authorize, hasTaskOn, isOriginAllowed } from '../trust/authorize.ts';
import { type Act, describeAct } from './act.ts';
import { ownOrigin } from './frames.ts';
import { heldReads } from './held-reads.ts';
import { inWords, mayBeSecret, performAll, type Standing, sightAll } from './lesson-steps.ts';
import { looksLikeSave, repeatableActs, withoutBackground } from './lesson-writes.ts';
import { checkStep, perform, sightNow } from './perform.ts';
import { isReading, type PageStep } from './requests.ts';
import { openPage } from './retrace.ts';
import { pictureOf } from './screenshot.ts';
import { type Demonstration, parametersShown } from './shown.ts';
import { differences, outlineOf, Refs, staleRef, type Viewer } from './snapshot.ts';
import teachScript from './teach.gen.ts';
import { Trail } from './trail.ts';

export interface Narrowing {
  region?: number;
  text?: string;
}

export interface ActRequest {
  steps: PageStep[];
  /** Defaults to whether a task is under way. */
  live?: boolean;
  /** Begins a task, for which the person is asked once. */
  task?: string;
  /** From the caller's `ROTE_DOWNLOADS`. */
  downloads?: string;
}

const REHEARSED = 'Nothing was stored, whatever the page shows.';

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
  private readonly trail: Trail;
  private actedAt = 0;
  /** Aborts when the task that it was last given ends. */
  private taskEnd?: AbortSignal;
  private hadTask = false;
  private readonly app: App;
  private readonly secrets = new Set<string>();
  private readonly viewer: Viewer;

  private constructor(
    private readonly runtime: Runtime,
    public rehearser: Rehearser,
    readonly url: string,
    private readonly refs: Refs,
    call: Pick<Call, 'client'>,
  ) {
    this.trail = new Trail(url, rehearser.writes);
    this.app = appAt(url);
    rehearser.crew.app = this.app;
    this.viewer = { refs, mayShow: (origin) => hasTaskOn(runtime, origin, call) || isOriginAllowed(runtime, origin) };
  }

  /** `previous` is the client's last lesson, whose ref numbers are not given out again. */
  static async start(
    runtime: Runtime,
    { url, task }: { url: string; task?: string },
    call: Call,
    previous?: Lesson,
  ): Promise<Lesson> {
    const askFor = (page: string): Promise<unknown> =>
      authorize(runtime, task ? { kind: 'task', url: page, task } : { kind: 'teach', url: page }, call);
    if (!task) runtime.tasks?.endFor(call.client, 'page_snapshot started over without it');
    await askFor(url);
    const rehearser = await Rehearser.open(runtime, { url, live: task !== undefined });
    try {
      await rehearser.withRun(call.signal, () => openPage(rehearser, url));
      // The address may redirect to the app on another origin.
      const landed = ownOrigin(rehearser.tab.mainFrame) === originOf({ url }) ? url : rehearser.tab.url;
      await askFor(landed);
      const lesson = new Lesson(runtime, rehearser, landed, previous?.refs.continued() ?? new Refs(), {
        client: call.client,
      });
      if (task) lesson.followTask(call);
      lesson.trail.noteLoad(rehearser.tab);
      return lesson;
    } catch (error) {
      await rehearser.close();
      throw error;
    }
  }

  get acts(): Act[] {
    return this.trail.acts;
  }

  get isInTask(): boolean {
    return this.taskEnd?.aborted === false;
  }

  private get live(): boolean {
    return this.rehearser.crew.visit.live === true;
  }

  async demonstration(): Promise<Demonstration> {
    await this.awaitSaved();
    const { hadTask: namesAll, app, rehearser } = this;
    const { acts, wasLive } = this.trail;
    const reads = rehearser.wiretap.readsSince(0, rehearser.writes);
    return { acts, reads, source: 'taught', namesAll, wasLive, frameOrigins: app.frameOrigins };
  }

  async awaitSaved(): Promise<void> {
    const { tab, writes } = this.rehearser;
    if (!tab.closed.aborted) await awaitSaving(tab, writes, this.actedAt);
  }

  /** The steps have become a draft. The next tool starts from none. */
  forgetActs(): void {
    this.trail.forget();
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

  screenshot(ref: number | undefined, call: Call): Promise<ToolResult> {
    return this.withRun(call, async ({ tab }) => {
      const named = ref === undefined ? undefined : this.refs.get(ref);
      if (named && (named.frame.tab !== tab || !(await sightNow(named, false)))) throw staleRef(ref as number);
      await authorize(this.runtime, { kind: 'teach', url: tab.url }, call);
      return { success: true, url: tab.url, picture: await pictureOf(tab, this.viewer, named) };
    });
  }

  async act({ steps, live: isAskedLive, task, downloads }: ActRequest, call: Call): Promise<ToolResult> {
    steps.forEach(checkStep);
    if (this.acts.length + steps.length > MOST.acts) {
      throw new RoteError(
        'invalid_input',
        `A tool has at most ${MOST.acts} steps.`,
        'Start over by giving page_snapshot a url.',
      );
    }
    this.assertOpen();
    if (task) await this.beginTask(task, call);
    await authorize(this.runtime, { kind: 'teach', url: this.url }, call);
    // Looking changes nothing, so it is done in whichever tab there is.
    const onlyLooks = steps.every((step) => isReading(step) || step.do === 'wait_for');
    const live = onlyLooks ? this.live : (isAskedLive ?? this.isInTask);
    const isSwitching = live !== this.live;
    const sighted = await this.withRun(call, () => sightAll(this.standing(), steps, isSwitching));
    const carried = isSwitching ? repeatableActs(this, this.trail.sinceLoad) : [];
    if (live && !onlyLooks)
      await this.askToActLive([...carried.map(describeAct), ...steps.map((step) => inWords(step, sighted))], call);
    if (isSwitching) await this.exchangeTab(live, carried, call);
    return this.withRun(call, async (run) => {
      await this.catchUp();
      const { tab, writes } = this.rehearser;
      const [before, { documents }, from, count] = [await this.outline(), tab, writes.length, this.acts.length];
      const failure = await performAll({ ...this.standing(), run, sighted, call }, steps).catch(toFailure);
      this.actedAt = Date.now();
      const after = await this.outline();
      const made = withoutBackground(this, writes.slice(from));
      const written = made.map(nameOfWrite);
      const hasSaved = made.some((write) => looksLikeSave(write, steps));
      const { download } = run.log;
      return {
        success: true,
        ...(!live && !onlyLooks && { rehearsed: REHEARSED }),
        ...heldReads(writes.slice(from), originOf(this)),
        ...failure,
        steps: this.acts.slice(count).map((act) => `${act.id}. ${describeAct(act)}`),
        ...run.log.output,
        ...(download &&
          (await savedFile(this.runtime.authority, download, this.url, downloads ?? this.runtime.downloads))),
        ...(written.length > 0 && { [live ? 'sent' : 'held_back']: [...new Set(written)].slice(0, MOST.writes) }),
        ...(run.log.dialogs.length > 0 && {
          dialog: clip(run.log.dialogs.at(-1)?.message ?? '', MOST.dialogCharacters),
        }),
        ...(this.isInTask && live && !failure && (hasSaved || steps.some(isReading)) && { offer: this.offer() }),
        url: tab.url,
        forLog: { openly: steps.flatMap((step, index) => (mayBeSecret(step, sighted) ? [] : index)) },
        ...(tab.documents > documents || isSwitching ? { page: after.join('\n') } : differences(before, after)),
      } as ToolResult;
    });
  }

  private async beginTask(task: string, call: Call): Promise<void> {
    // The page stays open for the task that follows.
    this.taskEnd = undefined;
    await authorize(this.runtime, { kind: 'task', url: this.url, task }, call);
    this.followTask(call);
  }

  /** Closes the tab when the task ends, since that tab has no guard. */
  private followTask({ client }: Call): void {
    const end = this.runtime.tasks?.endOf(client);
    [this.taskEnd, this.hadTask] = [end, true];
    end?.addEventListener('abort', () => this.taskEnd === end && void this.rehearser.close());
  }

  private offer(): string {
    const names = parametersShown({ acts: this.acts, source: 'taught', namesAll: true });
    return `If the task is done, keep it: propose_tool needs only a name. The tool will take ${names.join(', ') || 'no arguments'}.`;
  }

  private assertOpen(): void {
    const hint = 'Steps performed so far can still be proposed.';
    if (this.taskEnd?.aborted)
      throw new RoteError(
        'not_approved',
        `The task has ended: ${this.taskEnd.reason}.`,
        `Give page_snapshot a url and a task to ask again. ${hint}`,
      );
    if (this.rehearser.tab.closed.aborted)
      throw new RoteError(
        'state_error',
        'The page has been closed.',
        `Open it again by giving page_snapshot a url. ${hint}`,
      );
  }

  private async withRun<Result extends object>(call: Call, work: (run: Run) => Promise<Result>): Promise<Result> {
    this.assertOpen();
    const result = await this.rehearser
      .withRun(call.signal, work)
      .catch((error: unknown) => {
        if (!this.taskEnd?.aborted) throw error;
        throw outcomeUnknown(`The task ended during this call: ${this.taskEnd.reason}.`);
      })
      .finally(() => this.rehearser.crew.book.save());
    return 'success' in result ? (withoutSecrets(result as ToolResult, this.secrets) as Result) : result;
  }

  private standing(): Standing {
    const { runtime, rehearser, url, app, refs, trail, secrets, live } = this;
    return { runtime, rehearser, url, app, refs, trail, secrets, live, isInTask: (): boolean => this.isInTask };
  }

  private async outline(): Promise<string[]> {
    const { mainFrame } = this.rehearser.tab;
    const origin = ownOrigin(mainFrame);
    if (!origin || !(await this.viewer.mayShow(origin))) return ['(The page has left the app.)'];
    return (await unlessGone(outlineOf(mainFrame, this.viewer))) ?? [];
  }

  /** The person may have signed in, or marked a request as a read, since the last call. */
  private async catchUp(): Promise<void> {
    const { tab, crew, rehearsal } = this.rehearser;
    if (!tab.guard || !tab.url.startsWith('http')) return;
    await crew.account.lookIfUnknown(tab);
    if (crew.book.update(await this.runtime.authority.heldRequests(originOf(tab)))) await rehearsal.reset();
  }

  private async askToActLive(steps: string[], call: Call): Promise<void> {
    const detail = steps.map((step, index) => `${index + 1}. ${step.replace(/\s+/g, ' ')}`).join('\n');
    await authorize(this.runtime, { kind: 'steps', url: this.url, detail }, call);
  }

  /** Moves to a new tab, guarded or not. A guard cannot be lifted from a tab, or put on one that has loaded. */
  private async exchangeTab(live: boolean, carried: Act[], call: Call): Promise<void> {
    const goesOn = this.live && carried.length === 0;
    const url = goesOn ? this.rehearser.tab.url : this.trail.loadedUrl;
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
    await this.rehearser.close();
    this.rehearser = rehearser;
    this.trail.moveTo(rehearser, url, { repeated: carried.length, tookEffect: goesOn });
  }
}

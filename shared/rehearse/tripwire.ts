import type { ListState, Viewport } from '../page/scan/list-state.ts';
import scanScript from '../page/scan/scan.gen.ts';
import { type HeldRequest, pageOf } from '../protocol/held.ts';
import type { List } from '../recipe/target.ts';
import { namesRecord } from '../requests/addresses.ts';
import type { HeldBook } from '../requests/held-book.ts';
import { clip } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import { unlessGone } from '../tab/frame.ts';
import type { TabGuard } from '../tab/guard.ts';
import { Queues } from '../tab/queues.ts';
import { until } from '../tab/waiting.ts';
import type { Place } from '../trace/trace.ts';
import type { Rehearser } from './rehearser.ts';

/** A list that takes longer to read has failed to load. */
const READING_MS = 20_000;
/** Rows may be drawn a moment after the page looks ready. */
const LATE_ROWS_MS = 1500;

/** A write shows in its list within this time. */
const SAVING_MS = 5000;

/** Enough of a row's name to find it by. */
const NAMED_CHARACTERS = 60;

/** A list that would show a change. */
export interface Listing extends Pick<Place, 'url' | 'frames'> {
  list: List;
}

class Tripped extends RoteError {
  constructor(changed: string) {
    super(
      'state_error',
      `A request that Rote took for a read may have changed data: ${changed}.`,
      'Look in the app. Rote will not send that request again.',
    );
  }
}

/** Reads a list again after a doubtful request has passed. If the list has changed, that request is barred. */
export class Tripwire {
  private readonly baselines = new Map<string, ListState>();
  /** The size at which each list was first read. A window narrows when the side panel opens, and columns then hide. */
  private readonly viewports = new Map<string, Viewport>();
  /** Lists that change by themselves, and so tell nothing. */
  private readonly restless = new Set<string>();
  private readonly cleared = new Set<string>();
  private readonly guards = new Set<TabGuard>();
  private readonly narrowings: Promise<string[]>[] = [];
  private readonly turns = new Queues<string>();
  private readonly startedAt = Date.now();
  private reader?: Promise<Rehearser>;
  /** For `watch`: the list on the last page that was about one, and how many documents the tab had had by then. */
  private watched: { listing?: Listing; documents: number } = { documents: 0 };

  constructor(
    private readonly book: HeldBook,
    private readonly openReader: () => Promise<Rehearser>,
    private readonly personBusyAt: () => number = () => 0,
  ) {}

  /** Takes the list as a page that has just been loaded shows it. */
  async note(rehearser: Rehearser, listing: Listing): Promise<void> {
    const key = keyOf(listing);
    const [state, viewport] = await Promise.all([rehearser.page.listState(listing.list), viewportOf(rehearser)]);
    if (this.baselines.has(key)) return;
    this.baselines.set(key, state);
    this.viewports.set(key, viewport);
  }

  /** An app may remember a search or a filter. Its list then shows these rows, and nothing has changed. */
  expectRows(keys: Promise<string[]>): void {
    this.narrowings.push(keys);
  }

  /** Reads the list's baseline if there is none yet. Call it before any input in a tab. */
  async arm(guard: TabGuard, listing?: Listing): Promise<void> {
    this.guards.add(guard);
    if (!listing || this.baselines.has(keyOf(listing))) return;
    const state = await this.inTurn(() => this.read(listing));
    if (!this.baselines.has(keyOf(listing))) this.baselines.set(keyOf(listing), state);
  }

  /** Follows a doubtful link. One list's links take turns, so that a change points to one of them. */
  follow(guard: TabGuard, listing: Listing | undefined, link: HeldRequest, open: () => Promise<void>): Promise<void> {
    return this.turns.run(listing ? keyOf(listing) : link.request, async () => {
      guard.doubts.push(link);
      // A page that fails to load may have acted all the same.
      await open().finally(() => this.check(guard, listing));
    });
  }

  /** Settles the tab's doubts. It throws `Tripped` if the list has changed. */
  async check(guard: TabGuard, listing?: Listing): Promise<void> {
    const doubts = [...guard.doubts];
    if (listing && doubts.some((doubt) => this.isOpen(doubt))) await this.inTurn(() => this.compare(listing, doubts));
    guard.doubts.splice(0, doubts.length);
    const barred = doubts.map(({ request }) => this.book.entry(request)).find((each) => each?.verdict === 'write');
    if (barred?.changed) throw new Tripped(barred.changed);
  }

  /** For a tab that someone else steers: settles its doubts, and takes note of a new page's list. */
  async watch(rehearser: Rehearser): Promise<void> {
    const { tab } = rehearser;
    const { listing, documents } = this.watched;
    if (!tab.guard) return;
    await this.check(tab.guard, listing);
    this.watched.documents = tab.documents;
    if (tab.documents === documents || (listing && namesRecord(tab.url))) return;
    const list = await unlessGone(rehearser.page.leadingList());
    if (!list) return;
    this.watched.listing = { url: tab.url, list };
    await unlessGone(this.note(rehearser, this.watched.listing));
    await this.arm(tab.guard);
  }

  async close(): Promise<void> {
    await this.reader?.then((reader) => reader.close()).catch(() => undefined);
  }

  /** A person who marks a request as a read after it has tripped accepts what it changes. */
  private isOpen({ request }: HeldRequest): boolean {
    return !this.cleared.has(request) && !this.book.entry(request)?.changed;
  }

  private async compare(listing: Listing, doubts: HeldRequest[]): Promise<void> {
    const key = keyOf(listing);
    const before = this.baselines.get(key);
    const open = doubts.filter((doubt) => this.isOpen(doubt));
    if (!before || this.restless.has(key) || open.length === 0) return;
    const after = await this.read(listing);
    this.baselines.set(key, after);
    // Reading the list again repeats the list's own requests. If only those are in doubt, a changed text does not
    // count, only a row that comes or goes.
    const isOwn = open.every(({ control, page }) => control === undefined && page === pageOf(listing.url));
    const changed = changeBetween(before, after, isOwn);
    const shown = String(after.map((row) => row.key));
    const isNarrowed = changed && (await Promise.all(this.narrowings)).some((keys) => String(keys) === shown);
    // A change that may well be the person's neither clears nor bars a request.
    if (changed && this.personBusyAt() > this.startedAt - SAVING_MS) return;
    if (!changed || isNarrowed) {
      for (const { request } of open) this.cleared.add(request);
    } else if (!isOwn && changeBetween(after, await this.read(listing), false)) {
      this.restless.add(key);
    } else {
      // Another tab's request may be the cause, and would find the list as it is now.
      const suspects = [...this.guards].flatMap((guard) => guard.doubts).filter((doubt) => this.isOpen(doubt));
      for (const suspect of suspects) this.book.bar({ ...suspect, changed: `${changed} on ${pageOf(listing.url)}` });
      await this.book.save();
    }
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.turns.run('', work);
  }

  private async read(listing: Listing): Promise<ListState> {
    const { url, frames, list } = listing;
    this.reader ??= this.openReader();
    const rehearser = await this.reader;
    const viewport = this.viewports.get(keyOf(listing)) ?? (await viewportOf(rehearser));
    this.viewports.set(keyOf(listing), viewport);
    await rehearser.tab.send('Emulation.setDeviceMetricsOverride', {
      ...viewport,
      deviceScaleFactor: 0,
      mobile: false,
    });
    const rows = async (): Promise<ListState | false> => {
      const state = await rehearser.page.listState(list);
      return state.length > 0 && state;
    };
    rehearser.forget();
    return rehearser.withRun(AbortSignal.timeout(READING_MS), async () => {
      await rehearser.show({ url, frames });
      return (await until(rehearser.tab, rows, LATE_ROWS_MS)) ?? [];
    });
  }
}

function viewportOf({ tab }: Rehearser): Promise<Viewport> {
  return tab.mainFrame.use(scanScript).viewport();
}

function keyOf({ url, list }: Listing): string {
  return `${url} ${list.rows}`;
}

/** The order of the rows is no change: an app may sort by what was opened last. */
function changeBetween(before: ListState, after: ListState, keysOnly: boolean): string | undefined {
  const lacking = (rows: ListState, others: ListState, part: 'key' | 'text'): ListState[number] | undefined =>
    rows.find((row) => !others.some((other) => other[part] === row[part]));
  const findings: [ListState[number] | undefined, string][] = [
    [lacking(before, after, 'key'), 'is gone'],
    [lacking(after, before, 'key') ?? after[before.length], 'is new'],
    [keysOnly ? undefined : lacking(after, before, 'text'), 'has changed'],
  ];
  const [row, how] = findings.find(([found]) => found) ?? [];
  return row && `the row "${clip(row.key, NAMED_CHARACTERS)}" ${how}`;
}

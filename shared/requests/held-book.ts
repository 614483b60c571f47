import type { Authority } from '../protocol/authority.ts';
import type { HeldRequest } from '../protocol/held.ts';
import { originOf } from '../recipe/app.ts';
import type { RequestRules } from './gate.ts';

/** A site's held requests and the verdicts on them, as the guarded tabs of one job read and add to them. */
export class HeldBook {
  /** What this job has met. */
  readonly met = new Map<string, HeldRequest>();
  private readonly known: Map<string, HeldRequest>;
  private readonly unsaved = new Set<string>();

  constructor(
    stored: HeldRequest[] = [],
    private readonly store?: (entries: HeldRequest[]) => Promise<void>,
  ) {
    this.known = new Map(stored.map((entry) => [entry.request, entry]));
  }

  static async open(authority: Authority, url: string): Promise<HeldBook> {
    const origin = originOf({ url });
    return new HeldBook(await authority.heldRequests(origin), (entries) => authority.noteHeld(origin, entries));
  }

  get rules(): RequestRules {
    const having = (wanted: HeldRequest['verdict']): string[] =>
      [...this.known.values()].filter(({ verdict }) => verdict === wanted).map(({ request }) => request);
    return { reads: having('read'), barred: having('write') };
  }

  entry(request: string): HeldRequest | undefined {
    return this.known.get(request);
  }

  /** Takes over verdicts that have been stored since, and tells whether there were any. */
  update(stored: HeldRequest[]): boolean {
    const judged = stored.filter(({ request, verdict }) => verdict && verdict !== this.known.get(request)?.verdict);
    for (const entry of judged) this.known.set(entry.request, entry);
    return judged.length > 0;
  }

  /** The first sighting of a request stands. */
  note(entry: HeldRequest): void {
    if (this.known.has(entry.request)) this.met.set(entry.request, this.known.get(entry.request) as HeldRequest);
    else this.put(entry);
  }

  /** Marks held requests as unneeded, since the page showed its rows without them. */
  spare(requests: string[]): void {
    for (const entry of requests.flatMap((request) => this.known.get(request) ?? []))
      if (!entry.unneeded) this.put({ ...entry, unneeded: true });
  }

  bar(entry: HeldRequest & { changed: string }): void {
    this.put({ ...entry, verdict: 'write' });
  }

  /** What was held stays held whether or not the store takes note of it, so a failure here fails no call. */
  async save(): Promise<void> {
    const entries = [...this.unsaved].flatMap((request) => this.known.get(request) ?? []);
    this.unsaved.clear();
    if (entries.length > 0) await this.store?.(entries).catch(() => undefined);
  }

  private put(entry: HeldRequest): void {
    this.known.set(entry.request, entry);
    this.met.set(entry.request, entry);
    this.unsaved.add(entry.request);
  }
}

import type { Rehearser } from '../rehearse/rehearser.ts';
import type { Write } from '../tab/traffic.ts';
import { type Act, ActLog } from './act.ts';

type Loaded = Pick<Rehearser['tab'], 'url' | 'documents'>;

/** The steps of a lesson so far, across page loads and exchanges of its tab. */
export class Trail {
  log: ActLog;
  /** A step has been performed with no guard. */
  wasLive = false;
  /** Acts from before the tab was exchanged for a guarded or an unguarded one. */
  private earlier: Act[] = [];
  /** Where the present document was loaded, and how many acts came before that. */
  private loaded = { url: '', documents: 0, acts: 0 };
  /** Where the app had taken the tab by the first act. */
  private landing?: string;

  constructor(
    private readonly askedUrl: string,
    writes: Write[],
  ) {
    this.log = new ActLog(writes);
  }

  get acts(): Act[] {
    return [...this.earlier, ...this.log.acts];
  }

  get sinceLoad(): Act[] {
    return this.acts.slice(this.loaded.acts);
  }

  get loadedUrl(): string {
    return this.loaded.url;
  }

  forget(): void {
    this.earlier = [];
    this.log.clear();
    this.loaded.acts = 0;
  }

  /** Marks the place if the tab has a new document. */
  noteLoad({ url, documents }: Loaded): void {
    if (!this.loaded.url || documents > this.loaded.documents) this.loaded = { url, documents, acts: this.acts.length };
  }

  /**
   * The address to record. Where the app extended the one asked for, the addition may belong to this tab alone, and is
   * left out.
   */
  addressOf({ url }: Loaded): string {
    this.landing ??= url;
    const below = `${this.askedUrl.replace(/\?[^#]*$/, '')}/`;
    return url === this.landing && url.startsWith(below) && url !== below ? this.askedUrl : url;
  }

  /** Goes on in another tab, loaded at `url`. The acts since the last load stay if they were repeated there, or took effect. */
  moveTo(
    { tab, writes }: Rehearser,
    url: string,
    { repeated, tookEffect }: { repeated: number; tookEffect: boolean },
  ): void {
    this.earlier = tookEffect || repeated > 0 ? this.acts : this.acts.slice(0, this.loaded.acts);
    this.loaded = { url, documents: tab.documents, acts: this.earlier.length - repeated };
    this.log = this.log.continuedWith(writes);
    if (this.earlier.length === 0) this.landing = undefined;
  }
}

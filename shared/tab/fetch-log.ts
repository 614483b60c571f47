import type { OutgoingRequest } from '../requests/request-kind.ts';

/** A request that a page's script made, and what came of it. */
export interface Fetched extends OutgoingRequest {
  /** The tab's count of fetches once it had started. */
  serial: number;
  status?: number;
  isOver?: boolean;
  /** It ended with no answer, and not because the page gave it up. */
  isLost?: boolean;
  /** Where its last redirect led. */
  redirectedTo?: string;
  /** Asks the browser for the answer's text. Absent until all of it has come. */
  responseBody?(): Promise<string | undefined>;
}

const MOST_KEPT = 60;

/** The latest fetches of the present document. */
export class FetchLog {
  private readonly byId = new Map<string, Fetched>();

  add(requestId: string, fetched: Fetched): void {
    this.byId.set(requestId, fetched);
    for (const oldest of [...this.byId.keys()].slice(0, -MOST_KEPT)) this.byId.delete(oldest);
  }

  get(requestId: string): Fetched | undefined {
    return this.byId.get(requestId);
  }

  clear(): void {
    this.byId.clear();
  }

  /** Those that have yet to be answered. */
  pending(): Fetched[] {
    return [...this.byId.values()].filter((each) => !each.isOver && !each.status);
  }

  /** Those that started after the given count and have ended. Of a request that was made again, the last time counts. */
  since(serial: number): Fetched[] {
    const ended = [...this.byId.values()].filter((each) => each.serial > serial && (each.status || each.isLost));
    return [...new Map(ended.map((each) => [`${each.method} ${each.url} ${each.body}`, each])).values()];
  }
}

/** A person's yes to one client acting for real on one origin, for one task. */
export interface TaskGrant {
  id: string;
  origin: string;
  /** What the agent said that it is about to do. */
  task: string;
}

interface Entry {
  grant: TaskGrant;
  ending: AbortController;
  idle?: ReturnType<typeof setTimeout>;
}

export const TASK_IDLE_MINUTES = 3;

/** The tasks under way, one for each client at most. They live in memory alone, and so end with their process. */
export class TaskGrants {
  private readonly byClient = new Map<string, Entry>();

  constructor(
    private readonly onChange: (open: TaskGrant[]) => void = (): void => undefined,
    private readonly idleMs: number = TASK_IDLE_MINUTES * 60_000,
  ) {}

  of(client: string): TaskGrant | undefined {
    return this.byClient.get(client)?.grant;
  }

  /** Aborts when the client's present task ends, with the reason in words. */
  endOf(client: string): AbortSignal | undefined {
    return this.byClient.get(client)?.ending.signal;
  }

  /** Only `authorize` may lead here. */
  open(client: string, origin: string, task: string): void {
    this.endFor(client, 'another task began');
    this.byClient.set(client, { grant: { id: crypto.randomUUID(), origin, task }, ending: new AbortController() });
    this.rest(client);
    this.announce();
  }

  /** A task is not idle while one of its calls is at work. */
  async during<Result>(client: string, work: () => Promise<Result>): Promise<Result> {
    clearTimeout(this.byClient.get(client)?.idle);
    return work().finally(() => this.rest(client));
  }

  endFor(client: string, reason: string): void {
    const entry = this.byClient.get(client);
    if (!entry) return;
    clearTimeout(entry.idle);
    this.byClient.delete(client);
    entry.ending.abort(reason);
    this.announce();
  }

  endWhere(isMeant: (grant: TaskGrant) => boolean, reason: string): void {
    for (const [client, { grant }] of this.byClient) if (isMeant(grant)) this.endFor(client, reason);
  }

  private rest(client: string): void {
    const entry = this.byClient.get(client);
    if (!entry) return;
    clearTimeout(entry.idle);
    entry.idle = setTimeout(() => this.endFor(client, 'it was idle for too long'), this.idleMs);
    // In Node, an idle task is no reason to stay alive.
    entry.idle.unref?.();
  }

  private announce(): void {
    this.onChange([...this.byClient.values()].map(({ grant }) => grant));
  }
}

/** After this long, the same call means to run again and not to fetch a result. */
const RESULT_KEPT_MS = 600_000;

/** Work that outlasts the call which began it, kept by a key until it is dropped or its result has grown old. */
export class KeptWork<Work> {
  private readonly keys = new Map<Work, string>();

  find(key: string): Work | undefined {
    return [...this.keys].find(([, own]) => own === key)?.[0];
  }

  keep(key: string, work: Work, ending: Promise<unknown>): void {
    const expire = (): void => void setTimeout(() => this.drop(work), RESULT_KEPT_MS).unref();
    this.keys.set(work, key);
    ending.then(expire, expire);
  }

  drop(work: Work): void {
    this.keys.delete(work);
  }
}

/** Work under one key runs in the order it was given, one at a time. */
export class Queues<Key> {
  private readonly tails = new Map<Key, Promise<unknown>>();

  has(key: Key): boolean {
    return this.tails.has(key);
  }

  run<Result>(key: Key, work: () => Promise<Result>): Promise<Result> {
    const result = (this.tails.get(key) ?? Promise.resolve()).then(work).finally(() => {
      if (this.tails.get(key) === tail) this.tails.delete(key);
    });
    const tail: Promise<unknown> = result.catch(() => undefined);
    this.tails.set(key, tail);
    return result;
  }
}

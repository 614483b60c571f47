import { unusedName } from '../language/words.ts';
import type { Part, Spot } from '../recipe/direct-route.ts';
import type { Exchange, Source } from './sources.ts';

/** What a route must read and make sure of, so that the parts of its requests have their values. */
export class Needs {
  readonly reads = new Map<Exchange, Record<string, Spot>>();
  private readonly holding = new Map<string, [Part, Part]>();
  private readonly names = new Map<Source, string>();

  get holds(): [Part, Part][] {
    return [...this.holding.values()];
  }

  read(exchange: Exchange): Record<string, Spot> {
    const gives = this.reads.get(exchange) ?? {};
    this.reads.set(exchange, gives);
    return gives;
  }

  use(source: Source): Exclude<Part, string> {
    const { part, exchange, spot } = source;
    if (!exchange || !spot) return part as Exclude<Part, string>;
    const wanted = source.name.replace(/[^\w-]+|^_+/g, '').slice(0, 40) || 'value';
    const found = this.names.get(source) ?? unusedName(wanted, (name) => [...this.names.values()].includes(name));
    this.names.set(source, found);
    this.read(exchange)[found] = spot;
    return { found };
  }

  hold(source: Source, value: Part): void {
    const pair: [Part, Part] = [this.use(source), value];
    this.holding.set(JSON.stringify(pair), pair);
  }
}

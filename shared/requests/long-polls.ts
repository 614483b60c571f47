import type { OutgoingRequest } from './request-kind.ts';
import { wordsOf } from './words.ts';

const WAITING_WORD =
  /^(events?|(long)?poll(ing)?|comet|stream|subscribe|listen|watch|bus|updates|changes|notifications|since|timeout|wait)$/;

/** The requests by which an app waits for news. A browser has six connections to a host, and each of these holds one. */
export class LongPolls {
  private readonly known = new Set<string>();

  /** Takes the addresses that a page, now drawn, still awaits. A slow report is one too, so the name must agree. */
  note(addresses: string[]): void {
    for (const key of addresses.map(keyOf))
      if (wordsOf(key, Number.POSITIVE_INFINITY).some((word) => WAITING_WORD.test(word))) this.known.add(key);
  }

  has({ method, url }: Pick<OutgoingRequest, 'method' | 'url'>): boolean {
    return method === 'GET' && this.known.size > 0 && URL.canParse(url) && this.known.has(keyOf(url));
  }
}

function keyOf(address: string): string {
  const { pathname, searchParams } = new URL(address);
  return `${pathname}?${[...searchParams.keys()]}`;
}

import type { OutgoingRequest } from './request-kind.ts';
import { wordsOf } from './words.ts';

const WAITING_WORD =
  /^(events?|(long)?poll(ing)?|comet|stream|subscribe|listen|watch|bus|updates|changes|notifications|since|timeout|wait)$/;

/** The requests by which an app waits for news. A browser has six connections to a host, and each of these holds one. */
export class LongPolls {
  private readonly known = new Set<string>();

  /**
   * Notes the addresses that a drawn page still awaits. A slow report is awaited too, so the address must be named like
   * a poll.
   */
  note(addresses: string[]): void {
    for (const key of addresses.map(keyOf))
      if (wordsOf(key, Number.POSITIVE_INFINITY).some((word) => WAITING_WORD.test(word))) this.known.add(key);
  }

  has({ method, url }: Pick<OutgoingRequest, 'method' | 'url'>): boolean {
    return method === 'GET' && this.known.size > 0 && URL.canParse(url) && this.known.has(keyOf(url));
  }
}

/** A poll stays open this long and is then reopened at once. Slow data may take as long, but is not asked for again. */
const SHORTEST_POLL_MS = 800;
const REOPENED_MS = 250;
const PART_KEY = /[?&"](page(_?(no|num|number|index|token))?|p|offset|skip|start|cursor|after|before)"?[=:]/i;

/** A page may fetch a slow list a part at a time, which is no poll. */
export function namesPart({ url, body }: Pick<OutgoingRequest, 'url' | 'body'>): boolean {
  return PART_KEY.test(`${url} ${body}`);
}

/** Tells the requests that a page need not be awaited for: by their name, or by being reopened as soon as they end. */
export class PollWatch {
  private readonly known = new Set<string>();
  private readonly endedAt = new Map<string, number>();

  isPoll({ url, body }: OutgoingRequest, now: number): boolean {
    const key = keyOf(url);
    const isReopened = now - (this.endedAt.get(key) ?? Number.NEGATIVE_INFINITY) < REOPENED_MS;
    // Everything may be posted to one address, which must then say by its name that it waits.
    const mayWait = wordsOf(key).some((word) => WAITING_WORD.test(word)) || !(body || namesPart({ url, body }));
    if ((isReopened && mayWait) || /(^|[/?,_-])(long[-_]?poll(ing)?|comet)($|[/?,])|\/poll\?/i.test(key))
      this.known.add(key);
    return this.known.has(key);
  }

  noteAnswer(url: string, openMs: number, now: number): void {
    if (openMs >= SHORTEST_POLL_MS) this.endedAt.set(keyOf(url), now);
  }

  /** What a page fetches after an input or a load may be its answer, however soon it follows another. */
  forgetAnswers(): void {
    this.endedAt.clear();
  }
}

function keyOf(address: string): string {
  const { pathname, searchParams } = new URL(address);
  return `${pathname}?${[...searchParams.keys()]}`;
}

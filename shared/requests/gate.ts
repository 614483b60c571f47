import { MARKER } from '../recipe/marker.ts';
import { addressShows, namesRecord } from './addresses.ts';
import { isQueryKey } from './keys.ts';
import { classifyRequest, isProvenRead, mayBeRead, type OutgoingRequest } from './request-kind.ts';
import { requestSignature } from './signature.ts';
import { unescaped, wordsOf } from './words.ts';

/**
 * What the guard knows of the last input, and so what a request needs in order to pass.
 * - `viewing`: the page is loading, or the control is known to show something. What looks like a read passes.
 * - `filling`: a form is being filled in. The same, unless it carries what was typed.
 * - `probing`: nothing is known of the control. The request must itself show that it reads.
 * - `acting`: the control commits, was confirmed, or was allowed by the person. Only what the page has read before passes.
 */
export const STANCES = ['viewing', 'filling', 'probing', 'acting'] as const;
export type Stance = (typeof STANCES)[number];

/** The person's verdicts and the tripwire's, as signatures. */
export interface RequestRules {
  reads: string[];
  barred: string[];
}

export interface Hold {
  /** It looks like a read, and was held only because nothing shows that it is one. */
  presumed: boolean;
  /** Its signature, where the person could rightly mark it as a read. */
  markable?: string;
}

export type Ruling =
  /** `doubt` is the signature of a read that nothing proves, the first time that it passes. */
  { verdict: 'read' | 'session'; doubt?: string } | { verdict: 'telemetry' } | ({ verdict: 'held' } & Hold);

const MOST_REMEMBERED = 300;
/** A shorter text turns up in requests by chance. */
const SHORTEST_TRACED = 3;
/** Names of the requests that a form sends, with what has been typed, while it is being filled in. */
const LOOK_UP =
  /^(search|find|lookup|suggest\w*|autocomplete|typeahead|check|validate|exists?|availab\w+|unique|preview)$/;

const SEARCH_KEY = /^(q|query|search|filters?|where)(\[|$)/;

export function stricter(first: Stance, second: Stance): Stance {
  return STANCES.indexOf(first) > STANCES.indexOf(second) ? first : second;
}

/** Whether a stance follows an input that is not known to be harmless. */
export function mayHaveActed(stance: Stance): boolean {
  return stricter(stance, 'probing') === stance;
}

/** Decides which requests of one document are sent. What is not known to be a read is not. */
export class Gate {
  stance: Stance = 'viewing';
  /** What has been typed into this document, apart from searches. */
  typed: string[] = [];
  private readonly readExactly = new Set<string>();
  private readonly readAlike = new Set<string>();
  private readonly addresses: string[] = [];

  constructor(
    public rules: RequestRules,
    /** The document's own address. */
    address?: string,
  ) {
    if (address?.startsWith('http')) this.remember({ method: 'GET', url: address, body: '' });
  }

  judge(request: OutgoingRequest, stance: Stance = this.stance): Ruling {
    const kind = classifyRequest(request);
    if (kind === 'telemetry') return { verdict: kind };
    const signature = requestSignature(request, { typed: this.typed });
    const presumed = kind !== 'write';
    const couldRead = presumed || mayBeRead(request);
    const isMarked = couldRead && this.rules.reads.includes(signature);
    // A POST that follows a press on an unknown control is what that control is there for.
    const isMarkable = couldRead && !isMarked && (presumed || request.method === 'GET' || stance === 'viewing');
    const held: Ruling = { verdict: 'held', presumed, ...(isMarkable && { markable: signature }) };
    if (this.rules.barred.includes(signature)) return held;
    const carried = this.carriedBy(request);
    const isVouched = isMarked && stance !== 'acting' && !carried.some((text) => MARKER.test(text));
    const isRepeat = carried.length === 0 && this.readExactly.has(requestSignature(request, { keepsIds: true }));
    if (
      isVouched ||
      ((presumed || isMarked) && isRepeat) ||
      (presumed && this.showsItReads(request, stance, carried))
    ) {
      const isNew = !this.readAlike.has(signature) && !isProvenRead(request);
      if (kind === 'session') return { verdict: kind };
      if (carried.length === 0) this.remember(request);
      return { verdict: 'read', ...(isNew && { doubt: signature }) };
    }
    return held;
  }

  private showsItReads(request: OutgoingRequest, stance: Stance, carried: string[]): boolean {
    const { method, url } = request;
    const isProven = isProvenRead(request);
    if (carried.length > 0) {
      // A marker was typed in order to be stored, so its request is no search. A real value may be one.
      const maySearch = stance !== 'acting' && !carried.some((text) => MARKER.test(text));
      return (maySearch && this.narrowsKnownRead(request)) || (stance === 'filling' && (isProven || isLookUp(url)));
    }
    if (isProven || stance === 'viewing' || stance === 'filling') return true;
    if (classifyRequest(request) === 'session') return !namesRecord(url);
    if (stance === 'acting') return false;
    return this.readAlike.has(requestSignature(request)) || (method === 'GET' && addressShows(url, this.addresses));
  }

  /** An address that has been read before, which differs only in what it searches for. */
  private narrowsKnownRead({ method, url }: OutgoingRequest): boolean {
    const withoutQuery = (address: string): string => {
      const bare = new URL(address);
      for (const key of [...bare.searchParams.keys()].filter(isQueryKey)) bare.searchParams.delete(key);
      return bare.href;
    };
    const hasSearchKey = [...new URL(url).searchParams.keys()].some((key) => SEARCH_KEY.test(key));
    return method === 'GET' && hasSearchKey && this.addresses.map(withoutQuery).includes(withoutQuery(url));
  }

  private carriedBy({ url, body }: OutgoingRequest): string[] {
    if (this.typed.length === 0 || !URL.canParse(url)) return [];
    const { pathname, search } = new URL(url);
    const sent = ` ${wordsOf(unescaped(`${search} ${body}`), Number.POSITIVE_INFINITY).join(' ')} `;
    const segments = pathname.split('/').map((segment) => wordsOf(unescaped(segment)).join(' '));
    return this.typed.filter((text) => {
      const words = wordsOf(text).join(' ');
      return words.length >= SHORTEST_TRACED && (sent.includes(` ${words} `) || segments.includes(words));
    });
  }

  private remember(request: OutgoingRequest): void {
    if (this.readExactly.size > MOST_REMEMBERED || isProvenRead(request)) return;
    this.readExactly.add(requestSignature(request, { keepsIds: true }));
    this.readAlike.add(requestSignature(request));
    if (request.method === 'GET' && !this.addresses.includes(request.url)) this.addresses.push(request.url);
  }
}

function isLookUp(url: string): boolean {
  const { pathname, searchParams } = new URL(url);
  const name = `${pathname.split('/').findLast(Boolean)} ${searchParams.get('action') ?? ''}`;
  return wordsOf(name).some((word) => LOOK_UP.test(word));
}

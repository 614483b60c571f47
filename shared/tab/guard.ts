import type { Protocol } from 'devtools-protocol';
import type { HeldRequest } from '../protocol/held.ts';
import type { Stance } from '../requests/gate.ts';
import type { HeldBook } from '../requests/held-book.ts';
import type { Write } from './traffic.ts';

/** Resolves true if it has answered the request, false to let it go on. */
export type PausedHandler = (paused: Protocol.Fetch.RequestPausedEvent) => Promise<boolean>;

/** An input that is about to go to a guarded page. */
export interface Input {
  stance: Stance;
  /** The label of its control. Without one, what it causes is not offered to the person. */
  control?: string;
  /** The evidence that it only shows something is weak, so the tripwire checks on it. */
  doubtful?: boolean;
  typed?: string;
  /** Its app draws its pages itself, and so has no need to ask the server for a form. */
  isRouted?: boolean;
  /** The address of the frame that it goes to. */
  frameUrl?: string;
}

/** The guard, as those who act in a guarded tab see it. */
export interface TabGuard {
  readonly book: HeldBook;
  readonly input: Input;
  /** What the present document sent by itself, before any input, and was held. */
  readonly heldOnLoad: Write[];
  /** Doubtful requests that have passed. The tripwire takes them out. */
  readonly doubts: HeldRequest[];
  /** Lets Rote's own navigation to this address pass, unless it plainly acts. */
  admit(url: string): void;
  /** Takes what the document sends next for a new page's loading. It refuses once an input may have acted, or typed. */
  admitRoute(): Promise<boolean>;
  assume(input: Input): Promise<void>;
  /** Holds whatever any input causes, until the next document. */
  holdEverything(): void;
  /** Hands the answers to navigations to `handler` first, until the signal ends. */
  takeFiles(handler: PausedHandler, signal: AbortSignal): Promise<void>;
}

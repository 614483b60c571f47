import type { Hold, RequestRules, Stance } from '../requests/gate.ts';

/** The function through which a guarded page reports. It exists only in documents that load while Rote is attached. */
export const BINDING = '__roteRehearsal';

/**
 * Ends the fragment of a POST that only reads. A fragment never reaches the server, but the browser's own rules can
 * match it, so they may block every other POST of the tab without knowing any app.
 */
export const READ_PASS = '~rote-read';

/** Names the symbol under which a guarded page offers `assume(input)`, `renewalsDone()` and `discard()`. */
export const GUARD = 'rote:guard';

export interface GuardSettings {
  /** Names this rehearsal's private storage and channels. */
  id: string;
  /** Counts resets. Private storage of an earlier round is dropped. */
  round: number;
  rules: RequestRules;
}

/** What the guard is told before each input. */
export interface Bracing {
  stance: Stance;
  /** All that has been typed into the document, apart from searches. */
  typed: string[];
  rules: RequestRules;
  /** The engine waits for a file, and keeps the browser from saving it. */
  takesFile: boolean;
}

export type GuardReport =
  | ({
      kind: 'write';
      method: string;
      url: string;
      body: string;
      navigation: boolean;
      headers?: Record<string, string>;
    } & Hold)
  /** A socket frame that passed on its name alone. */
  | { kind: 'doubt'; request: string }
  | { kind: 'popup' | 'download'; url: string }
  /** A renewed login in `sessionStorage`, which the person's tab needs too. */
  | { kind: 'login'; origin: string; key: string; value: string };

export function withPass(url: string): string {
  return `${url}${url.includes('#') ? '' : '#'}${READ_PASS}`;
}

export function withoutPass(url: string): string {
  return url.endsWith(READ_PASS) ? url.slice(0, -READ_PASS.length).replace(/#$/, '') : url;
}

import { clip } from '../result/limits.ts';

const LABEL_CHARACTERS = 80;

export const VERDICTS = ['read', 'write'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** A request that the guard did not send, though it may be a read. */
export interface HeldRequest {
  /** Its signature, which every request of the same operation has. */
  request: string;
  /** The page that it came from. */
  page: string;
  /** The label of the link or control behind it. Absent where the page sent it by itself. */
  control?: string;
  /** The page showed its rows without this request. */
  unneeded?: boolean;
  /** `read` lets it pass, and only a person says that. `write` holds it without asking again. */
  verdict?: Verdict;
  /** What changed after it had passed. The tripwire then held it for good. */
  changed?: string;
  /** The person has given the verdict. */
  seen?: boolean;
}

export const MARKING_HINT =
  "If the held request only reads, a person can mark it as a read in Rote's side panel, or with `rote requests`.";

/** A page's address without its query, which may hold a token. */
export function pageOf(url: string): string {
  return url.replace(/\?[^#]*/, '');
}

export function heldRequest(request: string, url: string, control?: string): HeldRequest {
  return { request, page: pageOf(url), ...(control !== undefined && { control: clip(control, LABEL_CHARACTERS) }) };
}

export function awaitsVerdict({ verdict, unneeded }: HeldRequest): boolean {
  return !verdict && !unneeded;
}

/** The tripwire has caught it, and the person has not seen that yet. */
export function isAlarm({ changed, verdict, seen }: HeldRequest): boolean {
  return changed !== undefined && verdict === 'write' && !seen;
}

export function describeAlarm({ request, control, changed }: HeldRequest): string {
  const cause = control ? `"${control}" (${request})` : request;
  return `Rote took ${cause} for a read, and afterwards ${changed}. Check that in the app. Rote will not send it again.`;
}
